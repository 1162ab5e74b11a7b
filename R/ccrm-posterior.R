# A factorisation's draws in the forms that its answers read.

# Whether estimates average the stored draws. The alternative is each chain's mean weights, which on
# large data vary far less than its few stored draws.
averages_draws <- function(fit) {
  length(fit$data$item) <= ccrm_options$max_links_to_average_draws &&
    length(stored_sweeps(fit, "snapshots")) >= ccrm_options$min_draws_to_average
}

# The `draws` of the weights that point estimates average, and the `parameters` of each.
estimate_draws <- function(fit) {
  if (averages_draws(fit)) {
    return(stored_weights(fit))
  }
  states <- fit_states(fit)
  list(draws = lapply(states, `[[`, "mean"), parameters = lapply(states, `[[`, "parameter"))
}

stored_weights <- function(fit) {
  list(
    draws = stored_draws(fit, "snapshots"),
    parameters = stored_draws(fit, "parameters")[shared_places(fit, "parameters", "snapshots")]
  )
}

# For each estimating draw, its feature that matches each of the fit's, or 0. The fit's features are
# the best chain's, largest first.
match_features <- function(fit) {
  draws <- estimate_draws(fit)$draws
  best_chain <- which.max(colMeans(trace_matrices(fit)$log_lik))
  reference <- draws[[best_chain * length(draws) / length(fit$chains)]]
  matches <- lapply(draws, cpp_match_features, reference)
  by_size <- order(-rowMeans(feature_shares(list(draws = draws, matches = matches)), na.rm = TRUE))
  lapply(matches, `[`, by_size)
}

matched_estimates <- function(fit) {
  list(draws = estimate_draws(fit)$draws, matches = fit$matches)
}

# Where the estimates are the chains' means, each draw has its chain's match.
matched_draws <- function(fit) {
  draws <- stored_draws(fit, "snapshots")
  list(draws = draws, matches = rep(fit$matches, each = length(draws) / length(fit$matches)))
}

# Features by draws: each one's share of the rates, or NA where the draw lacks it.
feature_shares <- function(matched) {
  shares <- Map(matched$draws, matched$matches, f = function(draw, match) {
    sizes <- cpp_feature_sizes(draw$items)
    c(NA, sizes / sum(sizes))[match + 1]
  })
  do.call(cbind, shares)
}

count_features <- function(fit) {
  length(fit$matches[[1]])
}

has_intervals <- function(fit) {
  length(stored_sweeps(fit, "snapshots")) * length(fit$chains) >= ccrm_options$min_interval_draws
}

# A mean may lie outside the interval of a few skewed draws.
interval_around <- function(fit, estimate, bounds) {
  if (!has_intervals(fit)) estimate[] <- NA
  list(lower = pmin(bounds$lower, estimate), upper = pmax(bounds$upper, estimate))
}

chain_ranks <- function(fit) {
  vapply(fit_states(fit), function(state) length(state$parameter$interest), 0L)
}
