#' Recommend what comes next
#'
#' The likeliest next items for each user, without those that the user has. No matrix of users by
#' items is built. Under a `future::plan()` other than `sequential`, blocks of users run on its
#' workers, with the same result.
#'
#' For a mixture, `score` is the probability that the item is next in the user's list: its share of
#' the weight that is left, averaged over the user's possible clusters and the stored draws. A
#' user's scores sum to 1 over the catalogue. Only items with a label can be recommended: those in
#' the fit's data, or in its `items` argument. [predict.dppl_fit()] says how draws are used and how
#' unseen items are treated.
#'
#' For a factorisation, `score` is the probability of the link, as [predict.ccrm_fit()] gives it. A
#' new user's interests are estimated from the items that the fit knows, with the items' weights
#' held fixed. [recommend.hybrid_fit()] has a page of its own.
#'
#' @param fit A fitted model.
#' @param new_data Histories in any form that [as_orderings()] takes, or `NULL` for the fitted
#'   users.
#' @param n The most items per user. There are fewer if fewer are left.
#' @param ... Passed to [as_orderings()].
#' @param candidates The ids of the items that may be recommended, or `NULL` for all. They change
#'   no score.
#' @inheritParams dppl_fit
#' @return A data frame with the columns `user`, `item`, `rank` and `score`, best first.
#' @examples
#' sim <- simulate_pl_mixture(n_users = 500, list_length = 10)
#' fit <- dppl_fit(sim$orderings, iter = 50)
#' head(recommend(fit, n = 3))
#' recommend(fit, list(ann = c(1, 2, 5)), n = 2, candidates = 10:20)
#' @export
recommend <- function(fit, new_data = NULL, n = 10, ...) {
  UseMethod("recommend")
}

#' @export
recommend.default <- function(fit, new_data = NULL, n = 10, ...) {
  check_fit(fit, c(mcmc_models, "hybrid_fit"))
}

recommendation_request <- function(data, n, candidates, threads, call = caller_env()) {
  check_count(n, call = call)
  check_threads(threads, call)
  numbers <- seq_along(data$items)
  if (!is.null(candidates)) {
    check_id_type(candidates, "`candidates`", call)
    numbers <- match_ids(unique(candidates), data$items)
    if (anyNA(numbers)) {
      cli::cli_inform("Left out {sum(is.na(numbers))} candidate{?s} that the fit never saw.")
    }
    numbers <- sort(unique(numbers))
  }
  list(candidates = numbers, n = clamp(length(numbers), 1, n), threads = threads)
}

# `best_items` takes the request and `data`, and returns `n` by list, and `item` and `score`.
recommend_with <- function(best_items, request, histories, items, call = caller_env(),
                           distinct = distinct_lists(histories)) {
  check_result_size(4 * request$n * length(histories), "Ask for fewer users or items.", call)
  best <- do.call(Map, c(list(c), map_over_lists(distinct$lists, best_items, request)))
  n_found <- best$n[distinct$of_user]
  rank <- sequence(n_found)
  rows <- rep.int(row_offsets(best$n)[distinct$of_user], n_found) + rank
  list2DF(list(
    user = rep(user_ids(histories), n_found), item = items[best$item[rows]], rank = rank,
    score = best$score[rows]
  ))
}

# Calls `fun` on blocks of the lists, one per worker, or once on all of them.
map_over_lists <- function(lists, fun, shared) {
  n_rows <- count_rows(lists)
  if (!has_workers() || n_rows == 0) {
    return(list(do.call(fun, c(list(data = lists), shared))))
  }
  blocks <- parallel::splitIndices(n_rows, min(count_workers(), n_rows, 256))
  map_on_workers(lapply(blocks, function(rows) list(data = take_rows(lists, rows))), fun, shared)
}
