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
#' A call for up to 100 users, here or in [recommend()], keeps the prepared draws in memory until
#' another fit is asked. Further calls then take a few milliseconds.
#'
#' An item that the fit never saw is scored like any other unseen item if the fit's catalogue has
#' room for all such items. Otherwise they are left out, with a message. A user with no items gets
#' the population's prediction.
#'
#' Users of `new_data` are always new users, even if the fit has their ids. A user's several lists
#' are scored together. With personal weights, the answers come from a short simulation for each
#' user, whose error in a `"log_lik"` is about 0.1. For a fitted user's next comparisons, use
#' [pairwise_probs()] with `by = "user"`.
#'
#' If the fit has covariates, give the new users' in `covariates`. They set each cluster's share for
#' that user, so `"log_lik"` is conditional on them, and a user with no list is placed by them
#' alone. Without `covariates`, new users get the shares of the whole population.
#'
#' @param object A fit from [dppl_fit()].
#' @param new_data Lists in any form that [as_orderings()] takes, or `NULL` for the fitted users.
#' @param type What to return.
#' @param ... Passed to [as_orderings()].
#' @param covariates The new users' covariates, as in [dppl_fit()]. Without `new_data`, each row is
#'   a new user who has no list.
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
                             covariates = NULL, threads = getOption("dppl.threads", 2)) {
  object <- check_fit(object)
  type <- rlang::arg_match(type)
  check_threads(threads)
  users <- users_to_predict(object, new_data, covariates, ...)
  distinct <- prediction_cases(object, users$data, users$table)
  posterior <- distinct$posterior
  ids <- id_text(user_ids(users$data))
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

# The users' histories as `data`, and the `table` of their covariates if those are known.
users_to_predict <- function(fit, new_data, covariates, ..., .call = caller_env()) {
  if (is.null(covariates)) {
    histories <- histories_for(fit$data, new_data, ..., call = .call)
    return(list(data = histories, table = if (is.null(new_data)) fit$covariates))
  }
  check_has_covariates(fit, .call)
  new_data <- new_data %||% users_without_lists(covariates)
  users <- read_new_covariates(
    covariates, histories_for(fit$data, new_data, ..., call = .call), fit, .call
  )
  report_unseen_levels(users$table, fit$clusters$regression$coding)
  users
}

users_without_lists <- function(covariates) {
  ids <- if (is.data.frame(covariates)) unique(covariates[["user"]]) %||% seq_len(nrow(covariates))
  new_orderings(
    integer(), integer(length(ids) + 1), integer(), users = plain_ids(ids), stated = character()
  )
}

# The last column, that of a new cluster, is never the answer.
likeliest_column <- function(probabilities) {
  max.col(probabilities[, -ncol(probabilities), drop = FALSE], ties.method = "first")
}

# In blocks, so that no matrix of all users by all clusters is made.
likeliest_clusters <- function(posterior, distinct, threads) {
  rows <- seq_len(count_stored_users(distinct$lists))
  blocks <- split(rows, rows %/% ceiling(2e7 / posterior$n_clusters))
  best <- lapply(blocks, function(block) {
    lists <- take_rows(distinct$lists, block)
    posterior$design <- posterior$design[, block, drop = FALSE]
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
  request$posterior <- predictive_posterior(fit, length(users %||% histories))
  check_predictable(fit, request$posterior, histories)
  sets <- compared_sets(fit$data)
  if (!is.null(sets)) request$candidates <- request$candidates[!is.na(sets[request$candidates])]
  recommend_with(cpp_next_items, request, histories, fit$data$items, users, exclude)
}
