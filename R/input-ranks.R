# Orderings from cells that hold ranks, with a row per user and a column per item.

# The `row`, `column` and `rank` of each cell that is not missing.
matrix_cells <- function(x) {
  rank <- as.double(x)
  filled <- which(!is.na(rank)) - 1L
  list(row = filled %% nrow(x) + 1L, column = filled %/% nrow(x) + 1L, rank = rank[filled + 1L])
}

# Leaves out the cells that mark an item as unranked.
ranked_cells <- function(cells, n_columns, origin, call) {
  cells <- answered_cells(cells)
  bad <- which(cells$rank < 0 | is.infinite(cells$rank))
  if (length(bad) > 0) {
    bad <- bad[which.min(cells$row[bad])]
    cli::cli_abort(c(
      "{describe_place(cells$row[bad], origin)} has the rank {cells$rank[bad]} in column
       {cells$column[bad]}.",
      i = "Ranks are positive. Mark an unranked item with 0 or {.code NA}.",
      i = "For a table of scores, in which larger is better, use {.code decreasing = TRUE}."
    ), call = call)
  }
  is_zero <- cells$rank == 0
  if (any(is_zero) && max(cells$rank) < n_columns) {
    n_zeros <- tabulate(cells$row[is_zero], max(cells$row))
    if (all(n_zeros[cells$row] == 1)) {
      cli::cli_abort(c(
        "Every row of {origin$name} has one rank of 0, which may be padding or the winner.",
        i = "If 0 marks an unranked item, write {.code NA} in its place.",
        i = "If the ranks count from 0, add 1 to them."
      ), call = call)
    }
  }
  drop_cells(cells, is_zero)
}

answered_cells <- function(cells) {
  cells <- drop_cells(cells, is.na(cells$rank))
  is_unanswered <- cells$rank == no_answer
  if (any(is_unanswered)) {
    cli::cli_inform("Read {count_of(sum(is_unanswered), 'cell')} of {no_answer} as no answer.")
  }
  drop_cells(cells, is_unanswered)
}

drop_cells <- function(cells, is_dropped) {
  if (any(is_dropped)) lapply(cells, `[`, !is_dropped) else cells
}

orderings_from_cells <- function(cells, items, users, call) {
  orderings_from_ranks(cells$row, items$code[cells$column], cells$rank, users, items$labels, call)
}

# As encode_ids(), for columns that are items.
column_items <- function(labels, n_columns, request) {
  check_input_size(n_columns, "items", request$call)
  if (is.null(labels)) {
    is_labelled <- !is.null(request$items) && length(request$items) == n_columns
    columns <- seq_len(n_columns)
    return(list(code = columns, labels = if (is_labelled) request$items else columns))
  }
  what <- "The item names of `x`"
  encode_ids(check_distinct_ids(labels, what, request$call), what, request$call)
}

orderings_from_rank_columns <- function(rows, last, decreasing, request) {
  call <- request$call
  names <- names(rows$lists)
  is_last <- lapply(rows$lists, marks_last, last)
  ranks <- do.call(cbind, unname(Map(function(column, name, is_last) {
    replace(column_numbers(column, name, rows$origin, call, read_places), is_last, NA)
  }, rows$lists, names, is_last)))
  check_rank_cells(ranks, rows, call)
  if (!rows$is_chosen) {
    check_has_header(names, names %in% seq(0, length(names)), rows, call)
    check_no_stray(names[stray_rank_columns(ranks, names, decreasing)], "ranks", rows, call)
  }
  cells <- matrix_cells(ranks)
  if (decreasing) {
    cells <- answered_cells(cells)
    cells$rank <- -cells$rank
  } else {
    cells <- ranked_cells(cells, length(names), rows$origin, call)
  }
  if (!is.null(last)) {
    row <- unlist(is_last, use.names = FALSE)
    column <- rep(seq_along(names), lengths(is_last))
    cells <- Map(c, cells, list(row, column, rep(Inf, length(row))))
  }
  orderings_from_cells(cells, column_items(rows$labels, length(names), request), rows$users, call)
}

check_rank_cells <- function(ranks, rows, call) {
  is_unread <- is.nan(ranks)
  if (!any(is_unread)) {
    return()
  }
  has_ranks <- colSums(!is.na(ranks)) > 0
  if (!rows$is_chosen && any(has_ranks)) {
    check_no_stray(names(rows$lists)[!has_ranks & colSums(is_unread) > 0], "ranks", rows, call)
  }
  row <- which.max(rowSums(is_unread) > 0)
  column <- which.max(is_unread[row, ])
  value <- id_text(rows$lists[[column]][row])
  cli::cli_abort(c(
    "{describe_place(row, rows$origin)} has {.val {value}} in column
     {.val {names(rows$lists)[column]}}, which is not a rank.",
    i = if (any(has_ranks)) last_advice else 'For items, use {.code format = "orderings"}.',
    i = if (is_ballot_mark(value)) ballots_advice,
    i = if (rows$is_file) "If it means that the item is unranked, name it in {.arg na}.",
    i = if (!rows$is_chosen) columns_advice
  ), call = call)
}
