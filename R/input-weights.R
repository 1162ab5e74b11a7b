# Weights: whole counts of the users that each ordering stands for.

check_weights <- function(weights, call) {
  if (!is.numeric(weights)) {
    stop_argument(weights, "a vector of whole counts", "weights", call)
  }
  counts <- as.double(weights)
  bad <- which(!is_count(counts))
  if (length(bad) > 0) {
    cli::cli_abort(c(
      "{.arg weights} must be whole counts, but number {bad[1]} is {counts[bad[1]]}.",
      i = "A weight says how many users gave that ordering."
    ), call = call)
  }
  counts
}

set_weights <- function(x, weights, call) {
  counts <- check_weights(weights, call)
  if (length(counts) != length(x)) {
    cli::cli_abort(
      "{.arg weights} must hold one count for each of the {length(x)} ordering{?s}, not
       {length(counts)}.",
      call = call
    )
  }
  check_input_size(sum(counts), "users", call)
  x <- expand_weights(x, call)
  counts <- counts[weight_order(x$users, names(weights), call)]
  x <- update_orderings(x, weight = as.integer(counts))
  if (any(counts == 0)) {
    cli::cli_inform("Left out {sum(counts == 0)} ordering{?s} of weight 0.")
    x <- take_rows(x, which(counts > 0), call = call)
  }
  x
}

# Names say whose weight each is. Only for users without ids may they be incidental.
weight_order <- function(users, names, call) {
  if (is.null(names)) {
    return(seq_along(users))
  }
  found <- match_ids(users, names)
  if (!anyNA(found)) {
    return(found)
  }
  if (!identical(users, seq_along(users))) {
    cli::cli_abort(c(
      "{.arg weights} has names, but none for user {.val {id_text(users[is.na(found)][1])}}.",
      i = "Name the weights by user id, or remove their names."
    ), call = call)
  }
  seq_along(users)
}

# The name of the column of weights, if they are given that way.
weights_name <- function(request) {
  if (is.character(request$weights)) request$weights
}

# The request with the counts from the column of weights among `rows`, if there is one.
with_table_weights <- function(request, rows) {
  column <- rows$cells$weights
  if (is.null(column)) {
    return(request)
  }
  counts <- column_numbers(column, request$weights, rows$origin, request$call)
  bad <- match(FALSE, is_count(counts))
  if (!is.na(bad)) {
    cli::cli_abort(c(
      "{describe_place(bad, rows$origin)} has {.val {id_text(column[bad])}} in column
       {.val {request$weights}}, but {.arg weights} must be whole counts.",
      i = "A weight says how many users gave that ordering."
    ), call = request$call)
  }
  request$weights <- counts
  request
}

is_count <- function(x) {
  is.finite(x) & x >= 0 & x == round(x)
}

# Where users have several rows: one weight for each user with an id, in the order of the labels.
user_weights <- function(weights, users, origin, call) {
  if (is.null(weights) || !is.null(names(weights))) {
    return(weights)
  }
  if (length(weights) != length(users$code)) {
    # One per user is safe only when the rows' order of users is also their sorted order.
    if (length(weights) == length(users$labels) && !is.unsorted(unique(users$code))) {
      return(weights)
    }
    cli::cli_abort(c(
      "It is unclear which user each of the {length(weights)} {.arg weights} belongs to.",
      i = "Give the name of a column, one count per row, or counts named by user id."
    ), call = call)
  }
  counts <- check_weights(weights, call)
  per_user <- counts[match(seq_along(users$labels), users$code)]
  has_id <- !is_missing_id(users$labels)
  differs <- which(counts != per_user[users$code] & has_id[users$code])
  if (length(differs) > 0) {
    cli::cli_abort(c(
      "User {.val {id_text(users$labels[users$code[differs[1]]])}} has a second weight in
       {describe_rows(differs[1], origin)} of {origin$name}.",
      i = "A weight counts users, not rows: it is the same in all of a user's rows."
    ), call = call)
  }
  per_user[has_id]
}
