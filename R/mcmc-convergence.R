# The verdict on a run, and the sentences that give it.

# The matrices of draws by chains that must converge.
judged_draws <- function(fit) {
  UseMethod("judged_draws")
}

#' @export
judged_draws.default <- function(fit) { # nolint: object_name_linter.
  trace_matrices(fit)
}

# What else a model has to say of its run.
run_notes <- function(fit) {
  UseMethod("run_notes")
}

#' @export
run_notes.default <- function(fit) { # nolint: object_name_linter.
  NULL
}

# NA where there are too few sweeps to say.
worst_mixing <- function(fit) {
  draws <- judged_draws(fit)
  table <- mixing_table(draws)
  worst <- function(values, pick) if (all(is.na(values))) NA else pick(values, na.rm = TRUE)
  list(
    rhat = worst(table$rhat, max), ess = worst(table$ess_bulk, min),
    draws = draws[which.max(table$rhat)]
  )
}

mixes_well <- function(mixing, settings) {
  isTRUE(mixing$rhat <= settings$max_rhat && mixing$ess >= settings$min_ess)
}

chains_disagree <- function(fit, mixing) {
  # Chance alone gives a short run a high R-hat.
  highest_rhat <- if (is.na(mixing$ess)) Inf else max(1.1, sqrt(1 + 10 / fit$n_kept))
  length(fit$chains) > 1 && isTRUE(mixing$rhat > highest_rhat)
}

# Whether the chains are far apart on their worst quantity, and each has stayed where it is. At this
# ratio of variances, they would need about twenty times the sweeps to meet.
are_in_different_modes <- function(fit, mixing) {
  is_worth_asking <- "modes" %in% mcmc_sampler(fit)$warns_at && length(fit$chains) > 1 &&
    fit$n_kept >= 400 && isTRUE(mixing$rhat > 1.3)
  if (!is_worth_asking) {
    return(FALSE)
  }
  draws <- mixing$draws[[1]]
  is_early <- seq_len(nrow(draws)) <= nrow(draws) / 2
  drift <- colMeans(draws[is_early, , drop = FALSE]) - colMeans(draws[!is_early, , drop = FALSE])
  isTRUE(mean(drift^2) < stats::var(colMeans(draws)) / 20)
}

# Plain sentences on how the run ended and how far to trust it.
describe_mixing <- function(fit, mixing = worst_mixing(fit)) {
  is_good <- mixes_well(mixing, fit$settings)
  disagree <- chains_disagree(fit, mixing)
  is_stuck <- fit$stopped == "modes"
  c(
    switch(fit$stopped,
      cap = "The run reached its cap before the diagnostics were good.",
      interrupt = paste0("The run was interrupted", if (fit$is_provisional) " in warm-up", "."),
      modes = "Each chain has settled, but not in the same mode."
    ),
    describe_figures(mixing, is_good),
    if (disagree) "The chains disagree, and results pool them: see ?diagnostics.",
    if ((disagree || !is_good) && !is_stuck) "update() runs the chains on.",
    run_notes(fit)
  )
}

describe_figures <- function(mixing, is_good) {
  if (is.na(mixing$ess)) {
    return("There are too few sweeps for diagnostics.")
  }
  sprintf(
    "Diagnostics are %s: R-hat %s, effective sample size from %.0f.",
    if (is_good) "good" else "not yet good",
    if (isTRUE(mixing$rhat > 10)) "above 10" else sprintf("up to %.2f", mixing$rhat), mixing$ess
  )
}

report_mixing <- function(fit) {
  ended_early <- fit$stopped %in% c("cap", "modes", "interrupt")
  if (ended_early || length(fit$chains) > 1) {
    mixing <- worst_mixing(fit)
    if (ended_early || chains_disagree(fit, mixing)) {
      has_failed <- fit$stopped %in% mcmc_sampler(fit)$warns_at
      report <- if (has_failed) rlang::warn else rlang::inform
      report(paste(describe_mixing(fit, mixing), collapse = "\n"), class = "dppl_mixing")
    }
  }
  fit
}

glance_run <- function(fit) {
  mixing <- worst_mixing(fit)
  data.frame(
    chains = length(fit$chains), iter = fit$n_kept, warmup = fit$n_warmup,
    rhat = mixing$rhat, ess_bulk = mixing$ess,
    converged = mixes_well(mixing, fit$settings) && !chains_disagree(fit, mixing)
  )
}
