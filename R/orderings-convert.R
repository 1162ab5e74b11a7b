#' Turn orderings into a data frame or a list
#'
#' These give the data in forms that are easy to inspect and edit. A row of weight `w` is written
#' out as `w` users.
#'
#' [as_orderings()] reads both forms back. For the data frame, give `time = "rank"`, and
#' `task = "task"` if it has that column. Neither form records `unranked` or the items that nobody
#' lists, so give those again. A draw is read back as a tie.
#'
#' @param x An `orderings` object.
#' @param repeats Whether to give every event of a log. By default, each of a user's items is given
#'   once, at its first event.
#' @param row.names,optional,... Ignored.
#' @return `as.data.frame()` gives a row for each item in each list, with the columns `user`, `item`
#'   and `rank`. Tied items share a rank, as in 1, 2, 2, 4. A user with no items has no row. Some
#'   data has further columns:
#'   * `task`, if some user has several lists.
#'   * `draw`, if some pair is a draw.
#'   * `time`, with `repeats = TRUE`. It holds a log's dates, its date-times in UTC, or its numbers,
#'     which are negated if the log was read with `decreasing`. Where only the order of the events
#'     was kept, it holds ranks.
#'
#'   `as.list()` gives an element for each user, named by id. The element is a vector of items, best
#'   first. If the list has a tie, it is a list of groups of tied items. If users have several
#'   lists, each element is a list of those, named by task.
#' @examples
#' x <- as_orderings(list(ann = c("tea", "jam"), bob = list("jam", c("bread", "tea"))))
#' as.data.frame(x)
#' as.list(x)
#'
#' days <- as.Date("2024-03-01") + 0:2
#' log <- data.frame(user = "ann", item = c("tea", "jam", "tea"), time = days)
#' as.data.frame(as_orderings(log), repeats = TRUE)
#' @name orderings-convert
NULL

#' @rdname orderings-convert
#' @export
as.data.frame.orderings <- function(x, row.names = NULL, # nolint: object_name_linter.
                                    optional = FALSE, ..., repeats = FALSE) {
  x <- expand_weights(if (check_flag(repeats)) x else without_events(x))
  lists <- event_lists(x)
  row <- entry_rows(lists)
  columns <- list(
    user = x$users[if (has_tasks(x)) list_users(x)[row] else row], task = x$task[row],
    item = x$items[lists$item], rank = entry_ranks(lists), draw = x$draw[row]
  )
  if (repeats) {
    events <- events_of(x)
    columns$time <- typed_times(events$time, events$kind)
  }
  list2DF(Filter(Negate(is.null), columns))
}

#' @rdname orderings-convert
#' @export
as.list.orderings <- function(x, ..., repeats = FALSE) {
  if (check_flag(repeats)) x <- event_lists(x)
  items <- x$items[x$item]
  row <- entry_rows(x)
  rows <- split_by_number(items, row, count_rows(x))
  if (!is.null(x$tied)) {
    has_tie <- tabulate(row[x$tied], count_rows(x)) > 0
    grouped <- which(has_tie[row])
    opens_group <- !x$tied[grouped]
    groups <- split_by_number(items[grouped], cumsum(opens_group), sum(opens_group))
    rows[has_tie] <- split_by_number(groups, row[grouped][opens_group], count_rows(x))[has_tie]
  }
  if (has_tasks(x)) {
    rows <- split_by_sizes(stats::setNames(rows, id_text(x$task)), list_counts(x))
    rows <- lapply(rows, `class<-`, c("task_lists", "list"))
  }
  stats::setNames(rows[user_rows(x)], names(x))
}

# The class tells a user's several lists from the tied groups of one list.
#' @export
print.task_lists <- function(x, ...) {
  print(unclass(x), ...)
  invisible(x)
}

#' @export
`[.task_lists` <- function(x, i) {
  structure(unclass(x)[i], class = class(x))
}

# As split() into the parts 1, ..., n, without the cost of finding a factor's levels.
split_by_number <- function(values, part, n) {
  unname(split(values, structure(part, levels = as.character(seq_len(n)), class = "factor")))
}

split_by_sizes <- function(values, sizes) {
  split_by_number(values, rep.int(seq_along(sizes), sizes), length(sizes))
}

# Without this, unlist() would return the fields of the class.
#' @method unlist orderings
#' @export
unlist.orderings <- function(x, recursive = TRUE, use.names = TRUE) { # nolint: object_name_linter.
  items <- unlist(as.list(x), recursive, use.names)
  # unlist() keeps only the bits of 64-bit integers.
  if (is_integer64(x$items) && is.double(items)) class(items) <- "integer64"
  items
}
