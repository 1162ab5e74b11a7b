#' Score recommendations on held-out items
#'
#' Checks fits, or recommendations from any other source, against what users went on to take.
#' The most popular items are scored beside them, as the baseline to beat.
#'
#' Each tested user's first `n` recommendations are compared with that user's test items.
#' * NDCG gives a hit at rank r the credit `1 / log2(r + 1)`, and divides the sum by the best that
#'   was possible.
#' * Recall is the share of the user's test items that were recommended.
#' * Coverage is the share of the training part's items that anyone was recommended.
#'
#' A test item that the user has in the training part is left out, as no fit recommends it. One
#' that nobody has there still counts. A tested user with no recommendations scores 0. Standard
#' errors treat the users as a random sample, and that of coverage is a jackknife estimate.
#'
#' @param x A fit of the training part, a data frame of recommendations, or a named list of these.
#'   A data frame has the columns `user` and `item`. It is ordered by its column `rank`, else by
#'   falling `score`, else by row.
#' @param split A list with the elements `train` and `test`, as from [split_histories()]. Each can
#'   be in any form that [as_orderings()] takes without further arguments.
#' @param n The recommendations to score per user.
#' @param ... Passed to [recommend()] for each fit, such as `open_basket = TRUE`.
#' @return A data frame with a row per `model`, and a last one for popularity. It gives `n_users`
#'   and the means `ndcg`, `recall` and `coverage`, each followed by its standard error. `gap` is
#'   the first row's NDCG less this row's. Its standard error `gap_se` is paired by user, so it is
#'   the one that says whether two models differ.
#' @examples
#' set.seed(1)
#' parts <- split_histories(simulate_pl_mixture(n_users = 300, list_length = 10)$orderings)
#' fit <- dppl_fit(parts$train, iter = 50)
#' score_recommendations(fit, parts)
#'
#' same_for_all <- expand.grid(item = 1:10, user = names(parts$test))
#' score_recommendations(list(mixture = fit, fixed = same_for_all), parts)
#' @export
score_recommendations <- function(x, split, n = 10, ...) {
  call <- rlang::current_env()
  check_count(n)
  models <- named_models(x, call)
  if (all(vapply(models, is.data.frame, NA))) {
    rlang::check_dots_empty()
  }
  truth <- held_out_truth(split, call)
  lists <- lapply(models, function(model) {
    table <- if (is.data.frame(model)) model else recommendations_of(model, truth, n, call, ...)
    ranked_pairs(table, truth, n, call)
  })
  lists$popularity <- popular_pairs(truth, n, item_counts(truth$train))
  scores <- lapply(lists, user_scores, truth, n)
  rows <- lapply(scores, summarise_scores, first = scores[[1]])
  data.frame(model = names(lists), do.call(rbind, rows), row.names = NULL)
}

named_models <- function(x, call) {
  if (is.object(x) || !is.list(x)) {
    return(stats::setNames(list(x), if (is.data.frame(x)) "recommendations" else class(x)[1]))
  }
  if (length(x) == 0 || !rlang::is_named(x) || anyDuplicated(c(names(x), "popularity")) > 0) {
    cli::cli_abort(
      "A list of models needs a distinct name for each, other than {.val popularity}.",
      call = call
    )
  }
  x
}

# The tested `users`, all `items` with the training part's first, and the pairs that those users
# have (`owned`) and go on to take (`wanted`), as keys.
held_out_truth <- function(split, call) {
  if (!is_plain_list(split) || !all(c("train", "test") %in% names(split))) {
    stop_argument(split, "a list with the elements `train` and `test`", "split", call)
  }
  train <- expand_weights(as_orderings(split$train), call)
  test <- expand_weights(as_orderings(split$test), call)
  is_new <- is.na(match_ids(test$items, train$items))
  truth <- list(
    train = train, users = test$users, items = combine_ids(list(train$items, test$items[is_new]))
  )
  is_fresh <- !keys_of(test, truth) %in% keys_of(train, truth)
  truth$users <- test$users[unique(entry_rows(test)[is_fresh])]
  if (length(truth$users) == 0) {
    cli::cli_abort("The test part holds nothing that the training part lacks.", call = call)
  }
  truth$owned <- keys_of(train, truth)
  truth$wanted <- setdiff(keys_of(test, truth), truth$owned)
  truth
}

# One number for a user and an item, which are positions in the truth's ids.
pair_key <- function(user, item, truth) {
  user + length(truth$users) * (item - 1)
}

count_by_user <- function(keys, truth) {
  tabulate((keys - 1) %% length(truth$users) + 1, length(truth$users))
}

keys_of <- function(x, truth) {
  user <- match_ids(x$users, truth$users)[entry_rows(x)]
  keys <- pair_key(user, match_ids(x$items, truth$items)[x$item], truth)
  keys[!is.na(keys)]
}

