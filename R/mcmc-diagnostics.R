#' Did the chains converge?
#'
#' R-hat and effective sample sizes from the posterior package, on quantities that do not depend on
#' how the clusters or features are labelled.
#'
#' For a factorisation, `log_lik` is the log-likelihood of the matrix of users by items seen.
#' `alpha` and `sigma` are those of the items' process, and `scale` is the rate at which the mean
#' user takes an item of popularity 1.
#'
#' For a mixture, `log_lik` is the log-likelihood of all lists under a sweep's weights and shares,
#' summed over clusters. A tie counts as its latent order times its number of orders. `n_clusters`
#' counts every cluster with a user, so it is often above the number in [partition()].
#'
#' A fit says that its chains disagree, when it ends and whenever it is printed, if an R-hat is
#' above 1.1 (more in runs of under 50 sweeps) or a mixture's partitions are 0.05 nats further apart
#' between chains than within them. Summaries and predictions pool all chains. Where those disagree,
#' predictions are usually still sound, but the number of groups and the small ones are not settled.
#'
#' @param fit,x A fit from [dppl_fit()] or [ccrm_fit()].
#' @param ... Must be empty.
#' @return `diagnostics()`: a data frame with a row per quantity, and the columns `variable`,
#'   `mean`, `lower` and `upper` (a 95% interval), `rhat`, `ess_bulk` and `ess_tail`. The last three
#'   are `NA` for a quantity that never changed. `as_draws_df()`: those quantities at every kept
#'   sweep.
#' @seealso [update.dppl_fit()] to run longer, and [pointwise_log_lik()] for the loo package.
#' @examples
#' fit <- dppl_fit(dublin_west[1:500], n_clusters = 2, iter = 200)
#' diagnostics(fit)
#' posterior::as_draws_df(fit)
#' @export
diagnostics <- function(fit) {
  fit <- check_fit(fit, mcmc_models)
  traces <- trace_matrices(fit)
  mixing <- mixing_table(fit)
  data.frame(
    variable = names(traces), t(vapply(traces, mean_and_interval, double(3))),
    rhat = mixing$rhat, ess_bulk = mixing$ess_bulk,
    ess_tail = suppressWarnings(vapply(traces, posterior::ess_tail, 0)), row.names = NULL
  )
}

#' @rdname diagnostics
#' @exportS3Method posterior::as_draws_df
as_draws_df.dppl_mcmc <- function(x, ...) { # nolint: object_name_linter.
  posterior::as_draws_df(as_draws.dppl_mcmc(x, ...))
}

#' @rdname diagnostics
#' @exportS3Method posterior::as_draws
as_draws.dppl_mcmc <- function(x, ...) { # nolint: object_name_linter.
  rlang::check_dots_empty()
  traces <- trace_matrices(check_fit(x, mcmc_models))
  shape <- c(dim(traces[[1]]), length(traces))
  posterior::as_draws_array(array(unlist(traces), shape, list(NULL, NULL, names(traces))))
}

# For each quantity, a matrix of sweeps by chains.
trace_matrices <- function(fit) {
  variables <- rlang::set_names(names(fit$chains[[1]]$trace))
  lapply(variables, function(variable) {
    do.call(cbind, lapply(fit$chains, function(chain) as.double(chain$trace[[variable]])))
  })
}

mixing_table <- function(fit) {
  traces <- trace_matrices(fit)
  # rhat() is NA for a quantity that takes two values equally often, as in two stuck chains.
  rhat <- function(draws) {
    value <- posterior::rhat(draws)
    if (is.na(value)) posterior::rhat_basic(draws) else value
  }
  list(
    rhat = vapply(traces, rhat, 0),
    # posterior warns when it caps an estimate, which only happens to very good ones.
    ess_bulk = suppressWarnings(vapply(traces, posterior::ess_bulk, 0))
  )
}

# NA where there are too few sweeps to say.
worst_mixing <- function(table) {
  worst <- function(values, pick) if (all(is.na(values))) NA else pick(values, na.rm = TRUE)
  list(rhat = worst(table$rhat, max), ess = worst(table$ess_bulk, min))
}

mixes_well <- function(mixing, settings) {
  isTRUE(mixing$rhat <= settings$max_rhat && mixing$ess >= settings$min_ess)
}

chains_disagree <- function(fit, mixing) {
  # Chance alone gives a short run a high R-hat.
  highest_rhat <- if (is.na(mixing$ess)) Inf else max(1.1, sqrt(1 + 10 / fit$n_kept))
  length(fit$chains) > 1 && (isTRUE(mixing$rhat > highest_rhat) || draws_disagree(fit))
}

# Plain sentences on how the run ended and how far to trust it.
describe_mixing <- function(fit, mixing = worst_mixing(mixing_table(fit))) {
  rhat <- if (isTRUE(mixing$rhat > 10)) "above 10" else sprintf("up to %.2f", mixing$rhat)
  figures <- sprintf("R-hat %s, effective sample size from %.0f", rhat, mixing$ess)
  is_good <- mixes_well(mixing, fit$settings)
  disagree <- chains_disagree(fit, mixing)
  c(
    switch(fit$stopped,
      cap = "The run reached its cap before the diagnostics were good.",
      interrupt = paste0("The run was interrupted", if (fit$is_provisional) " in warm-up", ".")
    ),
    if (is.na(mixing$ess)) {
      "There are too few sweeps for diagnostics."
    } else {
      paste0("Diagnostics are ", if (is_good) "good" else "not yet good", ": ", figures, ".")
    },
    if (disagree) "The chains disagree, and results pool them: see ?diagnostics.",
    if (disagree || !is_good) "update() runs the chains on."
  )
}

report_mixing <- function(fit) {
  ended_early <- fit$stopped %in% c("cap", "interrupt")
  if (ended_early || length(fit$chains) > 1) {
    mixing <- worst_mixing(mixing_table(fit))
    if (ended_early || chains_disagree(fit, mixing)) {
      rlang::inform(paste(describe_mixing(fit, mixing), collapse = "\n"), class = "dppl_mixing")
    }
  }
  fit
}

glance_run <- function(fit) {
  mixing <- worst_mixing(mixing_table(fit))
  data.frame(
    chains = length(fit$chains), iter = fit$n_kept, warmup = fit$n_warmup,
    rhat = mixing$rhat, ess_bulk = mixing$ess,
    converged = mixes_well(mixing, fit$settings) && !chains_disagree(fit, mixing)
  )
}
