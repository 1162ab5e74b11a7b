#' Split histories in time
#'
#' Holds out the latest events of a log, so that [score_recommendations()] can check a model on what
#' came next.
#'
#' @section One date for everybody:
#' With `at`, the events before that date or time are the training part, and the others are the test
#' part. This is the honest check for a shop, since nothing is learned from the future. A date means
#' its midnight in UTC. Users whose first event is in the test part are tested with an empty
#' history.
#'
#' @section The end of each history:
#' Without `at`, each user's last items are held out. By default a basket, which is a group of items
#' with the same time, is never divided. The basket that the cut falls in goes to the test part, so
#' the test is about the user's next visits. With `open_basket = TRUE`, that basket is divided at
#' random, so the test is mostly about what else goes into it. Data without times can be split only
#' in this way.
#'
#' A user who would have nothing left to train on stays whole in the training part, and is not
#' tested. One user's training part can be later than another's test part, so [hybrid_fit()] does
#' not use the calendar on such a training part.
#'
#' @section What the parts hold:
#' The training part keeps its re-orders. By default the test part holds only items that are new to
#' their user, so no pair is in both parts. The users of a weighted row are all cut alike, and an
#' item that is twice in one basket counts once. Unless
#' `items` names a larger catalogue, the training part lacks the labels of items that occur only in
#' the test part.
#'
#' @param x Histories, in any form that [as_orderings()] takes.
#' @param ... Passed to [as_orderings()].
#' @param test_share The share of each user's items to hold out, rounded up.
#' @param open_basket Whether a cut may fall inside a basket.
#' @param min_items Users with fewer items are not tested.
#' @param at One date or time for everybody: a `Date`, a `POSIXct` or text such as `"2011-11-01"`.
#'   If the data's times are numbers, it is a number.
#' @param repeats Whether re-orders are held out too, and count toward `test_share`.
#' @return A list of two [orderings][as_orderings()]. `train` has every user with an event before
#'   the cut, and `test` has the tested users.
#' @examples
#' split_histories(retail, at = "2011-11-01", repeats = TRUE)
#' split_histories(retail)$test
#' @export
split_histories <- function(x, ..., test_share = 0.2, open_basket = FALSE, min_items = 2, at = NULL,
                            repeats = FALSE) {
  call <- rlang::current_env()
  if (!is_number(test_share) || test_share <= 0 || test_share >= 1) {
    stop_argument(test_share, "a number above 0 and below 1", "test_share", call)
  }
  check_flag(open_basket)
  check_count(min_items)
  check_flag(repeats)
  if (!is.null(at) && any(!missing(test_share), !missing(min_items), open_basket)) {
    cli::cli_abort(
      "{.arg at} fixes the cut, so leave out {.arg test_share}, {.arg min_items} and
       {.arg open_basket}."
    )
  }
  x <- distinct_events(check_no_tasks(as_orderings(x, ...), call))
  if (is.null(at)) {
    return(split_by_user(x, test_share, open_basket, min_items, repeats, call))
  }
  split_at(x, at, repeats, call)
}

split_by_user <- function(x, test_share, open_basket, min_items, repeats, call) {
  is_first <- first_event_flags(x)
  counted <- if (repeats) event_lists(x) else x
  is_test <- held_out_entries(counted, test_share, open_basket, min_items)
  if (!any(is_test)) {
    cli::cli_abort(c(
      "No user's history can be split.",
      i = if (open_basket || is.null(x$tied)) {
        "A user needs {max(min_items, 2)} items or more, and one left to train on."
      } else {
        "If users have one basket each, or no order is known, set {.code open_basket = TRUE}."
      }
    ), call = call)
  }
  is_train <- !is_test
  if (length(is_test) < length(is_first)) {
    is_test <- replace(logical(length(is_first)), is_first, is_test)
    is_train <- !is_test & (is_first | is_before_test(x$events, is_test, open_basket))
  }
  parts <- split_parts(x, is_train, is_test)
  if (has_dates(x)) parts$train$events$is_uneven <- TRUE
  parts
}

