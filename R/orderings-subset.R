#' Count, select and combine users
#'
#' An `orderings` object behaves like a list with one element for each user. A user with several
#' lists is one element. A row of weight `w` counts as `w` users, whose ids are the row's id with a
#' running number: `"3_1"`, `"3_2"`, and so on.
#'
#' You can't replace users in place. Select the others, and add the new ones with `c()`.
#'
#' @param x An `orderings` object.
#' @param i The users to select: positions, negative positions, a logical vector, or user ids as
#'   text. A user who is selected twice gets a new id from [make.unique()].
#' @param value New user ids, one per user.
#' @param ... For `c()`, `orderings` objects that have the same `unranked` and share no user id. If
#'   each of them numbers its users from 1, the users are numbered anew. Dates are kept only if all
#'   of them have dates.
#' @return
#' * `[` returns the selected users, with the same catalogue.
#' * `[[` returns one user's items, in the form that [as.list()][orderings-convert] gives.
#' * `c()` returns all the users, with a catalogue that has the items of every part.
#' * `length()` is the number of users, and `names()` gives their ids as text.
#' * `lengths()` gives the number of items in each user's list, or in all of a user's lists
#'   together. It does not count a log's repeats.
#' @examples
#' length(dublin_west)
#' dublin_west[lengths(dublin_west) == 9]
#' dublin_west[[2]]
#' c(head(dublin_west, 2), tail(dublin_west, 2))
#' @name orderings-subset
NULL

#' @rdname orderings-subset
#' @export
length.orderings <- function(x) {
  if (is.null(x$weight)) count_stored_users(x) else sum(x$weight)
}

#' @rdname orderings-subset
#' @export
names.orderings <- function(x) {
  id_text(user_ids(x))
}

#' @rdname orderings-subset
#' @export
`names<-.orderings` <- function(x, value) {
  x <- expand_weights(x)
  if (!is.null(value) && length(value) != length(x)) {
    stop_argument(value, paste("one id for each of the", length(x), "users"), "value", NULL)
  }
  update_orderings(x, users = row_ids(value, length(x), "User ids", NULL))
}

#' @method lengths orderings
#' @export
lengths.orderings <- function(x, use.names = TRUE) { # nolint: object_name_linter.
  stats::setNames(user_sizes(x)[user_rows(x)], if (use.names) names(x))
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

#' @rdname orderings-subset
#' @export
`[[.orderings` <- function(x, i) {
  position <- user_positions(x, i)
  if (length(position) != 1) {
    cli::cli_abort("{.arg i} must select one user, not {length(position)}. Use {.code x[i]}.")
  }
  as.list(take_users(x, position))[[1]]
}

#' @export
`[<-.orderings` <- function(x, i, value) {
  cli::cli_abort(c(
    "Users can't be replaced in place.",
    i = "Use {.code c(x[-i], new)}, or edit {.code as.list(x)} and convert it back."
  ))
}

#' @export
`[[<-.orderings` <- `[<-.orderings`

#' @export
rep.orderings <- function(x, ...) {
  x[rep(seq_along(x), ...)]
}

#' @export
duplicated.orderings <- function(x, incomparables = FALSE, ...) {
  if (!isFALSE(incomparables)) {
    return(duplicated(as.list(x), incomparables, ...))
  }
  first <- first_equal_lists(x)
  if (has_tasks(x)) first <- vctrs::vec_group_id(split_by_sizes(first, list_counts(x)))
  duplicated(first[user_rows(x)], ...)
}

#' @export
unique.orderings <- function(x, incomparables = FALSE, ...) {
  x[!duplicated(x, incomparables, ...)]
}

user_positions <- function(x, i, call = caller_env()) {
  if (is.character(i) || is.factor(i)) {
    return(positions_of_ids(x, i, call))
  }
  n_users <- length(x)
  if (is.logical(i) && !length(i) %in% c(1, n_users)) {
    stop_argument(i, paste("one flag for each of the", n_users, "users"), "i", call)
  }
  if (!typeof(i) %in% c("NULL", "logical", "integer", "double") || is_integer64(i)) {
    stop_argument(i, "positions, flags, or user ids as text", "i", call)
  }
  positions <- seq_len(n_users)[i]
  if (anyNA(positions)) {
    cli::cli_abort(c(
      "{.arg i} is missing, or past the last of {n_users} user{?s}.",
      i = "Numbers are positions. To select by id, give the ids as text."
    ), call = call)
  }
  positions
}

positions_of_ids <- function(x, ids, call) {
  positions <- if (is.null(x$weight)) match_ids(ids, x$users) else match_numbered_ids(ids, x)
  if (anyNA(positions)) {
    cli::cli_abort("There is no user {.val {id_text(ids[is.na(positions)][1])}}.", call = call)
  }
  positions
}
