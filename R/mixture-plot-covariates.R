plot_covariates <- function(fit, n_clusters, call = caller_env()) {
  check_has_covariates(fit, call)
  effects <- covariate_effects(fit)
  effects$place <- factor(-rep(seq_len(nrow(effects) / fit$clusters$n), each = fit$clusters$n))
  labels <- stats::setNames(short_labels(effects$level, 24), effects$place)
  effects$variable <- factor(effects$variable, unique(effects$variable))
  shown <- leading_groups(cluster_shares(fit), n_clusters)
  titles <- group_titles("Cluster", cluster_labels(fit, shown))
  effects$panel <- factor(as.integer(effects$cluster), shown, titles)
  overall <- data.frame(panel = factor(titles, titles), share = cluster_shares(fit)[shown])
  ggplot2::ggplot(effects[!is.na(effects$panel), ], ggplot2::aes(.data$share, .data$place)) +
    ggplot2::geom_vline(ggplot2::aes(xintercept = .data$share), overall, colour = "grey55") +
    ggplot2::geom_linerange(ggplot2::aes(xmin = .data$lower, xmax = .data$upper), colour = ink) +
    ggplot2::geom_point(colour = ink) +
    ggplot2::facet_grid(variable ~ panel, scales = "free_y", space = "free_y", switch = "y") +
    ggplot2::scale_x_continuous(labels = percent_labels, limits = c(0, NA), n.breaks = 4) +
    ggplot2::scale_y_discrete(labels = labels) +
    ggplot2::labs(
      x = "The cluster's share", y = NULL,
      caption = "Lines are 95% credible intervals. Grey marks the share among all users."
    ) +
    plot_theme() +
    ggplot2::theme(
      strip.placement = "outside", strip.text.y.left = ggplot2::element_text(angle = 0, hjust = 1)
    )
}
