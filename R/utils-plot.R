# What the pictures of fits share.

ink <- "#1F5C99"

plot_theme <- function() {
  ggplot2::theme_minimal(base_size = 11) + ggplot2::theme(
    panel.grid.minor = ggplot2::element_blank(),
    panel.spacing = ggplot2::unit(1.2, "lines"),
    # The last label of an axis may reach past its panel.
    plot.margin = ggplot2::margin(6, 14, 6, 6),
    plot.background = ggplot2::element_rect(fill = "white", colour = NA),
    strip.text = ggplot2::element_text(face = "bold", hjust = 0)
  )
}

percent_labels <- function(x) {
  ifelse(is.na(x), NA, percent(x, digits = 6))
}

# `weights` is from coef(), and its first column says what the groups are.
plot_profiles <- function(weights, sizes, n_groups, n_known, total = sum(sizes)) {
  number <- as.integer(weights[[1]])
  shows_all <- sum(number == 1) == n_known
  shown <- leading_groups(sizes, n_groups)
  kind <- c(cluster = "Cluster", feature = "Feature")[[names(weights)[1]]]
  titles <- group_titles(kind, weights[[1]][match(shown, number)])
  titles <- sprintf("%s (%s)", titles, percent(sizes[shown] / total))
  weights$panel <- factor(number, shown, titles)
  weights <- weights[number %in% shown, ]
  weights$overall <- weights$weight / weights$lift
  # A row's place on the axis. Ids may repeat across panels, or be cut to the same text.
  weights$place <- if (shows_all) {
    stats::reorder(factor(match(weights$item, weights$item)), weights$overall)
  } else {
    factor(seq_len(nrow(weights)), rev(seq_len(nrow(weights))))
  }
  labels <- stats::setNames(short_labels(weights$item, 34), seq_len(nrow(weights)))
  ggplot2::ggplot(weights, ggplot2::aes(.data$weight, .data$place)) +
    ggplot2::geom_point(ggplot2::aes(.data$overall), shape = "|", size = 3, colour = "grey55") +
    ggplot2::geom_linerange(
      ggplot2::aes(xmin = .data$lower, xmax = .data$upper),
      colour = ink, na.rm = TRUE
    ) +
    ggplot2::geom_point(colour = ink) +
    ggplot2::facet_wrap(
      "panel",
      scales = if (shows_all) "fixed" else "free_y", ncol = if (!shows_all) 2
    ) +
    ggplot2::scale_x_continuous(labels = percent_labels, limits = c(0, NA), n.breaks = 4) +
    ggplot2::scale_y_discrete(labels = labels) +
    ggplot2::labs(
      y = NULL, caption = "Lines are 95% credible intervals. Ticks mark all users together."
    ) +
    plot_theme() +
    ggplot2::theme(axis.text.y = ggplot2::element_text(size = if (shows_all) 9 else 7))
}

chain_colours <- function(aesthetic) {
  ggplot2::scale_colour_viridis_d("Chain", end = 0.85, aesthetics = aesthetic)
}

trace_table <- function(fit) {
  traces <- trace_matrices(fit)
  table <- expand.grid(
    sweep = seq_len(fit$n_kept), chain = factor(seq_along(fit$chains)), variable = names(traces)
  )
  table$value <- unlist(traces, use.names = FALSE)
  table
}

plot_trace <- function(fit) {
  ggplot2::ggplot(trace_table(fit), ggplot2::aes(.data$sweep, .data$value, colour = .data$chain)) +
    ggplot2::geom_line(linewidth = 0.3, alpha = 0.8) +
    ggplot2::facet_wrap("variable", scales = "free_y") +
    chain_colours("colour") +
    ggplot2::guides(colour = ggplot2::guide_legend(override.aes = list(linewidth = 1.5))) +
    ggplot2::labs(x = "Sweep after warm-up", y = NULL) +
    plot_theme()
}
