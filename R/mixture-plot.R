#' Plot a mixture fit
#'
#' @details
#' * `"profiles"`: the largest clusters' weights, with 95% intervals. Up to 15 items, every panel
#'   shows them all, with a tick at the weight among all users. Past that, each shows its own first.
#'   With one cluster, this is the league table.
#' * `"league"`: the items in order of their weight among all users, with 95% intervals of the
#'   weights and the ranks.
#' * `"pairwise"`: the matrix of [pairwise_probs()], with the best items first.
#' * `"covariates"`: who is in each cluster, from [covariate_effects()].
#' * `"splits"`: how the clusters split as their number grows, each with its share and first choice.
#'   The fit's own number is dark, and [regroup()] takes any other.
#' * `"trace"`: the chains, for the first four quantities of [diagnostics()].
#' * `"n_clusters"`: the posterior of the number of components, by chain.
#' * `"coclustering"`: for a sample of users, the probability that two share a cluster.
#' * `"check"`: how far the data are from replicates by [simulate()][simulate.dppl_fit], for the
#'   most listed items and their pairs. Lines hold 95% of the replicates, so a model that fits
#'   misses about one point in twenty. Each panel counts its misses, and names the worst.
#'
#' @param x A fit from [dppl_fit()].
#' @param type Which picture to draw.
#' @param n_clusters For `"profiles"`, `"splits"` and `"covariates"`, the most clusters.
#' @param n_items For `"profiles"`, the items per cluster. For `"league"`, `"pairwise"` and
#'   `"check"`, the items in all.
#' @param n_users For `"coclustering"`, the size of the sample.
#' @param nsim For `"check"`, the number of replicates.
#' @param ... Must be empty.
#' @return A ggplot object.
#' @examples
#' fit <- dppl_fit(dublin_west[1:500], n_clusters = 3, iter = 100)
#' plot(fit)
#' plot(fit, "check", nsim = 10)
#' @export
plot.dppl_fit <- function(x,
                          type = c(
                            "profiles", "splits", "trace", "n_clusters", "coclustering", "check",
                            "league", "pairwise", "covariates"
                          ),
                          ..., n_clusters = 6, n_items = NULL, n_users = 200, nsim = 40) {
  rlang::check_dots_empty()
  x <- check_fit(x)
  check_count(n_clusters)
  check_count(n_items, max = 200, allow_null = TRUE)
  check_count(n_users, max = 2000)
  check_count(nsim)
  switch(rlang::arg_match(type),
    profiles = plot_clusters(x, n_clusters, n_items),
    splits = plot_splits(x, n_clusters),
    trace = plot_trace(x),
    n_clusters = plot_n_clusters(x),
    coclustering = plot_coclustering(x, n_users),
    check = plot_check(x, n_items %||% 15, nsim),
    league = plot_league(x, n_items),
    pairwise = plot_pairwise(x, n_items),
    covariates = plot_covariates(x, n_clusters)
  )
}

plot_clusters <- function(fit, n_clusters, n_items) {
  if (fit$clusters$n == 1) {
    return(plot_league(fit, n_items))
  }
  n_known <- length(fit$data$items)
  weights <- compared_rows(cluster_weights(fit, n_items %||% if (n_known <= 15) n_known else 8))
  # Weights of different sets are on different scales.
  weights <- weights[(weights$set %||% rep(1, nrow(weights))) == 1, ]
  if (n_known <= 15 && is.null(n_items)) n_known <- sum(as.integer(weights$cluster) == 1)
  plot_profiles(weights, cluster_shares(fit), n_clusters, n_known) +
    ggplot2::labs(
      x = if (fit$settings$personal) "Weight" else "Chance of being the first choice",
      subtitle = if (!is.null(weights$set)) "The largest set of items that were compared"
    )
}

plot_n_clusters <- function(fit) {
  draws <- trace_table(fit)
  draws <- draws[draws$variable == "n_clusters", ]
  ggplot2::ggplot(draws, ggplot2::aes(.data$value, fill = .data$chain, weight = 1 / nrow(draws))) +
    ggplot2::geom_bar(width = 0.85) +
    chain_colours("fill") +
    ggplot2::scale_x_continuous(breaks = function(range) unique(round(pretty(range)))) +
    ggplot2::scale_y_continuous(labels = percent_labels) +
    ggplot2::labs(x = "Number of components, however small", y = "Posterior probability") +
    plot_theme()
}

plot_coclustering <- function(fit, n_users) {
  estimate <- user_clusters(fit)
  in_order <- order(estimate$label, -estimate$probability)
  users <- in_order[spaced(length(in_order), n_users)]
  draws <- clustered_draws(fit, 200)
  together <- 0
  for (draw in seq_along(draws$labels)) {
    labels <- labels_by_user(fit, draws$labels[draw], draws$clusters[draw])[[1]][users]
    together <- together + outer(labels, labels, `==`)
  }
  together <- together / length(draws$labels)
  pairs <- data.frame(a = c(row(together)), b = c(col(together)), probability = c(together))
  sizes <- tabulate(estimate$label[users])
  named <- which(sizes >= length(users) / 30)
  centres <- (cumsum(sizes) - (sizes - 1) / 2)[named]
  named <- short_labels(as.character(cluster_labels(fit, named)), 12)
  ggplot2::ggplot(pairs, ggplot2::aes(.data$a, .data$b, fill = .data$probability)) +
    ggplot2::geom_raster() +
    ggplot2::scale_fill_gradient(
      "Same\ncluster",
      low = "white", high = ink, limits = 0:1, labels = percent_labels
    ) +
    ggplot2::scale_x_continuous(breaks = centres, labels = named, expand = c(0, 0)) +
    ggplot2::scale_y_reverse(breaks = centres, labels = named, expand = c(0, 0)) +
    ggplot2::coord_fixed() +
    ggplot2::labs(x = paste(count_of(length(users), "user"), "in order of cluster"), y = NULL) +
    plot_theme() +
    ggplot2::theme(panel.border = ggplot2::element_rect(fill = NA, colour = "grey70"))
}
