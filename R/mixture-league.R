# The league table: all users' weights, as if they were one cluster.

league_table <- function(fit, n_items = NULL, level = 0.95, wants_ranks = TRUE) {
  n_known <- length(fit$data$items)
  is_whole <- n_known <= mixture_options$max_whole_table
  fit$clusters$of_component <- lapply(fit$clusters$of_component, function(x) rep(1L, length(x)))
  fit$clusters[c("n", "names")] <- list(1L, NULL)
  n_items <- n_items %||% if (is_whole) n_known else mixture_options$leading_items
  cluster_weights(fit, n_items, level = level, wants_ranks = wants_ranks)
}

# Items that nobody compared are left out.
describe_league <- function(table, n_known) {
  n_more <- n_known - nrow(table)
  table <- table[!is.na(table$weight), ]
  set <- table$set %||% rep(1L, nrow(table))
  lines <- paste(
    column_of("Rank", sequence(rle(set)$lengths)),
    format(c("Item", short_labels(table$item, getOption("width") - 50))),
    format(c("Weight", with_interval(table$weight, table$lower, table$upper))),
    c("Plausible ranks", rank_intervals(table))
  )
  c(
    if (is.null(table$set)) lines else paste(column_of("Set", set), lines),
    if (n_more > 0) paste("... and", count_of(n_more, "more item"), "in coef()")
  )
}

rank_intervals <- function(table) {
  ifelse(
    table$rank_lower == table$rank_upper, table$rank_lower,
    paste(table$rank_lower, "to", table$rank_upper)
  )
}

plot_league <- function(fit, n_items) {
  table <- compared_rows(league_table(fit, n_items))
  table$place <- factor(seq_len(nrow(table)), rev(seq_len(nrow(table))))
  labels <- sprintf("%s (%s)", short_labels(table$item, 34), rank_intervals(table))
  plot <- ggplot2::ggplot(table, ggplot2::aes(.data$weight, .data$place)) +
    ggplot2::geom_linerange(ggplot2::aes(xmin = .data$lower, xmax = .data$upper), colour = ink) +
    ggplot2::geom_point(colour = ink) +
    ggplot2::scale_x_continuous(labels = percent_labels, limits = c(0, NA)) +
    ggplot2::scale_y_discrete(labels = stats::setNames(labels, table$place)) +
    ggplot2::labs(
      x = "Weight", y = NULL,
      caption = "Lines are 95% credible intervals. Brackets hold those of the ranks."
    ) +
    plot_theme() +
    ggplot2::theme(axis.text.y = ggplot2::element_text(size = clamp(400 / nrow(table), 4, 9)))
  if (is.null(table$set)) {
    return(plot)
  }
  plot + ggplot2::facet_grid(set ~ ., scales = "free_y", space = "free_y", labeller = "label_both")
}

plot_pairwise <- function(fit, n_items) {
  table <- compared_rows(league_table(fit, n_items, wants_ranks = FALSE))
  items <- table$item
  pairs <- pairwise_probs(fit, items)
  pairs <- pairs[!is.na(pairs$probability), ]
  # An even match is white, however often it is drawn.
  pairs$edge <- pairs$probability + (pairs$draw %||% 0) / 2
  place <- factor(match_ids(pairs$item, items), seq_along(items))
  items <- items[order(table$set %||% rep(1, length(items)), -tapply(pairs$edge, place, mean))]
  pairs[c("row", "column")] <- lapply(pairs[c("item", "other")], match_ids, items)
  axis <- function(scale) {
    scale(breaks = seq_along(items), labels = short_labels(items, 20), expand = c(0, 0))
  }
  ggplot2::ggplot(pairs, ggplot2::aes(.data$column, .data$row)) +
    ggplot2::geom_tile(ggplot2::aes(fill = .data$edge), colour = "white") +
    list(if (length(items) <= 15) {
      ggplot2::geom_text(ggplot2::aes(label = percent(round(.data$probability, 2))), size = 3)
    }) +
    ggplot2::scale_fill_gradient2(
      if (is.null(pairs$draw)) "Row wins" else "Row wins,\nwith a draw\nas half",
      low = "#E08A66", high = "#6FA3D6", midpoint = 0.5, limits = 0:1, labels = percent_labels
    ) +
    axis(ggplot2::scale_x_continuous) +
    axis(ggplot2::scale_y_reverse) +
    ggplot2::coord_fixed() +
    ggplot2::labs(
      x = NULL, y = NULL, caption = "The chance that the row's item beats the column's."
    ) +
    plot_theme() +
    ggplot2::theme(
      panel.grid.major = ggplot2::element_blank(),
      axis.text = ggplot2::element_text(size = clamp(300 / length(items), 3, 9)),
      axis.text.x = ggplot2::element_text(angle = 45, hjust = 1)
    )
}

compared_rows <- function(table) {
  if (all(is.na(table$weight))) {
    cli::cli_abort("There is nothing to plot: no list compares two items.", call = NULL)
  }
  table[!is.na(table$weight), ]
}
