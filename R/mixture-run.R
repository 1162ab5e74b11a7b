# What the shared run of chains asks of the mixture.

mixture_run_limits <- function(data) {
  is_small <- length(data$items) <= mixture_options$small_catalogue
  c(
    max_cost = mixture_options$max_cost[[if (is_small) "small_catalogue" else "large_catalogue"]],
    mixture_options[c("min_sweeps", "max_sweeps")]
  )
}

is_finite_mixture <- function(fit) {
  fit$settings$max_components > 0
}

#' @export
mcmc_sampler.dppl_fit <- function(fit) { # nolint: object_name_linter.
  is_panel <- is_panel_fit(fit)
  list(
    prepare = if (is_panel) cpp_prepare_panel else cpp_prepare_mixture,
    run = if (is_panel) cpp_run_panel else cpp_run_mixture,
    last_draws = c(labels = "label", sketches = "sketch", snapshots = "snapshot"),
    memory = c(4, 1, 3) / 8, max_draws = c(Inf, 4096, 256), warns_at = c("cap", "modes")
  )
}

#' @export
extra_warmup.dppl_fit <- function(fit) { # nolint: object_name_linter.
  steps <- vapply(fit_states(fit), function(state) state$tuning$leapfrog_step, 0)
  is_needed <- c(hamiltonian = any(steps > 0), finite = fit$settings$max_components > 1)
  max(0, mixture_options$extra_warmup[names(which(is_needed))])
}

# A third of all sweeps then count as warm-up.
#' @export
extend_warmup.dppl_fit <- function(fit) { # nolint: object_name_linter.
  discard_early_draws(fit, max((fit$n_kept - 2 * fit$n_warmup) / 3, 0))
}

# Only in a finite mixture. In a Dirichlet process, a chain with more components has a higher
# likelihood, and is no better for it. With personal weights, a worse mode can have one too.
#' @export
restart_chains.dppl_fit <- function(fit) { # nolint: object_name_linter.
  may_restart <- is_finite_mixture(fit) && fit$settings$sampler != "paper" &&
    !fit$settings$personal && fit$n_kept >= 20
  if (!may_restart || length(fit$restarted) >= mixture_options$max_restarts) {
    return(fit)
  }
  late <- trace_matrices(fit)$log_lik[-seq_len(fit$n_kept / 2), , drop = FALSE]
  means <- colMeans(late)
  errors <- suppressWarnings(apply(late, 2, posterior::mcse_mean))
  best <- which.max(means)
  gaps <- means[best] - means - 2 * sqrt(errors^2 + errors[best]^2)
  behind <- which(gaps > mixture_options$hopeless_gap)
  if (length(behind) > 0) {
    for (chain in behind) fit$chains[[chain]]$state <- fit$chains[[best]]$state
    fit$restarted <- c(fit$restarted, list(behind))
    fit$is_provisional <- TRUE
  }
  fit
}

#' @export
review.dppl_fit <- function(fit, threads) { # nolint: object_name_linter.
  fit$clusters <- find_clusters(fit, threads)
  fit
}

# The effects of covariates must converge too.
#' @export
confirm_stop.dppl_fit <- function(fit, threads, n_left) { # nolint: object_name_linter.
  if (is.null(fit$covariates) || !identical(fit$stopped, "diagnostics")) {
    return(fit)
  }
  fit <- with_regression(fit, threads)
  if (!mixes_well(worst_mixing(fit), fit$settings)) {
    fit$stopped <- if (n_left <= 0) "cap"
    effort <- 2 * (fit$regression_effort %||% 1)
    fit$regression_effort <- min(effort, mixture_options$max_regression_effort)
  }
  fit
}

#' @export
conclude.dppl_fit <- function(fit, threads) { # nolint: object_name_linter.
  is_reviewed <- fit$stopped %in% c("diagnostics", "cap", "modes")
  with_user_clusters(if (is_reviewed) fit else review(fit, threads), threads)
}

#' @export
ess_goal.dppl_fit <- function(fit, cost) { # nolint: object_name_linter.
  options <- mixture_options
  cheap <- min(options$cheap_cost_per_user * max(length(fit$data), 100), options$max_cheap_cost)
  if (!fit$clusters$is_clear && cost < options$close_choice_factor * cheap) {
    return(Inf)
  }
  max(fit$settings$min_ess, if (cost < cheap) options$ample_ess)
}
