#' Print and summarise orderings
#'
#' `print()` shows the first users, each on one line that is cut to the width of the console. It
#' writes `>` between ranks, `=` inside a tie, `~` for a draw, and `|` between a user's lists.
#' `summary()` counts the users, lists and items.
#'
#' @param x,object An `orderings` object.
#' @param n The number of users to print, or of items to show in the summary.
#' @param ... Ignored.
#' @return `print()` returns `x`, invisibly. `summary()` returns a list, in which a row of weight
#'   `w` counts as `w` users:
#'   * `n_users` and `n_lists`, and `n_empty`, the number of users with no items.
#'   * `n_items`, the size of the catalogue, and `n_listed`, the number of items that some user
#'     lists.
#'   * `n_entries`, the total length of the lists, and `n_tied`, how many entries are part of a tie.
#'   * `n_draws`, the number of drawn pairs.
#'   * `list_length`, the minimum, mean and maximum length of a list.
#'   * `unranked`, as in [as_orderings()].
#'   * `n_repeats`, the number of events in which a user has an item again, and `period`, the first
#'     and last date of a log. `period` is `NULL` without dates.
#'   * `top_items`, a data frame of the `n` most listed items. It has the number of `users` who list
#'     each, and the number who put it `first`, alone or in a tie. If users have several lists, it
#'     counts `lists` instead.
#' @examples
#' print(dublin_west, n = 3)
#' summary(dublin_west)
#' @name orderings-print
NULL

#' @rdname orderings-print
#' @export
print.orderings <- function(x, n = 6, ...) {
  if (!identical(n, Inf)) {
    check_count(n, min = 0)
  }
  shown <- take_rows(x, seq_len(min(n, count_stored_users(x))))
  weights <- x$weight[seq_len(count_stored_users(shown))]
  counts <- if (is.null(weights)) "" else sprintf(" (x%s)", format_count(weights))
  labels <- format(sprintf("%s%s:", encodeString(id_text(shown$users)), counts))
  n_hidden <- length(x) - length(shown)
  writeLines(c(
    describe_orderings(length(x), count_lists(x), x$n_items, x$unranked),
    describe_events(summarise_events(x)),
    cli::ansi_strtrim(paste(labels, format_users(shown)), getOption("width")),
    if (n_hidden > 0) paste("# and", count_of(n_hidden, "more user"))
  ))
  invisible(x)
}

#' @importFrom utils str
#' @export
str.orderings <- function(object, ...) {
  line <- describe_orderings(length(object), count_lists(object), object$n_items, object$unranked)
  writeLines(paste0(" ", line))
}

describe_orderings <- function(n_users, n_lists, n_items, unranked) {
  paste0(
    "<orderings> ", count_of(n_users, "user"), ", ",
    if (n_lists > n_users) paste0(count_of(n_lists, "list"), ", "),
    count_of(n_items, "item"), "; ", describe_unranked(unranked)
  )
}

# NULL for data with neither repeats nor dates.
describe_events <- function(summary) {
  facts <- c(
    if (!is.null(summary$period)) paste("from", paste(as.Date(summary$period), collapse = " to ")),
    if (summary$n_repeats > 0) paste("with", count_of(summary$n_repeats, "repeat"), "(not shown)")
  )
  if (length(facts) > 0) paste("A log", paste(facts, collapse = ", "))
}

# One string per stored user, such as "a > b | c > a". No console is wide enough for more than
# `max_items` lists, or items in one.
format_users <- function(x, max_items = getOption("width")) {
  shown <- which(sequence(list_counts(x)) <= max_items)
  lists <- format_rows(take_rows(without_tasks(x), shown), max_items)
  vapply(split_by_sizes(lists, pmin(list_counts(x), max_items)), paste, "", collapse = " | ")
}

# One string per row, such as "a > b = c", or "a ~ b" for a draw.
format_rows <- function(x, max_items = getOption("width")) {
  sizes <- row_sizes(x)
  vapply(seq_along(sizes), function(row) {
    if (sizes[row] == 0) {
      return("(no items)")
    }
    entries <- x$start[row] + seq_len(min(sizes[row], max_items))
    tie <- if (isTRUE(x$draw[row])) " ~ " else " = "
    signs <- ifelse(x$tied[entries] %||% logical(length(entries)), tie, " > ")
    paste0(c("", signs[-1]), encodeString(id_text(x$items[x$item[entries]])), collapse = "")
  }, character(1))
}
