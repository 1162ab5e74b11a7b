#' Did the chains converge?
#'
#' R-hat and effective sample sizes from the posterior package.
#'
#' For a mixture, the first four rows describe the sampler. `log_lik` is the log-likelihood of all
#' lists under a sweep's weights and shares, in which a tie counts as its latent order times its
#' number of orders. `n_clusters` counts the *components* that have a user, however small, so on
#' real data it is far above the number of clusters. Then come the answers: `share[k]` for each
#' cluster, and `weight[k,item]` for its three leading items, over the stored draws.
#'
#' A fit with personal weights also has a row for `kappa`, and one with draws for `theta`. With
#' those, or with several lists per user, `log_lik` is taken under each user's own weights in that
#' sweep. Each covariate adds a row such as `share[2,region=north]`: the one of its
#' [covariate_effects()] on which the chains agree least.
#'
#' A mixture has converged when its answers have, and with `n_clusters` set, `log_lik` too. In a
#' Dirichlet process, the number of components can drift for thousands of sweeps and take `log_lik`,
#' `alpha` and `beta` with it, while the clusters stay as they are. The fit names those that have
#' not settled, and does not wait for them. If `draws_mb` has room for under 200 draws of the
#' clusters, the fit says so, and is judged by the first four rows instead.
#'
#' For a factorisation, `log_lik` is the log-likelihood of the matrix of users by items seen.
#' `alpha` and `sigma` are those of the items' process, and `scale` is the rate at which the mean
#' user takes an item of popularity 1. Then comes `share[k]` for each reported feature, over the
#' chains that have it. The shares and `sigma` must converge. `alpha` and `scale` need not, because
#' real data often fix only a combination of the two.
#'
#' A fit says that its chains disagree, when it ends and whenever it is printed, if such an R-hat is
#' above 1.1 (more in runs of under 50 sweeps). Summaries and predictions pool all chains. Where
#' those disagree, predictions are usually still sound, but the groups are not settled.
#'
#' @param fit,x A fit from [dppl_fit()] or [ccrm_fit()].
#' @param ... Must be empty.
#' @return `diagnostics()`: a data frame with a row per quantity, and the columns `variable`,
#'   `mean`, `lower` and `upper` (a 95% interval), `rhat`, `ess_bulk` and `ess_tail`. The last three
#'   are `NA` for a quantity that never changed. `as_draws_df()`: the sampler's own quantities at
#'   every kept sweep.
#' @seealso [update.dppl_fit()] to run longer, and [pointwise_log_lik()] for the loo package.
#' @examples
#' fit <- dppl_fit(dublin_west[1:500], n_clusters = 2, iter = 200)
#' diagnostics(fit)
#' posterior::as_draws_df(fit)
#' @export
diagnostics <- function(fit) {
  fit <- check_fit(fit, mcmc_models)
  traces <- c(trace_matrices(fit), reported_draws(fit))
  mixing <- mixing_table(traces)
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

# Such matrices for what a model reports, beyond its traces.
reported_draws <- function(fit) {
  UseMethod("reported_draws")
}

#' @export
reported_draws.default <- function(fit) { # nolint: object_name_linter.
  list()
}

mixing_table <- function(traces) {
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
