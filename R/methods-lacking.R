# The methods that a model lacks. R's defaults would return NULL, or fail on the fit's fields.

model_names <- c(dppl_fit = "mixture", ccrm_fit = "factorisation", hybrid_fit = "recommender")

# For each thing that the user may have wanted, what each model offers.
lacking_advice <- local({
  held_out <- "Compare fits on held-out items, with {.fn split_histories} and
    {.fn score_recommendations}."
  intervals <- "{.fn confint} gives credible intervals of the weights."
  list(
    compare = c(
      dppl_fit = "It has no fixed number of parameters. Compare fits with {.fn loo::loo}.",
      ccrm_fit = held_out, hybrid_fit = held_out
    ),
    intervals = c(
      dppl_fit = intervals, ccrm_fit = intervals,
      hybrid_fit = "It has no posterior. {.fn tidy} shows how it weighs its signals."
    ),
    predictions = c(
      dppl_fit = "{.fn predict} and {.fn augment} give each user's cluster.",
      ccrm_fit = "{.fn predict} gives the probability that a user has an item.",
      hybrid_fit = "{.fn recommend} gives each user's likeliest items."
    ),
    check = c(
      dppl_fit = '{.code plot(fit, "check")} compares the data with simulations from the fit.',
      ccrm_fit = '{.code plot(fit, "degrees")} compares the data with simulations from the fit.',
      hybrid_fit = held_out
    )
  )
})

stop_lacking <- function(generic, fit, wanted, call = caller_env()) {
  model <- class(fit)[1]
  cli::cli_abort(
    c("A {model_names[[model]]} has no {.fn {generic}}.", i = lacking_advice[[wanted]][[model]]),
    call = call
  )
}

# For tidy(), whose callers often pass `conf.int = FALSE`.
check_no_intervals <- function(..., conf.int = FALSE, # nolint: object_name_linter.
                               conf.level = NULL, # nolint: object_name_linter.
                               .call = caller_env()) {
  rlang::check_dots_empty(call = .call)
  if (check_flag(conf.int, call = .call)) {
    cli::cli_abort("A recommender has no posterior, and so no intervals.", call = .call)
  }
}

#' @importFrom stats AIC BIC coef fitted predict residuals vcov
#' @export
AIC.dppl_mcmc <- function(object, ..., k = 2) {
  stop_lacking("AIC", object, "compare")
}

#' @export
AIC.hybrid_fit <- AIC.dppl_mcmc

#' @export
BIC.dppl_mcmc <- function(object, ...) {
  stop_lacking("BIC", object, "compare")
}

#' @export
BIC.hybrid_fit <- BIC.dppl_mcmc

#' @export
vcov.dppl_mcmc <- function(object, ...) {
  stop_lacking("vcov", object, "intervals")
}

#' @export
vcov.hybrid_fit <- vcov.dppl_mcmc

#' @export
fitted.dppl_mcmc <- function(object, ...) {
  stop_lacking("fitted", object, "predictions")
}

#' @export
fitted.hybrid_fit <- fitted.dppl_mcmc

#' @export
residuals.dppl_mcmc <- function(object, ...) {
  stop_lacking("residuals", object, "check")
}

#' @export
residuals.hybrid_fit <- residuals.dppl_mcmc

#' @exportS3Method loo::loo
loo.ccrm_fit <- function(x, ...) { # nolint: object_name_linter.
  stop_lacking("loo", x, "compare")
}

#' @exportS3Method loo::loo
loo.hybrid_fit <- function(x, ...) { # nolint: object_name_linter.
  stop_lacking("loo", x, "compare")
}

#' @export
coef.hybrid_fit <- function(object, ...) {
  stop_lacking("coef", object, "intervals")
}

#' @export
confint.hybrid_fit <- function(object, parm, level = 0.95, ...) {
  stop_lacking("confint", object, "intervals")
}

#' @export
logLik.hybrid_fit <- function(object, ...) {
  stop_lacking("logLik", object, "compare")
}

#' @export
predict.hybrid_fit <- function(object, ...) {
  stop_lacking("predict", object, "predictions")
}

#' @export
augment.hybrid_fit <- function(x, ...) {
  stop_lacking("augment", x, "predictions")
}

#' @export
simulate.hybrid_fit <- function(object, nsim = 1, seed = NULL, ...) {
  stop_lacking("simulate", object, "check")
}

#' @exportS3Method posterior::as_draws
as_draws.hybrid_fit <- function(x, ...) { # nolint: object_name_linter.
  stop_lacking("as_draws", x, "intervals")
}
