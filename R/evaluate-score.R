#' Score recommendations on held-out items
#'
#' Checks fits, or recommendations from any other source, against what users went on to take.
#' Simple baselines are scored beside them.
#'
#' Each tested user's first `n` recommendations are compared with that user's test items.
#' * NDCG gives a hit at rank r the credit `1 / log2(r + 1)`, and divides the sum by the best that
#'   was possible.
#' * Recall is the share of the user's test items that were recommended.
#' * Coverage is the share of the training part's items that anyone was recommended.
#'
#' Unless `repeats` is `TRUE`, test items that the user already had in the training part are
#' ignored. A test item that is new to the whole log still counts, although no model could recommend
#' it. A user with no recommendations scores 0. Standard errors treat the users as a random sample.
#'
#' The baselines are the last rows of the result.
#' * `own most-bought` is there with `repeats = TRUE`. It lists the user's own items by the number
#'   of baskets that held them, and then the most popular items.
#' * `recent bestsellers` is there if the times are dates. It lists what sold best in the last 28
#'   days of the training part.
#' * `popularity` lists what sold best in all of the training part.
#'
#' A fit that has seen the test part is refused, since its scores would be too good. You may pass a
#' fit of other users, which is then given the training histories as new data.
#'
#' Rows with counts in `weights` are copied once for each user, up to the limit in [as_orderings()].
#'
#' @param x A fit of the training part, a data frame of recommendations, or a named list of these.
#'   A data frame has the columns `user` and `item`. It is ordered by its column `rank`, else by
#'   falling `score`, else by row.
#' @param split A list with the elements `train` and `test`, as from [split_histories()]. Each can
#'   be in any form that [as_orderings()] takes without further arguments.
#' @param n The number of recommendations to score per user.
#' @param ... Passed to [recommend()] for each fit, such as `open_basket = TRUE`.
#' @param repeats Whether re-orders are recommended and count as hits. Give the same value to
#'   [split_histories()]. Only a fit from [hybrid_fit()] recommends them.
#' @return A data frame with a row per `model`, the baselines included. It gives `n_users`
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
score_recommendations <- function(x, split, n = 10, ..., repeats = FALSE) {
  call <- rlang::current_env()
  check_count(n)
  check_flag(repeats)
  models <- named_models(x, call)
  if (all(vapply(models, is.data.frame, NA))) {
    rlang::check_dots_empty()
  }
  truth <- held_out_truth(split, repeats, call)
  lists <- lapply(models, function(model) {
    if (is.data.frame(model)) {
      return(ranked_pairs(check_recommendations(model, truth, call), truth, n, call))
    }
    ranked_pairs(recommendations_of(model, truth, n, call, ...), truth, n, call)
  })
  lists <- c(lists, baseline_pairs(truth, n, isTRUE(list(...)[["open_basket"]]), call))
  scores <- lapply(lists, user_scores, truth, n)
  rows <- lapply(scores, summarise_scores, first = scores[[1]])
  data.frame(model = names(lists), do.call(rbind, rows), row.names = NULL)
}

named_models <- function(x, call) {
  if (is.object(x) || !is.list(x)) {
    return(stats::setNames(list(x), if (is.data.frame(x)) "recommendations" else class(x)[1]))
  }
  if (length(x) == 0 || !rlang::is_named(x) || anyDuplicated(c(names(x), baseline_names)) > 0) {
    cli::cli_abort(
      "A list of models needs a distinct name for each, other than {.val {baseline_names}}.",
      call = call
    )
  }
  x
}

recommendations_of <- function(fit, truth, n, call, ...) {
  if (!is.list(fit) || !inherits(fit[["data"]], "orderings")) {
    stop_argument(fit, "a fit, a data frame of recommendations, or a list of these", "x", call)
  }
  data <- migrate_orderings(fit$data, "x", call)
  check_no_leak(data, truth, call)
  ask <- recommender_for(fit, truth$repeats)
  is_fitted <- identical(data, truth$train) || identical(data, without_events(truth$train))
  if (is_fitted && all(row_sizes(truth$histories) > 0)) {
    return(ask(n = n, users = truth$users, ...))
  }
  ask(truth$histories, n = n, ...)
}

check_recommendations <- function(table, truth, call) {
  if (!all(c("user", "item") %in% names(table))) {
    cli::cli_abort("Recommendations need the columns {.field user} and {.field item}.", call = call)
  }
  users <- unique(table[["user"]])
  is_known <- !is.na(match_ids(users, truth$users)) | !is.na(match_ids(users, truth$train$users))
  if (length(users) > 0 && !any(is_known)) {
    cli::cli_abort("None of the recommendations is for a user of the split.", call = call)
  }
  table
}

# The tested users' first `n` recommendations, as positions in the truth's ids.
ranked_pairs <- function(table, truth, n, call) {
  user <- match_ids(table[["user"]], truth$users)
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

# Of a weighted mean. The users of one weighted row are alike, so rows are what is independent.
standard_error <- function(values, weights = rep(1, length(values))) {
  stats::sd(weights * (values - stats::weighted.mean(values, weights))) *
    sqrt(length(values)) / sum(weights)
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
