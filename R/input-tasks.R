# Several lists per user, from a table with a row per list or from what as.list() gives.

# Tasks are mostly sets that were shown, as in a MaxDiff survey. Read as top lists, those would say
# that each user prefers whatever they were shown. check_unranked() asks where it is in doubt.
task_unranked <- "unknown"

several_lists_advice <- "If users have several lists, name the column that tells them apart in
  {.arg task}."

# A number for each pair of a coded user and task, in their order.
task_keys <- function(user, task) {
  (user$code - 1) * length(task$labels) + task$code
}

check_task_has_user <- function(task, user, call) {
  if (!is.null(task) && is.null(user)) {
    cli::cli_abort("{.arg task} tells a user's lists apart, so it needs {.arg user}.", call = call)
  }
}

# `lists` has a list for each of the table's `rows`, whose cells say whose it is. Users stay in the
# order in which they first come, as in any table.
orderings_of_users <- function(lists, rows, request) {
  call <- request$call
  request <- with_table_weights(request, rows)
  if (is.null(rows$cells$user)) {
    return(apply_request(lists, request))
  }
  user <- encode_column(rows$cells$user, "User ids", rows$origin, call)
  seen <- unique(user$code)
  user <- list(code = order(seen)[user$code], labels = user$labels[seen])
  request$weights <- user_weights(request$weights, user, rows$origin, call)
  task <- table_tasks(rows, user, call)
  apply_request(with_tasks(lists, user$code, user$labels, task, call), request)
}

# NULL without a column of tasks.
table_tasks <- function(rows, user, call) {
  if (is.null(rows$cells$task)) {
    return(NULL)
  }
  task <- encode_column(rows$cells$task, "Task ids", rows$origin, call)
  again <- anyDuplicated(task_keys(user, task))
  if (again > 0) {
    cli::cli_abort(c(
      "{describe_place(again, rows$origin)} repeats task
       {.val {id_text(task$labels[task$code[again]])}} of user
       {.val {id_text(user$labels[user$code[again]])}}.",
      i = "Give each of a user's lists its own {.arg task}, or remove the row."
    ), call = call)
  }
  task$labels[task$code]
}

encode_column <- function(ids, what, origin, call) {
  coded <- encode_ids(ids, what, call)
  absent <- missing_codes(coded)
  if (length(absent) > 0) {
    cli::cli_abort(c(
      "{what} are missing in {describe_rows(absent, origin)} of {origin$name}.",
      i = "Fill them in, or remove those rows."
    ), call = call)
  }
  coded
}

# A user whose element is no `task_lists` has one list.
orderings_from_task_lists <- function(x, users, request) {
  is_several <- vapply(x, inherits, NA, "task_lists")
  x[!is_several] <- lapply(x[!is_several], function(items) list(`1` = items))
  lists <- as.list(unlist(unname(x), recursive = FALSE))
  user <- rep.int(seq_along(x), lengths(x))
  data <- orderings_from_list(unname(lists), users[user], request)
  data$unranked <- task_unranked
  task <- if (rlang::is_named(lists)) names(lists)
  with_tasks(data, user, users, task, request$call)
}
