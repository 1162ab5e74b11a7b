# Orderings from a table with one comparison per row: a pair and its winner, or a set of items with
# the best and the worst of them. Each orders only the items that it shows.

comparison_formats <- c("pairs", "best_worst")

is_comparison <- function(format) {
  rlang::is_string(format, comparison_formats)
}

convert_pairs <- function(x, request, format, columns = NULL, winner = NULL, user = NULL,
                          task = NULL, drop_missing = FALSE) {
  call <- request$call
  named <- list(columns = columns, winner = winner, user = user, task = task)
  rows <- read_comparisons(x, named, find_pair_columns, request)
  rows <- complete_comparisons(rows, c("columns", "winner", "user", "task"), drop_missing, call)
  shown <- shown_items(rows, request)
  side <- if (is.null(winner)) rep.int(1L, ncol(shown$code)) else winning_sides(rows, shown, call)
  rank <- rbind(side == 2L, side == 1L)
  orderings_from_comparisons(shown, rank, side == 0L, rows, request)
}

convert_best_worst <- function(x, request, format, columns = NULL, best = NULL, worst = NULL,
                               user = NULL, task = NULL, drop_missing = FALSE) {
  call <- request$call
  if (length(columns) < 2 || (is.null(best) && is.null(worst))) {
    cli::cli_abort(c(
      '{.code format = "best_worst"} needs {.arg columns}, and {.arg best} or {.arg worst}.',
      i = "Name the two or more columns that hold the items shown, and those of the choices."
    ), call = call)
  }
  named <- list(columns = columns, best = best, worst = worst, user = user, task = task)
  rows <- read_comparisons(x, named, function(table, found, call) found, request)
  rows <- complete_comparisons(rows, c("user", "task"), drop_missing, call)
  shown <- shown_items(rows, request)
  chosen <- best_and_worst(rows, shown, call)
  rank <- array(0, dim(shown$code))
  for (choice in names(chosen)) {
    answered <- which(!is.na(chosen[[choice]]))
    rank[cbind(chosen[[choice]][answered], answered)] <- if (choice == "best") -1 else 1
  }
  orderings_from_comparisons(shown, rank, NULL, rows, request)
}

# As read_columns(), with the `header` of each, and the `numbers` and `ids` of the rows.
# `find_columns(table, found, call)` completes the positions of the columns that are `named`.
read_comparisons <- function(x, named, find_columns, request) {
  call <- request$call
  if (identical(request$unranked, "below")) {
    cli::cli_abort(c(
      "A comparison says nothing of the items that it does not show.",
      i = "Leave {.arg unranked} out."
    ), call = call)
  }
  check_task_has_user(named$task, named$user, call)
  wanted <- rlang::exec(column_names, !!!named, weights = weights_name(request), call = call)
  if (is.matrix(x)) colnames(x) <- colnames(x, do.NULL = FALSE, prefix = "V")
  table <- open_table(x, header_score(is_named_in(wanted), length(wanted)))
  found <- find_columns(table, locate_columns(wanted, table$header, table, call), call)
  check_distinct_columns(found, call)
  rows <- without_survey_header(read_columns(table, found), table$header[found])
  rows$header <- stats::setNames(table$header[found], names(found))
  check_plain_columns(rows$cells, rows$header, call)
  n_rows <- length(rows$cells[[1]])
  check_input_size(as.double(n_rows) * sum(names(found) == "columns"), "entries", call)
  rows$is_file <- !is.null(table$source)
  rows$is_chosen <- !is.null(named$columns)
  rows$numbers <- seq_len(n_rows)
  rows$ids <- if (is.null(named$user)) table_row_ids(table, n_rows, call)
  rows
}

