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
  list(draws = chain_means(fit), parameters = lapply(fit_states(fit), `[[`, "parameter"))
}

stored_weights <- function(fit) {
  list(
    draws = stored_draws(fit, "snapshots"),
    parameters = stored_draws(fit, "parameters")[shared_places(fit, "parameters", "snapshots")]
  )
}

chain_means <- function(fit) {
  lapply(fit_states(fit), `[[`, "mean")
}

# Pools the chains' moments. The variance holds that within the chains, that between them, and the
# error of the pooled mean. A chain that lacks a value has NA.
pool_moments <- function(moments) {
  part <- function(name) do.call(cbind, lapply(moments, `[[`, name))
  means <- part("mean")
  n_chains <- rowSums(!is.na(means))
  mean <- rowMeans(means, na.rm = TRUE)
  between <- rowSums((means - mean)^2, na.rm = TRUE) / pmax(n_chains - 1, 1)
  within <- rowMeans(part("variance"), na.rm = TRUE)
  list(mean = mean, variance = within + between * (1 + 1 / n_chains))
}

# The central interval of a gamma distribution with these moments, or NA from too few draws.
gamma_interval <- function(moments, level, n_draws) {
  shape <- pmin(moments$mean^2 / moments$variance, 1e30)
  if (n_draws < ccrm_options$min_interval_draws) shape[] <- NA
  bound <- function(p) stats::qgamma(p, shape) * moments$mean / shape
  list(lower = bound((1 - level) / 2), upper = bound((1 + level) / 2))
}

count_kept_sweeps <- function(fit) {
  fit$n_kept * length(fit$chains)
}
