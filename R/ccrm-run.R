# What the shared run of chains asks of the factorisation.

# A state from its `parameter` and `snapshot`. The chain gives itself base weights.
chain_start <- function(start) {
  c(start, list(user_base = double(), item_base = double(), mean = NULL, variance = NULL))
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
  if (are_in_one_mode(fit)) fit$settings$max_cost <- ccrm_options$max_cost_in_one_mode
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
