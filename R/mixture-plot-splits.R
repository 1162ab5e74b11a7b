# How the clusters split as their number grows.

plot_splits <- function(fit, max_clusters) {
  numbers <- seq_len(min(max_clusters, max(count_components(fit)), 20))
  levels <- lapply(numbers, function(n) find_clusters(fit, default_threads(), n))
  shares <- unlist(lapply(stored_draws(fit, "sketches"), `[[`, "share"))
  shares <- c(floats_from_bits(as.matrix(shares)))
  nodes <- split_nodes(fit, levels[[1]], 1, 0)
  flows <- NULL
  for (n in numbers[-1]) {
    flow <- tapply(shares / sum(shares), lapply(levels[n - 1:0], function(level) {
      factor(unlist(level$of_component), seq_len(level$n))
    }), sum, default = 0)
    above <- nodes$place[nodes$n_clusters == n - 1]
    # Each cluster goes beside those that its users come from, so that few lines cross.
    place <- rank(colSums(flow * above) / colSums(flow), ties.method = "first")
    place <- place - mean(place)
    nodes <- rbind(nodes, split_nodes(fit, levels[[n]], n, place))
    flows <- rbind(flows, data.frame(
      n_clusters = n, from = above[row(flow)], to = place[col(flow)], share = c(flow)
    ))
  }
  draw_splits(nodes, flows[flows$share >= 0.01, ], fit$clusters$n)
}

split_nodes <- function(fit, level, n, place) {
  leading <- split(level$leading$item, factor(level$leading$cluster, seq_len(level$n)))
  choice <- function(rank) short_labels(fit$data$items[vapply(leading, `[`, 0L, rank)], 16)
  is_shared <- vctrs::vec_duplicate_detect(choice(1)) & lengths(leading) > 1
  data.frame(
    n_clusters = n, cluster = seq_len(level$n), place = place, share = colMeans(level$share),
    item = ifelse(is_shared, paste0(choice(1), ",\n", choice(2)), choice(1))
  )
}

draw_splits <- function(nodes, flows, n_chosen) {
  nodes$is_chosen <- nodes$n_clusters == n_chosen
  nodes$label <- paste0(percent(nodes$share), "\n", nodes$item)
  lines <- if (!is.null(flows)) {
    ggplot2::geom_segment(
      ggplot2::aes(
        .data$from, .data$n_clusters - 1,
        xend = .data$to, yend = .data$n_clusters, linewidth = .data$share
      ),
      flows,
      colour = ink, alpha = 0.3
    )
  }
  ggplot2::ggplot(nodes, ggplot2::aes(.data$place, .data$n_clusters)) +
    lines +
    ggplot2::geom_label(
      ggplot2::aes(label = .data$label, fill = .data$is_chosen, colour = .data$is_chosen),
      size = 2.6, lineheight = 0.9
    ) +
    ggplot2::scale_fill_manual(values = c("FALSE" = "white", "TRUE" = ink), guide = "none") +
    ggplot2::scale_colour_manual(values = c("FALSE" = "grey20", "TRUE" = "white"), guide = "none") +
    ggplot2::scale_linewidth(range = c(0, 12), limits = c(0, 1), guide = "none") +
    ggplot2::scale_x_continuous(breaks = NULL, expand = ggplot2::expansion(add = 0.6)) +
    ggplot2::scale_y_reverse(breaks = unique(nodes$n_clusters)) +
    ggplot2::labs(
      x = NULL, y = "Number of clusters",
      caption = "Each cluster's share and leading item. Lines show where its users come from."
    ) +
    plot_theme() +
    ggplot2::theme(panel.grid = ggplot2::element_blank())
}
