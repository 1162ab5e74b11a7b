#' Pointwise log-likelihoods, and leave-one-out cross-validation
#'
#' `pointwise_log_lik()` gives each fitted user's log-likelihood, summed over components, under each
#' stored draw of the weights. `loo::loo()` uses these to estimate how well the fit would predict a
#' user whom it has not seen, which lets you compare fits of the same data with
#' `loo::loo_compare()`. A user who has several lists is left out with all of them. Fits with
#' personal weights are not covered, and covariates are ignored.
#'
#' The estimate uses importance sampling, which suits ballots and surveys. It fails where users have
#' items that few others list, and loo then warns of high Pareto k values. In that case, hold some
#' users out and score them with [predict()][predict.dppl_fit].
#'
#' @param fit,x A fit from [dppl_fit()].
#' @param ... Passed to `loo::loo()`.
#' @param r_eff The relative efficiency of the draws, as one number or one per user. `NULL`
#'   estimates it from the chains with `loo::relative_eff()`.
#' @param save_psis,cores As in `loo::loo()`. Users with equal lists are computed once, unless
#'   `save_psis` is `TRUE`.
#' @inheritParams dppl_fit
#' @return `pointwise_log_lik()` returns a matrix with a row per draw, one chain after the other,
#'   and a column per user. `loo()` returns a `psis_loo` object with a row per user.
#' @examples
#' fit <- dppl_fit(dublin_west[1:300], n_clusters = 2, iter = 200)
#' dim(pointwise_log_lik(fit))
#' if (requireNamespace("loo", quietly = TRUE)) loo::loo(fit)
#' @export
pointwise_log_lik <- function(fit, threads = getOption("dppl.threads", 2)) {
  fit <- check_fit(fit)
  distinct <- distinct_log_lik(fit, check_threads(threads), length(fit$data))
  values <- distinct$values[, distinct$of_user, drop = FALSE]
  colnames(values) <- id_text(user_ids(fit$data))
  values
}

# The `values` of the distinct lists, and which column each user has. The caller will make a matrix
# of `n_columns`, if that is more.
distinct_log_lik <- function(fit, threads, n_columns = 0, call = caller_env()) {
  if (fit$settings$personal) {
    cli::cli_abort(c(
      "With personal weights, a user's likelihood has no closed form.",
      i = 'Score users that you hold out, with {.code predict(fit, users, type = "log_lik")}.'
    ), call = call)
  }
  posterior <- mixture_posterior(fit)
  distinct <- distinct_lists(fit$data)
  n_values <- as.double(max(n_columns, length(distinct$lists))) * length(posterior$snapshots)
  check_result_size(n_values, "Fit with a smaller `draws_mb`.", call)
  values <- cpp_pointwise_log_likelihoods(posterior, distinct$lists, threads)
  list(values = values, of_user = distinct$of_user)
}

#' @rdname pointwise_log_lik
#' @exportS3Method loo::loo
loo.dppl_fit <- function(x, ..., r_eff = NULL, save_psis = FALSE, # nolint: object_name_linter.
                         cores = getOption("mc.cores", 1)) {
  x <- check_fit(x)
  n_users <- length(x$data)
  is_efficiency <- is.numeric(r_eff) && length(r_eff) %in% c(1, n_users) && isTRUE(all(r_eff > 0))
  if (!is.null(r_eff) && !is_efficiency) {
    stop_argument(r_eff, "one positive number, or one per user", "r_eff", rlang::current_env())
  }
  distinct <- distinct_log_lik(x, default_threads(), if (check_flag(save_psis)) n_users)
  if (is.null(r_eff)) {
    r_eff <- relative_efficiency(distinct$values, length(x$chains), cores)[distinct$of_user]
  }
  cases <- data.frame(column = distinct$of_user, r_eff)
  case <- if (save_psis) seq_len(n_users) else vctrs::vec_group_id(cases)
  cases <- cases[!duplicated(case), ]
  result <- loo::loo(
    distinct$values[, cases$column, drop = FALSE], ...,
    r_eff = cases$r_eff, save_psis = save_psis, cores = cores
  )
  loo_by_user(result, case, id_text(user_ids(x$data)))
}

relative_efficiency <- function(log_lik, n_chains, cores) {
  likelihoods <- exp(sweep(log_lik, 2, apply(log_lik, 2, max)))
  dim(likelihoods) <- c(nrow(log_lik) / n_chains, n_chains, ncol(log_lik))
  efficiency <- loo::relative_eff(likelihoods, cores = cores)
  # A user with no items has the same likelihood in every draw.
  replace(efficiency, !is.finite(efficiency), 1)
}

# loo's result for distinct cases, as it would be with a column for each user's `case`.
loo_by_user <- function(result, case, users) {
  fields <- unclass(result)
  fields$pointwise <- fields$pointwise[case, , drop = FALSE]
  rownames(fields$pointwise) <- users
  fields$diagnostics <- lapply(fields$diagnostics, `[`, case)
  summed <- fields$pointwise[, rownames(fields$estimates), drop = FALSE]
  fields$estimates[] <- c(colSums(summed), sqrt(length(case)) * apply(summed, 2, stats::sd))
  # loo also keeps each estimate and its error under a name of its own.
  fields[c(colnames(summed), paste0("se_", colnames(summed)))] <- as.list(fields$estimates)
  structure(fields, dims = c(dim(result)[1], length(case)), class = class(result))
}
