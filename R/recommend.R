#' Recommend what comes next
#'
#' Gives each user's likeliest next items, leaving out those that the user already has. Under a
#' `future::plan()` other than `sequential`, blocks of users run on its workers, with the same
#' result.
#'
#' For a mixture, `score` is the probability that the item comes next in the user's list. It is
#' averaged over the clusters that the user may be in, and a user's scores sum to 1 over the
#' catalogue. Only the items in the fit's data or in its `items` argument can be recommended. With
#' `unranked = "unknown"`, an item that nobody compared is left out. [predict.dppl_fit()] says how
#' posterior draws are used and how unseen items are treated.
#'
#' For a factorisation, `score` is the probability that the user has the item, as
#' [predict.ccrm_fit()] gives it. A new user's tastes are estimated from their items, without
#' changing the fit. [recommend.hybrid_fit()] has a page of its own.
#'
#' @param fit A fitted model.
#' @param new_data Histories in any form that [as_orderings()] takes, or `NULL` for the fitted
#'   users.
#' @param n The number of items per user. A user who lacks fewer items gets fewer.
#' @param ... Passed to [as_orderings()].
#' @param candidates The ids of the items that may be recommended, or `NULL` for all. They change
#'   no score. An id that the fit never saw is left out, with a message.
#' @param users The ids of the users to recommend for, or `NULL` for all. They are picked from the
#'   fitted users, or from `new_data` if it is given. An id that is not there is an error.
#' @param exclude A data frame with the columns `user` and `item`, whose pairs are never
#'   recommended. The next best items take their places, and no score changes.
#' @inheritParams dppl_fit
#' @return A data frame with the columns `user`, `item`, `rank` and `score`, best first.
#' @examples
#' sim <- simulate_pl_mixture(n_users = 500, list_length = 10)
#' fit <- dppl_fit(sim$orderings, iter = 50)
#' head(recommend(fit, n = 3))
#' recommend(fit, list(ann = c(1, 2, 5)), n = 2, candidates = 10:20)
#' recommend(fit, n = 2, users = c(7, 3), exclude = data.frame(user = 7, item = 1:50))
#' @export
recommend <- function(fit, new_data = NULL, n = 10, ...) {
  UseMethod("recommend")
}

#' @export
recommend.default <- function(fit, new_data = NULL, n = 10, ...) {
  check_fit(fit, c(mcmc_models, "hybrid_fit"))
}

# recommend() for one fit. The other models never recommend an item again, and lack `repeats`.
recommender_for <- function(fit, repeats) {
  if (repeats && inherits(fit, "hybrid_fit")) {
    function(...) recommend(fit, ..., repeats = TRUE)
  } else {
    function(...) recommend(fit, ...)
  }
}

recommendation_request <- function(data, n, candidates, threads, call = caller_env()) {
  check_count(n, call = call)
  check_threads(threads, call)
  numbers <- seq_along(data$items)
  if (!is.null(candidates)) {
    numbers <- sort(known_items(candidates, data$items, "candidates", "candidate", call))
  }
  list(candidates = numbers, n = clamp(length(numbers), 1, n), threads = threads)
}

# The distinct positions of `ids` among `items`. Those that are not there get a message.
known_items <- function(ids, items, arg, noun, call) {
  check_id_type(ids, paste0("`", arg, "`"), call)
  ids <- unique(plain_ids(ids))
  numbers <- match_ids(ids, items)
  if (anyNA(numbers)) inform_unseen(ids[is.na(numbers)], noun)
  unique(numbers[!is.na(numbers)])
}

# `best_items` takes the request and `data`, and returns `n` by list, and `item`, `score` and any
# further columns.
# `distinct` is as from distinct_lists(), for a model that has its own lists for all `histories`.
recommend_with <- function(best_items, request, histories, items, users = NULL, exclude = NULL,
                           call = caller_env(), distinct = NULL) {
  if (!is.null(users)) {
    positions <- chosen_users(histories, users, call)
    histories <- take_users(histories, positions, call)
    if (!is.null(distinct)) distinct <- some_distinct(distinct, positions)
  }
  check_result_size(4 * request$n * length(histories), "Ask for fewer users or items.", call)
  distinct <- distinct %||% distinct_lists(histories)
  ids <- user_ids(histories)
  best <- best_by_user(best_items, request, distinct)
  if (!is.null(exclude)) {
    best <- without_excluded(best, excluded_pairs(exclude, ids, items, call), function(users, n) {
      request$n <- min(n, length(items))
      best_by_user(best_items, request, some_distinct(distinct, users))
    }, request$n)
  }
  best$user <- ids[best$user]
  best$item <- items[best$item]
  list2DF(best)
}

# Users and items are positions.
best_by_user <- function(best_items, request, distinct) {
  best <- do.call(Map, c(list(c), map_over_lists(distinct$lists, best_items, request)))
  n_found <- best$n[distinct$of_user]
  rank <- sequence(n_found)
  rows <- rep.int(row_offsets(best$n)[distinct$of_user], n_found) + rank
  columns <- lapply(best[-1], `[`, rows)
  c(list(user = rep.int(seq_along(n_found), n_found)), columns[1], list(rank = rank), columns[-1])
}

chosen_users <- function(histories, users, call) {
  check_id_type(users, "`users`", call)
  unique(positions_of_ids(histories, users, call))
}

# The part of `distinct` that the users at some positions need.
some_distinct <- function(distinct, positions) {
  needed <- unique(distinct$of_user[positions])
  list(
    lists = take_users(distinct$lists, needed), of_user = match(distinct$of_user[positions], needed)
  )
}

# Calls `fun` on blocks of the lists, one per worker, or once on all of them.
map_over_lists <- function(lists, fun, shared) {
  n_rows <- count_stored_users(lists)
  if (!has_workers() || n_rows == 0) {
    return(list(do.call(fun, c(list(data = lists), shared))))
  }
  blocks <- parallel::splitIndices(n_rows, min(count_workers(), n_rows, 256))
  map_on_workers(lapply(blocks, function(rows) list(data = take_rows(lists, rows))), fun, shared)
}
