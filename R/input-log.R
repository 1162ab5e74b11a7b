# Orderings from a log: one event per row, with a user, an item and a time.
#
# An `origin` tells messages where the rows came from: its `name`, the `unit` in which it counts
# them, `place(rows)` to number them, and `missing_hint`, a further way out for missing values.

convert_log <- function(x, request, user = "user", item = "item", time = "time",
                        time_format = NULL, drop_missing = FALSE) {
  call <- request$call
  wanted <- log_columns(user, item, time, request$weights, call)
  check_string(time_format, allow_null = TRUE, call = call)
  check_flag(drop_missing, call = call)
  origin <- list(name = "`x`", unit = "row", place = identity)
  events <- lapply(locate_columns(wanted, names(x), origin, call), function(j) x[[j]])
  for (role in names(events)) {
    if (NCOL(events[[role]]) != 1) {
      stop_argument(events[[role]], "a column with one value per row", role, call)
    }
  }
  orderings_from_events(events, request, time_format, drop_missing, origin)
}

# The names of the columns to read, named by the arguments that give them.
log_columns <- function(user, item, time, weights, call) {
  unlist(lapply(list(
    user = check_string(user, call = call),
    item = check_string(item, call = call),
    time = check_string(time, allow_null = TRUE, call = call),
    weights = if (is.character(weights)) check_string(weights, call = call)
  ), unname))
}

loose_name <- function(names) {
  tolower(trim_space(names))
}

# An exact name wins. Otherwise case and surrounding space are ignored.
locate_columns <- function(wanted, header, origin, call) {
  vapply(names(wanted), function(role) {
    name <- wanted[[role]]
    found <- which(header == name)
    if (length(found) == 0) {
      found <- which(loose_name(header) == loose_name(name))
    }
    if (length(found) == 1) {
      return(found)
    }
    cli::cli_abort(c(
      "{origin$name} has {cli::no(length(found))} column{?s} named {.val {name}}.",
      i = "Set {.arg {role}} to one that it has once: {.val {header}}.",
      i = if (role == "time") "Use {.code time = NULL} if no order is known.",
      i = if (role == "user" && origin$unit == "row") {
        "For a table with one row per user, give its {.arg format}, such as {.val ranks}."
      }
    ), call = call)
  }, integer(1))
}

# `events` is a list of the columns user and item, and perhaps time and weights.
orderings_from_events <- function(events, request, time_format, drop_missing, origin) {
  call <- request$call
  check_input_size(length(events$user), "entries", call)
  users <- encode_ids(events$user, "User ids", call)
  items <- encode_ids(events$item, "Item ids", call)
  time <- if (is.null(events$time)) {
    numeric(length(users$code))
  } else {
    time_values(events$time, time_format, origin, call)
  }
  request$weights <- user_weights(events$weights %||% request$weights, users, origin, call)

  absent <- list(user = missing_rows(users), item = missing_rows(items), time = which(is.na(time)))
  incomplete <- sort(unique(unlist(absent, use.names = FALSE)))
  if (length(incomplete) > 0) {
    roles <- paste(names(absent)[lengths(absent) > 0], collapse = " or ")
    report_missing(roles, incomplete, drop_missing, origin, call)
    # A user who loses every row stays, without items.
    users <- drop_coded(users, incomplete, !is_missing_id(users$labels))
    items <- drop_coded(items, incomplete, tabulate(items$code[-incomplete], length(items$labels)))
    time <- time[-incomplete]
  }

  rows <- cpp_sort_into_rows(
    users$code, items$code, time, length(users$labels), length(items$labels)
  )
  n_repeats <- length(time) - length(rows$item)
  if (n_repeats > 0) {
    cli::cli_inform(
      "Left out {count_of(n_repeats, 'row')} in which a user has an item again: the first counts."
    )
  }
  data <- new_orderings(rows$item, rows$start, items$labels, tied = rows$tied, users = users$labels)
  apply_request(data, request)
}

missing_rows <- function(coded) {
  absent <- is_missing_id(coded$labels)
  if (any(absent)) which(absent[coded$code]) else integer()
}

drop_coded <- function(coded, rows, keep_label) {
  keep_label <- as.logical(keep_label)
  list(code = cumsum(keep_label)[coded$code[-rows]], labels = coded$labels[keep_label])
}

# Such as "line 7", or "rows 2, 3, 5, 8, 13 and 40 more".
describe_rows <- function(rows, origin, n_shown = 5) {
  shown <- paste(id_text(origin$place(utils::head(rows, n_shown))), collapse = ", ")
  more <- if (length(rows) > n_shown) paste(" and", format_count(length(rows) - n_shown), "more")
  paste0(origin$unit, if (length(rows) > 1) "s", " ", shown, more)
}

report_missing <- function(roles, rows, drop_missing, origin, call) {
  if (drop_missing) {
    cli::cli_inform("Left out {count_of(length(rows), 'row')} with a missing {roles}.")
  } else {
    cli::cli_abort(c(
      "{origin$name} has a missing {roles} in {describe_rows(rows, origin)}.",
      i = "Use {.code drop_missing = TRUE} to leave such rows out.",
      i = origin$missing_hint
    ), call = call)
  }
}

# One weight for each user with an id, in their sorted order.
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
      i = "A weight counts users, not purchases: it is the same in all of a user's rows."
    ), call = call)
  }
  per_user[has_id]
}