recommendations_of <- function(fit, truth, n, call, ...) {
  if (!is.list(fit) || !inherits(fit[["data"]], "orderings")) {
    stop_argument(fit, "a fit, a data frame of recommendations, or a list of these", "x", call)
  }
  n_leaked <- sum(keys_of(expand_weights(fit$data, call), truth) %in% truth$wanted)
  if (n_leaked > 0) {
    cli::cli_abort(c(
      "The fit has seen {format_count(n_leaked)} of the test items, so its scores would mislead.",
      i = "Fit the training part alone."
    ), call = call)
  }
  row <- match_ids(truth$users, truth$train$users)
  if (!anyNA(row) && identical(without_events(fit$data), without_events(truth$train))) {
    return(recommend(fit, n = n, ...))
  }
  # Users who are new in the test part have an empty history.
  histories <- take_rows(truth$train, row[!is.na(row)])
  start <- c(histories$start, rep(length(histories$item), sum(is.na(row))))
  users <- truth$users[order(is.na(row))]
  histories <- update_orderings(histories, start = start, users = users)
  recommend(fit, histories, n = n, ...)
}

# The tested users' first `n` recommendations, as positions in the truth's ids.
ranked_pairs <- function(table, truth, n, call) {
  if (!all(c("user", "item") %in% names(table))) {
    cli::cli_abort("Recommendations need the columns {.field user} and {.field item}.", call = call)
  }
  user <- match_ids(table[["user"]], truth$users)
  if (nrow(table) > 0 && all(is.na(user))) {
    cli::cli_abort("None of the recommendations is for a user of the test part.", call = call)
  }
  rows <- order(user, sort_value(table, call), na.last = NA)
  user <- user[rows]
  item <- match_ids(table[["item"]], truth$items)[rows]
  again <- anyDuplicated(pair_key(user, item, truth), incomparables = NA)
  if (again > 0) {
    cli::cli_abort(
      "User {.val {id_text(truth$users[user[again]])}} is recommended item
       {.val {id_text(truth$items[item[again]])}} twice.",
      call = call
    )
  }
  first_pairs(user, item, n)
}

sort_value <- function(table, call) {
  column <- intersect(c("rank", "score"), names(table))[1]
  if (is.na(column)) {
    return(seq_len(nrow(table)))
  }
  if (!is.numeric(table[[column]]) || anyNA(table[[column]])) {
    cli::cli_abort("The column {.field {column}} must hold numbers, none missing.", call = call)
  }
  if (column == "rank") table[[column]] else -table[[column]]
}

# The pairs come sorted by user, best first.
first_pairs <- function(user, item, n) {
  position <- sequence(tabulate(user))
  is_kept <- position <= n
  list(user = user[is_kept], item = item[is_kept], position = position[is_kept])
}

popular_pairs <- function(truth, n, counts, call = caller_env()) {
  n_needed <- pmin(n + count_by_user(truth$owned, truth), sum(counts > 0))
  check_result_size(sum(n_needed), "Score fewer users or items.", call)
  user <- rep.int(seq_along(n_needed), n_needed)
  item <- order(-counts)[sequence(n_needed)]
  is_new <- !pair_key(user, item, truth) %in% truth$owned
  first_pairs(user[is_new], item[is_new], n)
}

are_hits <- function(pairs, truth) {
  pair_key(pairs$user, pairs$item, truth) %in% truth$wanted
}

user_ndcg <- function(pairs, truth, n) {
  is_hit <- are_hits(pairs, truth)
  n_possible <- pmin(count_by_user(truth$wanted, truth), n)
  cpp_ndcg(pairs$user[is_hit], pairs$position[is_hit], n_possible)
}

user_scores <- function(pairs, truth, n) {
  n_wanted <- count_by_user(truth$wanted, truth)
  n_users <- length(n_wanted)
  is_trained <- item_counts(truth$train) > 0
  n_shown <- tabulate(pairs$item, length(is_trained)) * is_trained
  n_trained <- max(sum(is_trained), 1)
  list(
    ndcg = user_ndcg(pairs, truth, n),
    recall = tabulate(pairs$user[are_hits(pairs, truth)], n_users) / n_wanted,
    coverage = sum(n_shown > 0) / n_trained,
    # What coverage would lose without each user.
    sole_coverage = tabulate(pairs$user[which(n_shown[pairs$item] == 1)], n_users) / n_trained
  )
}

standard_error <- function(values) {
  stats::sd(values) / sqrt(length(values))
}

summarise_scores <- function(scores, first) {
  n_users <- length(scores$ndcg)
  gap <- first$ndcg - scores$ndcg
  data.frame(
    n_users = n_users, ndcg = mean(scores$ndcg), ndcg_se = standard_error(scores$ndcg),
    recall = mean(scores$recall), recall_se = standard_error(scores$recall),
    coverage = scores$coverage, coverage_se = (n_users - 1) * standard_error(scores$sole_coverage),
    gap = mean(gap), gap_se = standard_error(gap)
  )
}
