#' @rdname summary.hybrid_fit
#' @export
plot.hybrid_fit <- function(x, ...) {
  rlang::check_dots_empty()
  summary <- summary(x)
  rows <- summary$by_length
  if (nrow(rows) == 0) {
    cli::cli_abort("There is nothing to plot: no history was long enough to tune on.")
  }
  shown <- model_titles(summary)
  rows$length <- stats::reorder(length_labels(rows), rows$longest)
  rows$panel <- order_verdicts(summary)[match(rows$question, summary$validation$question)]
  points <- rows[rep(seq_len(nrow(rows)), length(shown)), ]
  points$ndcg <- unlist(rows[names(shown)])
  points$model <- factor(rep(shown, each = nrow(rows)), shown)
  points$margin <- ifelse(points$model == compared_models[["with_order"]], 2 * points$gain_se, NA)
  colours <- stats::setNames(utils::tail(c(ink, "#9DBFE0", "grey75"), length(shown)), shown)
  ggplot2::ggplot(points, ggplot2::aes(.data$length, .data$ndcg, fill = .data$model)) +
    ggplot2::geom_col(position = "dodge", width = 0.8) +
    ggplot2::geom_linerange(
      ggplot2::aes(ymin = .data$ndcg - .data$margin, ymax = .data$ndcg + .data$margin),
      position = ggplot2::position_dodge(0.8), na.rm = TRUE
    ) +
    ggplot2::facet_wrap("panel", ncol = 1) +
    ggplot2::scale_fill_manual(NULL, values = colours) +
    ggplot2::labs(
      x = "Items in the history", y = "Validation NDCG@10",
      caption = if (summary$has_order) "Lines span two standard errors of the gain, each way."
    ) +
    plot_theme() +
    ggplot2::theme(legend.position = "top", panel.grid.major.x = ggplot2::element_blank())
}
