#' Place new users in a fit's groups
#'
#' Scores lists under a fitted mixture, with no refit.
#'
#' `type = "log_lik"` is the log of the posterior-predictive probability of each ordering. It
#' includes the chance of a new cluster, sums to 1 over all lists of one length, and gives a tie the
#' sum over its orders.
#'
#' Up to 32 items, predictions average over stored draws of all weights. In a larger catalogue they
#' average over at most 32 draws of the partition and latent times, with the weights at their
#' conditional means, which varies far less.
#'
#' An item that the fit never saw is scored like any other unseen item if the fit's catalogue has
#' room for all such items. Otherwise they are left out, with a message. A user with no items gets
#' the population's prediction.
#'
#' @param object A fit from [dppl_fit()].
#' @param new_data Lists in any form that [as_orderings()] takes, or `NULL` for the fitted users.
#' @param type What to return.
#' @param ... Passed to [as_orderings()].
#' @inheritParams dppl_fit
#' @return For `"cluster"`, each user's likeliest cluster of [partition()]. For `"prob"`, a matrix
#'   of users by those clusters, with a last column `new`. For `"log_lik"`, a number per user. All
#'   are named by user id.
#' @examples
#' fit <- dppl_fit(dublin_west[1:1000], n_clusters = 3, iter = 100)
#' voters <- dublin_west[1001:1005]
#' predict(fit, voters)
#' round(predict(fit, voters, type = "prob"), 2)
#' predict(fit, voters, type = "log_lik")
#' @export
predict.dppl_fit <- function(object, new_data = NULL, type = c("cluster", "prob", "log_lik"), ...,
                             threads = getOption("dppl.threads", 2)) {
  check_fit(object)
  type <- rlang::arg_match(type)
  check_threads(threads)
  histories <- histories_for(object$data, new_data, ...)
  distinct <- distinct_lists(histories)
  posterior <- predictive_posterior(object)
  ids <- id_text(user_ids(histories))
  if (type == "log_lik") {
    values <- cpp_log_probabilities(posterior, distinct$lists, threads)
    return(stats::setNames(values[distinct$of_user], ids))
  }
  if (type == "cluster") {
    return(stats::setNames(likeliest_groups(posterior, distinct, threads), ids))
  }
  check_result_size(length(ids) * (posterior$n_groups + 1), "Predict fewer users at a time.")
  chances <- cpp_group_chances(posterior, distinct$lists, threads)[distinct$of_user, , drop = FALSE]
  dimnames(chances) <- list(ids, c(seq_len(posterior$n_groups), "new"))
  chances
}

# The last column, that of a new cluster, is never the answer.
likeliest_column <- function(chances) {
  max.col(chances[, -ncol(chances), drop = FALSE], ties.method = "first")
}

# In blocks, so that no matrix of all users by all groups is made.
likeliest_groups <- function(posterior, distinct, threads) {
  rows <- seq_len(count_rows(distinct$lists))
  blocks <- split(rows, rows %/% ceiling(2e7 / posterior$n_groups))
  best <- lapply(blocks, function(block) {
    likeliest_column(cpp_group_chances(posterior, take_rows(distinct$lists, block), threads))
  })
  as.integer(unlist(best, use.names = FALSE))[distinct$of_user]
}

#' Pointwise log-likelihoods, and leave-one-out cross-validation
#'
#' Each fitted user's log-likelihood, summed over clusters, under each stored draw of the weights.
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
  posterior <- mixture_posterior(check_fit(fit))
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
