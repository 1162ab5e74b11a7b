# Orderings from a table with one row per user: a column per item, a column per rank, or the whole
# list in one cell.

convert_wide <- function(x, request, format = NULL, columns = NULL, user = NULL, sep = NULL,
                         last = NULL, decreasing = FALSE, task = NULL) {
  call <- request$call
  check_task_has_user(task, user, call)
  check_wide_arguments(format, sep, last, decreasing, call)
  wanted <- column_names(
    columns = columns, user = user, task = task, weights = weights_name(request), call = call
  )
  table <- open_table(x, header_score(is_named_in(wanted), 1))
  rows <- read_wide_rows(table, wanted, last, call)
  rows$is_chosen <- !is.null(columns)
  data <- if (format == "ranks") {
    orderings_from_rank_columns(rows, last, decreasing, request)
  } else if (length(rows$lists) == 1 && is_plain_list(rows$lists[[1]])) {
    orderings_from_list(unclass(rows$lists[[1]]), rows$users, request)
  } else if (is.null(sep)) {
    orderings_from_item_columns(rows, request)
  } else {
    orderings_from_packed_column(rows, sep, request)
  }
  if (is.null(task)) {
    return(apply_request(data, with_table_weights(request, rows)))
  }
  orderings_of_users(update_orderings(data, unranked = task_unranked), rows, request)
}

check_wide_arguments <- function(format, sep, last, decreasing, call) {
  check_string(sep, allow_null = TRUE, call = call)
  check_order_arguments(last, decreasing, call)
  if (!is.null(sep) && !identical(format, "orderings")) {
    cli::cli_abort(c(
      '{.arg sep} divides the items inside one cell, and needs {.code format = "orderings"}.',
      i = "The separator of a file's fields is found without it."
    ), call = call)
  }
  check_format(format, call, comparison_formats)
  if (format == "orderings" && (!is.null(last) || decreasing)) {
    cli::cli_abort('{.arg last} and {.arg decreasing} need {.code format = "ranks"}.', call = call)
  }
}

# As read_columns(), with the columns of the list apart in `lists`, their `labels`, and the `users`.
read_wide_rows <- function(table, wanted, last, call) {
  header <- table$header
  # With no other column to show that somebody was asked, an empty row is an empty list.
  is_all_list <- all(names(wanted) == "columns") && length(wanted) %in% c(0, length(header))
  rows <- read_columns(table, seq_along(header), keep_empty = is_all_list)
  rows <- split_off_labels(rows, header, last)
  columns <- locate_columns(wanted, header, table, call, aliases = rows$second_header)
  check_distinct_columns(columns, call)
  listed <- columns[names(columns) == "columns"]
  if (length(listed) == 0) {
    listed <- remaining_columns(table, rows, columns, call)
  }
  check_plain_columns(rows$cells[c(listed, columns)], header[c(listed, columns)], call)
  n_rows <- length(rows$cells[[listed[1]]])
  check_input_size(as.double(n_rows) * length(listed), "entries", call)
  rows$is_file <- !is.null(table$source)
  check_no_total(rows$cells[-listed], rows$origin, call)
  if (rows$is_file) report_empty_rows(rows$cells)
  rows$lists <- stats::setNames(rows$cells[listed], header[listed])
  rows$labels <- item_labels(header[listed], rows$second_header[listed])
  rows$cells <- stats::setNames(rows$cells[columns], names(columns))
  rows$users <- if (is.null(rows$cells$task)) {
    table_users(rows, call, several_lists_advice) %||% table_row_ids(table, n_rows, call)
  } else {
    plain_ids(rows$cells$user)
  }
  rows
}

table_row_ids <- function(table, n_rows, call) {
  row_ids(utils::tail(table$row_names, n_rows), n_rows, "The row names of `x`", call)
}

# A file's column without a name is row names, or what a separator at each line's end leaves.
remaining_columns <- function(table, rows, taken, call) {
  remaining <- setdiff(seq_along(table$header), taken)
  unnamed <- intersect(remaining, which(table$is_unnamed & !nzchar(rows$second_header)))
  is_filled <- vapply(rows$cells[unnamed], function(column) any(plain_ids(column) != ""), NA)
  check_no_stray(table$header[unnamed[is_filled]], "the list", rows, call)
  if (length(remaining) == length(unnamed)) {
    cli::cli_abort("{table$name} has no column that could hold the list.", call = call)
  }
  setdiff(remaining, unnamed)
}

report_empty_rows <- function(cells) {
  n_empty <- length(rows_where(cells, list(is_missing_id)))
  if (n_empty > 0) {
    cli::cli_inform("Read {n_empty} empty row{?s} as {?a user/users} with no items.")
  }
}

# NULL without a column of ids.
table_users <- function(rows, call, advice = NULL) {
  if (!is.null(rows$cells$user)) {
    advice <- c("Give each row its own id, or leave {.arg user} out.", advice)
    check_distinct_ids(rows$cells$user, "User ids", call, rows$origin, advice)
  }
}

orderings_from_item_columns <- function(rows, request) {
  call <- request$call
  names <- names(rows$lists)
  if (rows$is_file) rows$lists <- without_decimals(rows$lists)
  if (length(names) == 1) {
    check_id_type(rows$lists[[1]], "Item ids", call)
    check_not_packed(rows$lists[[1]], names, call)
  }
  if (!rows$is_chosen) {
    is_item <- names %in% unlist(lapply(rows$lists, function(ids) id_text(utils::head(ids, 1000))))
    check_has_header(names, is_item, rows, call)
    check_no_stray(names[stray_item_columns(rows$lists)], "items", rows, call)
    rows$lists <- rows$lists[rank_order(names, rows$origin, call)]
  }
  coded <- encode_columns(rows$lists, call)
  sizes <- rep.int(length(names), length(rows$users))
  orderings_from_item_rows(coded, sizes, rows$users, rows$origin, request)
}

orderings_from_packed_column <- function(rows, sep, request) {
  call <- request$call
  if (length(rows$lists) > 1) {
    cli::cli_abort(c(
      "With {.arg sep}, one column holds the list, but there are {.val {names(rows$lists)}}.",
      i = "Name it in {.arg columns}."
    ), call = call)
  }
  check_id_type(rows$lists[[1]], "Item ids", call)
  cells <- drop_labels(distinct_values(id_text(rows$lists[[1]])), is.na)
  text <- tidy_ids(cells$labels, "Item ids", call)
  # Some tools export a list as ["tea","jam"].
  is_array <- grepl('^\\[(".*"|[0-9, ]*)\\]$', text)
  text[is_array] <- gsub('^\\["?|"?\\]$|"(, ?)"', "\\1", text[is_array])
  parts <- split_cells(text, sep)[cells$code]
  if (all(lengths(parts) <= 1)) check_not_packed(unlist(parts), names(rows$lists), call)
  coded <- encode_ids(as.character(unlist(parts)), "Item ids", call)
  orderings_from_item_rows(coded, lengths(parts), rows$users, rows$origin, request)
}
