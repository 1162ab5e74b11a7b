#' Place new users in a fit's groups
#'
#' Scores lists under a fitted mixture, with no refit.
#'
#' `type = "log_lik"` is the log of the posterior-predictive probability of each ordering. It
#' includes the chance of a new component, sums to 1 over all lists of one length, and gives a tie
#' the sum over its orders.
#'
#' Up to 32 items, predictions average over stored draws of all weights: as many as hold 10,000
#' components, and at least 32. In a larger catalogue they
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
  object <- check_fit(object)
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
    clusters <- likeliest_clusters(posterior, distinct, threads)
    return(stats::setNames(cluster_labels(object, clusters), ids))
  }
  check_result_size(length(ids) * (posterior$n_clusters + 1), "Predict fewer users at a time.")
  probabilities <- cpp_cluster_probabilities(posterior, distinct$lists, threads)
  probabilities <- probabilities[distinct$of_user, , drop = FALSE]
  dimnames(probabilities) <- list(ids, c(as.character(cluster_labels(object)), "new"))
  probabilities
}

# The last column, that of a new cluster, is never the answer.
likeliest_column <- function(probabilities) {
  max.col(probabilities[, -ncol(probabilities), drop = FALSE], ties.method = "first")
}

# In blocks, so that no matrix of all users by all clusters is made.
likeliest_clusters <- function(posterior, distinct, threads) {
  rows <- seq_len(count_rows(distinct$lists))
  blocks <- split(rows, rows %/% ceiling(2e7 / posterior$n_clusters))
  best <- lapply(blocks, function(block) {
    lists <- take_rows(distinct$lists, block)
    likeliest_column(cpp_cluster_probabilities(posterior, lists, threads))
  })
  as.integer(unlist(best, use.names = FALSE))[distinct$of_user]
}

#' @rdname recommend
#' @export
recommend.dppl_fit <- function(fit, new_data = NULL, n = 10, ..., # nolint: object_name_linter.
                               candidates = NULL, users = NULL, exclude = NULL,
                               threads = getOption("dppl.threads", 2)) {
  fit <- check_fit(fit)
  request <- recommendation_request(fit$data, n, candidates, threads)
  histories <- histories_for(fit$data, new_data, ...)
  request$posterior <- predictive_posterior(fit)
  recommend_with(cpp_next_items, request, histories, fit$data$items, users, exclude)
}
