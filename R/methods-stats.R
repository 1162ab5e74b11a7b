#' Standard methods for fitted models
#'
#' `confint()` gives credible intervals of the item weights, `logLik()` the log-likelihood, and
#' `nobs()` the number of users.
#'
#' Not every model has every method. Calling one that a model lacks gives an error that says what to
#' use instead.
#'
#' | | [dppl_fit()] | [ccrm_fit()] | [hybrid_fit()] |
#' | --- | --- | --- | --- |
#' | `summary()`, `plot()`, `tidy()`, `glance()`, `nobs()`, [recommend()] | yes | yes | yes |
#' | `coef()`, `confint()`, `logLik()`, `simulate()`, [diagnostics()] | yes | yes | no |
#' | `predict()` | each user's cluster | whether a user has an item | no |
#' | `augment()` | each user's cluster | each user's shares of the features | no |
#' | `loo::loo()` | yes | no | no |
#' | `AIC()`, `BIC()`, `vcov()`, `fitted()`, `residuals()` | no | no | no |
#'
#' @param object A fit.
#' @param parm The weights to give, as row names of the result or as row numbers. By default, all
#'   that `coef()` gives.
#' @param level The probability inside each interval.
#' @param ... For `confint()`, passed to `coef()`. Otherwise it is ignored.
#' @return `confint()` returns a matrix of lower and upper bounds. A row is named like
#'   `weight[2,tea]`, by the cluster or feature and the item.
#'
#'   `logLik()` returns the posterior mean of the log-likelihood, as in `glance()`. Its `df` is
#'   `NA`, because these models have no fixed number of parameters.
#'
#'   `nobs()` counts a row of weight `w` as `w` users, and a user with several lists once.
#' @examples
#' fit <- dppl_fit(dublin_west[1:500], n_clusters = 2, iter = 100)
#' confint(fit, 1:3, level = 0.9)
#' logLik(fit)
#' nobs(fit)
#' @name fit-methods
NULL

#' @rdname fit-methods
#' @importFrom stats confint
#' @export
confint.dppl_mcmc <- function(object, parm, level = 0.95, ...) {
  table <- stats::coef(object, ..., level = level)
  tails <- 100 * c(1 - level, 1 + level) / 2
  bounds <- cbind(table$lower, table$upper)
  dimnames(bounds) <- list(
    sprintf("%s[%s,%s]", names(table)[3], table[[1]], id_text(table$item)),
    paste(format(tails, trim = TRUE, scientific = FALSE, digits = 3), "%")
  )
  if (missing(parm)) {
    return(bounds)
  }
  rows <- if (is.character(parm)) match(parm, rownames(bounds)) else seq_len(nrow(bounds))[parm]
  if (anyNA(rows)) {
    cli::cli_abort(c(
      "{.arg parm} asks for a weight that {.fn coef} does not give.",
      i = "Use row numbers up to {nrow(bounds)}, or names such as {.val {rownames(bounds)[1]}}."
    ))
  }
  bounds[rows, , drop = FALSE]
}

#' @rdname fit-methods
#' @importFrom stats logLik
#' @export
logLik.dppl_mcmc <- function(object, ...) {
  object <- check_fit(object, mcmc_models)
  value <- mean(trace_matrices(object)$log_lik)
  structure(value, df = NA_real_, nobs = nobs(object), class = "logLik")
}

#' @rdname fit-methods
#' @importFrom stats nobs
#' @export
nobs.dppl_mcmc <- function(object, ...) {
  length(object$data)
}

#' @rdname fit-methods
#' @export
nobs.hybrid_fit <- nobs.dppl_mcmc
