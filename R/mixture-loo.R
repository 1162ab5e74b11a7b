#' Pointwise log-likelihoods, and leave-one-out cross-validation
#'
#' Each fitted user's log-likelihood, summed over components, under each stored draw of the weights.
#' `loo::loo()` takes a fit directly. Its importance sampling suits ballots and surveys. Where users
#' have items that few others list, its Pareto k values are high: hold users out and use
#' [predict()][predict.dppl_fit] instead.
#'
#' @param fit,x A fit from [dppl_fit()].
#' @param ... Passed to `loo::loo()`.
#' @inheritParams dppl_fit
#' @return A matrix of draws by users, one chain after the other; or a `psis_loo` object.
#' @examples
#' fit <- dppl_fit(dublin_west[1:300], n_clusters = 2, iter = 200)
#' dim(pointwise_log_lik(fit))
#' if (requireNamespace("loo", quietly = TRUE)) loo::loo(fit)
#' @export
pointwise_log_lik <- function(fit, threads = getOption("dppl.threads", 2)) {
  fit <- check_fit(fit)
  posterior <- mixture_posterior(fit)
  check_threads(threads)
  check_result_size(
    as.double(length(fit$data)) * length(posterior$snapshots), "Fit with a smaller `draws_mb`."
  )
  distinct <- distinct_lists(fit$data)
  values <- cpp_pointwise_log_likelihoods(posterior, distinct$lists, threads)
  values <- values[, distinct$of_user, drop = FALSE]
  colnames(values) <- id_text(user_ids(fit$data))
  values
}

#' @rdname pointwise_log_lik
#' @exportS3Method loo::loo
loo.dppl_fit <- function(x, ...) { # nolint: object_name_linter.
  values <- pointwise_log_lik(x)
  chain <- rep(seq_along(x$chains), each = nrow(values) / length(x$chains))
  likelihoods <- exp(sweep(values, 2, apply(values, 2, max)))
  efficiency <- loo::relative_eff(likelihoods, chain_id = chain)
  # A user with no items has the same likelihood in every draw.
  loo::loo(values, ..., r_eff = replace(efficiency, !is.finite(efficiency), 1))
}
