# The league table and the matrix of pairs, as pictures.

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