# Whether each event comes before its user's first test event, or with it if baskets may be cut.
is_before_test <- function(events, is_test, open_basket) {
  row <- entry_rows(events)
  first_test <- which(is_test)[match(seq_len(count_rows(events)), row[is_test])]
  cut <- events$time[first_test][row]
  is.na(cut) | events$time < cut | (open_basket & events$time == cut)
}

split_at <- function(x, at, repeats, call) {
  is_train <- events_of(x)$time < time_of_cut(at, events_of(x)$kind, call)
  is_test <- !is_train & (repeats | first_event_flags(x))
  if (!any(is_train) || !any(is_test)) {
    ends <- format(typed_times(range(events_of(x)$time), events_of(x)$kind))
    cli::cli_abort(c(
      "{.arg at} leaves nothing to {if (any(is_train)) 'test' else 'train on'}.",
      i = paste0("The events run from ", ends[1], " to ", ends[2], ".")
    ), call = call)
  }
  parts <- split_parts(x, is_train, is_test)
  parts$train <- users_with_events(parts$train)
  parts
}

# On the scale of the events' times.
time_of_cut <- function(at, kind, call) {
  expected <- if (kind == "number") {
    "one number, as the data's times are"
  } else {
    'one date or time, such as "2024-12-31"'
  }
  if (length(at) != 1 || is.na(at) || is.numeric(at) != (kind == "number")) {
    stop_argument(at, expected, "at", call)
  }
  origin <- list(name = "`at`", unit = "value", place = identity)
  # The reader's advice for a date such as 01/02/2024 is about an argument that `at` lacks.
  cut <- suppressMessages(read_times(at, NULL, NULL, FALSE, origin, call))
  if ((cut$kind == "number") != (kind == "number")) stop_argument(at, expected, "at", call)
  cut$time
}

# How many of each row's entries are not held out.
count_kept <- function(x, test_share, open_basket, min_items) {
  sizes <- row_sizes(x)
  # Without the rounding, 0.07 * 100 would go up to 8.
  n_kept <- sizes - pmax(ceiling(round(test_share * sizes, 9)), 1)
  if (!open_basket) {
    n_kept[sizes > 0] <- entry_ranks(x)[(x$start[seq_along(sizes)] + n_kept + 1)[sizes > 0]] - 1
  }
  ifelse(n_kept <= 0 | sizes < min_items, sizes, n_kept)
}

# A flag per entry.
held_out_entries <- function(x, test_share, open_basket, min_items) {
  position <- sequence(row_sizes(x))
  if (open_basket && !is.null(x$tied)) {
    position[order(cumsum(!x$tied), stats::runif(length(position)))] <- position
  }
  position > rep.int(count_kept(x, test_share, open_basket, min_items), row_sizes(x))
}

# The flags are by event.
split_parts <- function(x, is_train, is_test) {
  list(
    train = forget_unseen_items(filter_events(x, is_train), x),
    test = users_with_events(filter_events(x, is_test))
  )
}

filter_events <- function(x, is_kept) {
  events <- events_of(x)
  kept <- list(item = events$item[is_kept], time = events$time[is_kept], kind = events$kind)
  filtered <- with_events(x, entry_rows(events)[is_kept], kept, count_rows(x))
  if (is.null(x$events)) without_events(filtered) else filtered
}

# Users keep their ids, also where no weighted row is left to number them.
users_with_events <- function(x) {
  rows <- which(row_sizes(x) > 0)
  loses_weights <- !is.null(x$weight) && all(x$weight[rows] == 1)
  take_rows(x, rows, if (loses_weights) numbered_ids(x, rows, 1) else x$users[rows])
}

# Where the labels are just the items seen, one that `train` lacks would give away a test item.
forget_unseen_items <- function(train, whole) {
  if (any(item_counts(whole) == 0)) {
    return(train)
  }
  is_seen <- item_counts(train) > 0
  recode_items(train, cumsum(is_seen), train$items[is_seen])
}