find_pair_columns <- function(table, found, call) {
  others <- setdiff(seq_along(table$header), c(found, which(table$is_unnamed %||% FALSE)))
  if (!"columns" %in% names(found)) {
    others <- others[order(matches_name(table$header[others], "^los(er|s|t)( |$)"))]
    found <- c(found, stats::setNames(others, rep("columns", length(others))))
  } else if (!"winner" %in% names(found)) {
    report_unused_winner(table$header[others])
  }
  if (sum(names(found) == "columns") != 2) {
    cli::cli_abort(c(
      "A pair has two sides, but {.val {table$header[found[names(found) == 'columns']]}} would make
       {sum(names(found) == 'columns')}.",
      i = "Name the two in {.arg columns}. Unless the first always won, name the column of the
           results in {.arg winner}."
    ), call = call)
  }
  found
}

report_unused_winner <- function(names) {
  names <- names[matches_name(names, "^(winner|result|outcome|choice|chosen|preferred)$")]
  if (length(names) > 0) {
    cli::cli_inform(
      "Took the first side of each pair as its winner. If column {.val {names[1]}} says who won,
       name it in {.arg winner}."
    )
  }
}

# The rows that have a value in each column of the `needed` arguments.
complete_comparisons <- function(rows, needed, drop_missing, call) {
  check_flag(drop_missing, call = call)
  is_needed <- names(rows$cells) %in% needed
  absent <- lapply(rows$cells[is_needed], function(cells) missing_codes(encode_cells(cells, call)))
  absent <- Filter(length, stats::setNames(absent, rows$header[is_needed]))
  if (length(absent) == 0) {
    return(rows)
  }
  names(absent) <- paste("value of", encodeString(names(absent), quote = '"'))
  if (!drop_missing) {
    stop_missing(absent, missing_advice(absent, rows$is_file), rows$origin, call)
  }
  dropped <- report_missing(absent)
  rows$n_read <- length(rows$numbers)
  rows$numbers <- rows$numbers[-dropped]
  drop_rows(rows, dropped)
}

# The `labels` of the items, and their `code`: a column per comparison, with NA for no item.
shown_items <- function(rows, request) {
  cells <- rows$cells[names(rows$cells) == "columns"]
  coded <- encode_columns(if (rows$is_file) without_decimals(cells) else cells, request$call)
  n_shown <- length(cells)
  if (n_shown > 2) {
    # Padding follows two items or more, so a 0 before that is an item.
    is_early <- seq_along(coded$labels) %in% matrix(coded$code, n_shown)[1:2, ]
    coded <- drop_labels(coded, function(ids) is_missing_id(ids) | (is_padding(ids) & !is_early))
  }
  check_item_cells(coded, request, function(entry) (entry - 1) %/% n_shown + 1, rows$origin)
  names <- rows$header[names(rows$header) == "columns"]
  if (!rows$is_chosen) check_has_header(names, names %in% coded$labels, rows, request$call)
  list(code = matrix(coded$code, n_shown), labels = coded$labels, names = unname(names))
}

# `rank` has the shape of the items' codes.
orderings_from_comparisons <- function(shown, rank, draw, rows, request) {
  filled <- which(!is.na(shown$code))
  sorted <- cpp_sort_into_rows(
    (filled - 1L) %/% nrow(rank) + 1L, shown$code[filled], as.double(rank[filled]), ncol(rank),
    length(shown$labels)
  )
  if (!is.null(sorted$repeated)) {
    cli::cli_abort(c(
      "{describe_place(sorted$repeated$row, rows$origin)} compares
       {.val {id_text(shown$labels[sorted$repeated$item])}} with itself.",
      i = "Correct the row, or remove it."
    ), call = request$call)
  }
  lists <- new_orderings(
    sorted$item, sorted$start, shown$labels,
    tied = sorted$tied, users = rows$ids[rows$numbers], draw = draw
  )
  request$unranked <- "unknown"
  if (is.numeric(request$weights) && identical(length(request$weights), rows$n_read)) {
    request$weights <- request$weights[rows$numbers]
  }
  orderings_of_users(lists, rows, request)
}
