#' Split histories in time
#'
#' Holds out the end of each user's history, so that [score_recommendations()] can check a model
#' on what came next.
#'
#' A basket is a group of items with the same time. By default no basket is divided: the one that
#' the cut falls in goes to the test part whole, so the test asks what the next visits bring. With
#' `open_basket = TRUE` the cut stays where it falls, and the test mostly asks what else goes into
#' that basket. Its items are then divided at random, never by the order of the rows, and
#' [set.seed()] fixes the result. Data with no known order can be split only in this way.
#'
#' A user who would have nothing left to train on stays whole in the training part, and is not
#' tested. Only a user's first event with an item counts, so no pair is in both parts. Unless
#' `items` names a larger catalogue, the training part does not hold the labels of items that occur
#' only in the test part. Each user is cut at a time of their own, so one user's training part can
#' be later than another's test part. For one date for all, divide the log yourself and pass
#' `list(train = , test = )` to [score_recommendations()].
#'
#' @param x Histories, in any form that [as_orderings()] takes.
#' @param ... Passed to [as_orderings()].
#' @param test_share The share of each user's items to hold out, rounded up.
#' @param open_basket Whether a cut may fall inside a basket.
#' @param min_items Users with fewer items are not tested.
#' @return A list of two [orderings][as_orderings()]: `train`, with every user, and `test`, with the
#'   tested users.
#' @examples
#' parts <- split_histories(retail)
#' parts$train
#' parts$test
#' @export
split_histories <- function(x, ..., test_share = 0.2, open_basket = FALSE, min_items = 2) {
  if (!is_number(test_share) || test_share <= 0 || test_share >= 1) {
    stop_argument(test_share, "a number above 0 and below 1", "test_share", rlang::current_env())
  }
  check_flag(open_basket)
  check_count(min_items)
  x <- expand_counts(check_no_tasks(as_orderings(x, ...), rlang::current_env()))
  held_out <- held_out_entries(x, test_share, open_basket, min_items)
  if (!any(held_out)) {
    cli::cli_abort(c(
      "No user's history can be split.",
      i = if (open_basket || is.null(x$tied)) {
        "A user needs {max(min_items, 2)} items or more, and one left to train on."
      } else {
        "If users have one basket each, or no order is known, set {.code open_basket = TRUE}."
      }
    ))
  }
  test <- take_entries(x, held_out)
  list(
    train = forget_unseen_items(take_entries(x, !held_out), x),
    test = take_rows(test, which(row_sizes(test) > 0))
  )
}

# A flag per entry.
held_out_entries <- function(x, test_share, open_basket, min_items) {
  sizes <- row_sizes(x)
  # Without the rounding, 0.07 * 100 would go up to 8.
  n_kept <- sizes - pmax(ceiling(round(test_share * sizes, 9)), 1)
  if (!open_basket) {
    n_kept[sizes > 0] <- entry_ranks(x)[(x$start[seq_along(sizes)] + n_kept + 1)[sizes > 0]] - 1
  }
  is_whole <- n_kept <= 0 | sizes < min_items
  n_kept[is_whole] <- sizes[is_whole]
  position <- sequence(sizes)
  if (open_basket && !is.null(x$tied)) {
    position[order(cumsum(!x$tied), stats::runif(length(position)))] <- position
  }
  position > rep.int(n_kept, sizes)
}

take_entries <- function(x, kept) {
  tied <- if (!is.null(x$tied)) {
    basket <- cumsum(!x$tied)[kept]
    basket == c(0L, basket[-length(basket)])
  }
  sizes <- tabulate(entry_rows(x)[kept], count_rows(x))
  update_orderings(x, item = x$item[kept], start = row_offsets(sizes), tied = tied)
}

# Where the labels are just the items seen, one that `train` lacks would give away a test item.
forget_unseen_items <- function(train, whole) {
  if (any(item_counts(whole) == 0)) {
    return(train)
  }
  is_seen <- item_counts(train) > 0
  update_orderings(train, item = cumsum(is_seen)[train$item], items = train$items[is_seen])
}
