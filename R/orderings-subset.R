#' Count, select and combine users
#'
#' An `orderings` object behaves as a list with one element per user. A row of weight `w` counts as
#' `w` users, whose ids are the row's id and a running number: `"3_1"`, `"3_2"`, and so on.
#'
#' @param x An `orderings` object.
#' @param i Positions, negative positions, a logical vector, or user ids as text. A user selected
#'   twice gets a new id from [make.unique()].
#' @param ... Must be empty.
#' @return `[` returns an `orderings` object with the same catalogue. `length()` is the number of
#'   users, `names()` their ids as text, and `lengths()` the number of items that each lists.
#' @examples
#' length(dublin_west)
#' dublin_west[lengths(dublin_west) == 9]
#' @name orderings-subset
NULL

#' @rdname orderings-subset
#' @export
length.orderings <- function(x) {
  if (is.null(x$weight)) count_rows(x) else sum(x$weight)
}

#' @rdname orderings-subset
#' @export
names.orderings <- function(x) {
  id_text(user_ids(x))
}

#' @export
lengths.orderings <- function(x, use.names = TRUE) { # nolint: object_name_linter.
  stats::setNames(row_sizes(x)[user_rows(x)], if (use.names) names(x))
}

#' @rdname orderings-subset
#' @export
`[.orderings` <- function(x, i, ...) {
  if (...length() > 0) {
    cli::cli_abort("Orderings take one index, which selects users: {.code x[i]}.")
  }
  if (missing(i)) {
    return(x)
  }
  positions <- user_positions(x, i)
  selected <- take_users(x, positions)
  if (anyDuplicated(positions) > 0) {
    selected$users <- make.unique(id_text(selected$users))
  }
  selected
}

user_positions <- function(x, i, call = caller_env()) {
  n_users <- length(x)
  if (is.character(i) || is.factor(i)) {
    positions <- match_ids(i, user_ids(x))
    if (anyNA(positions)) {
      cli::cli_abort("There is no user {.val {id_text(i[is.na(positions)][1])}}.", call = call)
    }
    return(positions)
  }
  if (is.logical(i) && !length(i) %in% c(1, n_users)) {
    stop_argument(i, paste("one flag for each of the", n_users, "users"), "i", call)
  }
  if (!is.null(i) && !is.logical(i) && (!is.numeric(i) || is_integer64(i))) {
    stop_argument(i, "positions, flags, or user ids as text", "i", call)
  }
  positions <- seq_len(n_users)[i]
  if (anyNA(positions)) {
    cli::cli_abort(c(
      "{.arg i} is missing or past the end: there {?is/are} {n_users} user{?s}.",
      i = "Numbers are positions. To select by id, give the ids as text."
    ), call = call)
  }
  positions
}
