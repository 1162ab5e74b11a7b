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

# Small catalogues and panels predict from drawn weights, and need many snapshots. Large catalogues
# predict from mean weights, and a few snapshots from each chain do as well.
predictive_snapshots <- function(fit, max_n = Inf) {
  last <- fit$chains[[1]]$state$snapshot
  options <- mixture_options
  n_affordable <- if (fit$data$n_items <= cpp_small_catalogue()) {
    max(options$predictive_components / length(last$size), options$predictive_snapshots)
  } else if (is_panel_fit(fit)) {
    options$predictive_cells / length(last$size) / length(fit$data$items)
  } else {
    min(options$predictive_cells / length(last$item), options$predictive_snapshots)
  }
  n_chains <- length(fit$chains)
  per_chain <- length(stored_sweeps(fit, "snapshots"))
  chosen <- spaced(per_chain, max(floor(min(n_affordable, max_n) / n_chains), 1))
  in_every_chain(chosen, per_chain, n_chains)
}

last_predicted <- new.env()

# For a few users, preparing the draws takes far longer than scoring the lists. So the last fit's
# are kept for the next call. They cannot go to workers.
predictive_posterior <- function(fit, n_users) {
  if (n_users > mixture_options$few_users || has_workers()) {
    return(mixture_posterior(fit, predictive_snapshots(fit)))
  }
  if (!identical(last_predicted$fit, fit)) {
    posterior <- mixture_posterior(fit, predictive_snapshots(fit))
    posterior$kept <- cpp_keep_posterior(posterior)
    rlang::env_bind(last_predicted, fit = fit, posterior = posterior)
  }
  last_predicted$posterior
}

# The distinct `lists` of some users, which of them each user has, and the `posterior` that scores
# them, with their covariates if there are any.
prediction_cases <- function(fit, histories, covariates = NULL, call = caller_env()) {
  regression <- fit$clusters$regression
  if (is.null(covariates) || is.null(regression$coefficients)) {
    cases <- distinct_lists(histories)
    cases$posterior <- predictive_posterior(fit, length(histories))
  } else {
    cases <- distinct_cases(histories, covariates)
    cases$posterior <- c(mixture_posterior(fit, regression$snapshots), list(
      coefficients = regression$coefficients,
      design = design_matrix(regression$coding, cases$covariates)
    ))
  }
  check_predictable(fit, cases$posterior, cases$lists, call)
  cases
}
