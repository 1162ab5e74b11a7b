# Orderings from a log: a table with one event per row, which has a user, an item and a time.

convert_log <- function(x, request, user = "user", item = "item", time = "time",
                        time_format = NULL, drop_missing = FALSE, last = NULL, decreasing = FALSE,
                        task = NULL) {
  call <- request$call
  wanted <- log_columns(user, item, time, weights_name(request), call, task)
  check_string(time_format, allow_null = TRUE, call = call)
  check_flag(drop_missing, call = call)
  check_order_arguments(last, decreasing, call)
  table <- open_table(x, header_score(is_named_in(wanted), length(wanted)))
  columns <- locate_columns(wanted, table$header, table, call, hints = list(
    user = "For a table with a row per user or per comparison, give its {.arg format}. For a
            cast-vote record, use {.fn read_ballots}.",
    time = "Use {.code time = NULL} if no order is known."
  ))
  typed <- if (!is.null(time) && is.null(c(time_format, last))) columns[["time"]]
  rows <- read_columns(table, columns, typed)
  cells <- rows$cells
  check_plain_columns(cells, wanted, call)
  n_events <- length(cells$user)
  check_input_size(n_events, "entries", call)
  if (!is.null(table$source) && isTRUE(columns["time"] == length(table$header))) {
    check_last_time(table$source, n_events, rows$origin)
  }

  events <- list(
    user = encode_ids(cells$user, "User ids", call),
    item = encode_ids(cells$item, "Item ids", call)
  )
  events$task <- if (!is.null(task)) encode_ids(cells$task, "Task ids", call)
  times <- if (is.null(time)) {
    new_times(rep(1, n_events))
  } else {
    read_times(cells$time, time_format, last, decreasing, rows$origin, call)
  }
  events$time <- times$time
  request <- with_table_weights(request, rows)
  request$weights <- user_weights(request$weights, events$user, rows$origin, call)
  check_no_marker(events$item, request, identity, rows$origin)
  absent <- missing_rows(events)
  if (length(absent) > 0) {
    if (!drop_missing) {
      stop_missing(absent, log_missing_advice(absent, table, columns), rows$origin, call)
    }
    events <- drop_missing_events(events, absent)
  }
  x <- orderings_from_events(events, times$kind, call)
  has_scores <- any(decreasing, !is.null(last), !is.null(task))
  apply_request(if (has_scores) without_scores(x) else x, request)
}

# Points, places and the codes of a survey say no more than the order does.
without_scores <- function(x) {
  if (identical(x$events$kind, "number") && count_repeats(x) == 0) without_events(x) else x
}

log_columns <- function(user, item, time, weights, call, task = NULL) {
  column_names(
    user = check_string(user, call = call), item = check_string(item, call = call),
    time = time, task = task, weights = weights, call = call
  )
}

orderings_from_events <- function(events, kind, call) {
  user <- events$user
  x <- new_orderings(integer(), 0L, events$item$labels, users = user$labels)
  timed <- list(item = events$item$code, time = events$time, kind = kind)
  if (is.null(events$task)) {
    return(with_events(x, user$code, timed, length(user$labels)))
  }
  lists <- sorted_codes(task_keys(user, events$task))
  first <- match(seq_along(lists$labels), lists$code)
  x <- with_events(x, lists$code, timed, length(first))
  x$unranked <- task_unranked
  with_tasks(x, user$code[first], user$labels, events$task$labels[events$task$code[first]], call)
}

stop_repeats <- function(x, call) {
  again <- cpp_find_repeated_item( # nolint: object_usage_linter.
    x$events$item, x$events$start, length(x$items)
  )
  cli::cli_abort(c(
    paste(
      "User {.val {id_text(x$users[list_users(x)[again$row]])}} has item
       {.val {id_text(x$items[again$item])}} twice in",
      if (has_tasks(x)) "task {.val {id_text(x$task[again$row])}}." else "one list of the log."
    ),
    i = several_lists_advice,
    i = 'If these are repeat purchases, use {.code unranked = "below"}.'
  ), call = call)
}
