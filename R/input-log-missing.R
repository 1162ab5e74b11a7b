# The rows of a log that lack a user, an item, a time or a task.

# For each of those that is missing somewhere, its rows.
missing_rows <- function(events) {
  time <- if (anyNA(events$time)) which(is.na(events$time))
  Filter(length, list(
    user = missing_codes(events$user), item = missing_codes(events$item), time = time,
    task = missing_codes(events$task)
  ))
}

drop_missing_events <- function(events, absent) {
  rows <- report_missing(absent)
  events$user$code <- events$user$code[-rows]
  events$item$code <- events$item$code[-rows]
  is_unused <- function(items) tabulate(events$item$code, length(items)) == 0
  list(
    # A user who loses every row stays, without items.
    user = drop_labels(events$user, is_missing_id),
    item = drop_labels(events$item, is_unused),
    time = events$time[-rows],
    task = if (!is.null(events$task)) replace(events$task, "code", list(events$task$code[-rows]))
  )
}

# Returns the rows.
report_missing <- function(absent) {
  rows <- unique(unlist(absent))
  cli::cli_inform("Left out {count_of(length(rows), 'row')} with a missing {either(absent)}.")
  rows
}

either <- function(absent) {
  paste(names(absent), collapse = " or ")
}

missing_advice <- function(absent, is_file) {
  c(
    "Use {.code drop_missing = TRUE} to leave such rows out.",
    if (identical(names(absent), "time")) "If they come last, use {.code last = NA}.",
    if (is_file) "If {.code NA} is an id, use {.code na = character()}."
  )
}

log_missing_advice <- function(absent, table, columns) {
  if (!continues_orders(absent, table, columns)) {
    return(missing_advice(absent, !is.null(table$source)))
  }
  "These rows seem to continue an order whose first row holds the value. Choose a column that is
   filled in every row, or copy each order's values down, as {.fn tidyr::fill} does."
}

stop_missing <- function(absent, advice, origin, call) {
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
