# A mixture fit in the form that the core's summaries and predictions read.

# `clusters` gives, for each snapshot, the cluster of each of its components.
new_posterior <- function(fit, snapshots, clusters, n_clusters, seed = fit$seeds[1]) {
  list(
    n_items = fit$data$n_items, subsets = fit$data$unranked == "unknown",
    n_known = length(fit$data$items), max_components = fit$settings$max_components, seed = seed,
    snapshots = snapshots, clusters = clusters, n_clusters = n_clusters
  )
}

mixture_posterior <- function(fit, chosen = TRUE, seed = fit$seeds[1]) {
  clusters <- fit$clusters$of_component[shared_places(fit, "sketches", "snapshots")[chosen]]
  new_posterior(fit, stored_draws(fit, "snapshots")[chosen], clusters, fit$clusters$n, seed)
}

# Small catalogues predict from drawn weights, and need many snapshots. Large ones predict from mean
# weights, and a few snapshots from each chain do as well.
predictive_posterior <- function(fit) {
  last <- fit$chains[[1]]$state$snapshot
  options <- mixture_options
  n_affordable <- if (fit$data$n_items <= cpp_small_catalogue()) {
    max(options$predictive_components / length(last$size), options$predictive_snapshots)
  } else {
    min(options$predictive_cells / length(last$item), options$predictive_snapshots)
  }
  n_chains <- length(fit$chains)
  per_chain <- length(stored_sweeps(fit, "snapshots"))
  chosen <- spaced(per_chain, max(floor(n_affordable / n_chains), 1))
  mixture_posterior(fit, in_every_chain(chosen, per_chain, n_chains))
}
