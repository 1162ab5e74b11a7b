# The rows of a log that lack a user, an item or a time.

# For each of the three that is missing somewhere, its rows.
missing_rows <- function(events) {
  of_ids <- function(coded) {
    absent <- is_missing_id(coded$labels)
    if (any(absent)) which(absent[coded$code])
  }
  time <- if (anyNA(events$time)) which(is.na(events$time))
  Filter(length, list(user = of_ids(events$user), item = of_ids(events$item), time = time))
}

drop_missing_events <- function(events, absent) {
  rows <- unique(unlist(absent))
  cli::cli_inform("Left out {count_of(length(rows), 'row')} with a missing {either(absent)}.")
  events$user$code <- events$user$code[-rows]
  events$item$code <- events$item$code[-rows]
  is_unused <- function(items) tabulate(events$item$code, length(items)) == 0
  list(
    # A user who loses every row stays, without items.
    user = drop_labels(events$user, is_missing_id),
    item = drop_labels(events$item, is_unused),
    time = events$time[-rows]
  )
}

either <- function(absent) {
  paste(names(absent), collapse = " or ")
}

stop_missing <- function(absent, table, columns, origin, call) {
  advice <- if (continues_orders(absent, table, columns)) {
    "These rows seem to continue an order whose first row holds the value. Choose a column that is
     filled in every row, or copy each order's values down, as {.fn tidyr::fill} does."
  } else {
    c(
      "Use {.code drop_missing = TRUE} to leave such rows out.",
      if (identical(names(absent), "time")) "If they come last, use {.code last = NA}.",
      if (!is.null(table$source)) "If {.code NA} is an id, use {.code na = character()}."
    )
  }
  cli::cli_abort(c(
    "{origin$name} has a missing {either(absent)} in
     {describe_rows(sort(unique(unlist(absent))), origin)}.",
    rlang::set_names(advice, "i")
  ), call = call)
}

# Shops export an order's own fields on its first row only. Then the rows lack both the user and the
# time, or are those in which some other column, the order's number, is as in the row before.
continues_orders <- function(absent, table, columns) {
  rows <- setdiff(union(absent$user, absent$time), 1)
  if (length(setdiff(rows, absent$item)) == 0) {
    return(FALSE)
  }
  if (identical(absent$user, absent$time)) {
    return(TRUE)
  }
  cells <- suppressMessages(read_columns(table, seq_along(table$header)))$cells
  any(vapply(Filter(is.atomic, cells[-columns]), function(column) {
    values <- plain_ids(column)
    again <- 1 + which(values[-1] == values[-length(values)] & !is_missing_id(values[-1]))
    all(again %in% rows) && 2 * length(again) >= length(rows)
  }, NA))
}
