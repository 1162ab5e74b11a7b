# What the shared run of chains asks of the factorisation.

# The settings that follow from the data and the rank.
run_settings <- function(data, rank) {
  interval <- if (affords_trajectories(data, rank)) ccrm_options$hamiltonian$interval else 0
  c(ccrm_options$run_limits, list(rank = as.integer(rank), trajectory_interval = interval))
}

# Vector code takes eight features at the price of one.
affords_trajectories <- function(data, rank) {
  max(rank, 8) * (length(data$item) + count_weights(data, 1)) <= ccrm_options$hamiltonian$max_size
}

#' @export
mcmc_sampler.ccrm_fit <- function(fit) { # nolint: object_name_linter.
  list(
    prepare = prepare_ccrm, run = cpp_run_ccrm,
    last_draws = c(parameters = "parameter", snapshots = "snapshot"),
    memory = c(1, 1) / 2, max_draws = c(Inf, 256)
  )
}

prepare_ccrm <- function(data, settings) {
  cpp_prepare_ccrm(data)
}

#' @export
extra_warmup.ccrm_fit <- function(fit) { # nolint: object_name_linter.
  if (fit$settings$rank > 1) ccrm_options$extra_warmup else 0
}

# Chains in one mode can converge, so they may go on for longer. Others would not meet.
#' @export
review.ccrm_fit <- function(fit, threads) { # nolint: object_name_linter.
  fit$matches <- reproduced_features(fit)
  if (fit$settings$trajectory_interval > 0 && are_in_one_mode(fit)) {
    fit$settings$max_cost <- ccrm_options$hamiltonian$max_cost
  }
  fit
}

are_in_one_mode <- function(fit) {
  count_features(fit) == fit$settings$rank && all(unlist(fit$matches) > 0)
}

#' @export
conclude.ccrm_fit <- function(fit, threads) { # nolint: object_name_linter.
  if (fit$stopped %in% c("diagnostics", "cap")) fit else review(fit, threads)
}

#' @export
reported_draws.ccrm_fit <- function(fit) { # nolint: object_name_linter.
  if (fit$settings$rank == 1) {
    return(list())
  }
  shares <- share_draws(fit)
  rlang::set_names(shares, sprintf("share[%d]", seq_along(shares)))
}

#' @export
judged_draws.ccrm_fit <- function(fit) { # nolint: object_name_linter.
  c(reported_draws(fit), trace_matrices(fit)["sigma"])
}

#' @export
run_notes.ccrm_fit <- function(fit) { # nolint: object_name_linter.
  if (length(fit$chains) == 1 && fit$settings$rank > 1) {
    "With one chain, nothing checks that the features can be reproduced."
  } else if (!are_in_one_mode(fit)) {
    "Not every chain has every feature. The intervals include the differences between chains."
  }
}
