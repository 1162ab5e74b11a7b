# Orderings from dense and sparse matrices, which have one row per user.

convert_matrix <- function(x, request, format = if (inherits(x, "top_ordering")) "orderings") {
  call <- request$call
  if (is.null(format)) {
    cli::cli_abort(c(
      "A matrix needs {.arg format}, because it can be read in two ways.",
      i = '{.code format = "orderings"}: each row lists items, best first.',
      i = '{.code format = "ranks"}: each column is an item, and holds its ranks.'
    ), call = call)
  }
  check_choice(format, c("orderings", "ranks"), call = call)
  x <- unclass(if (isS4(x)) as.matrix(x) else x)
  check_input_size(length(x), "entries", call)
  data <- if (format == "ranks") {
    orderings_from_rank_matrix(x, colnames(x), request)
  } else {
    orderings_from_item_matrix(x, call)
  }
  apply_request(data, request)
}

matrix_users <- function(x, call) {
  row_ids(rownames(x), nrow(x), "The row names of `x`", call)
}

orderings_from_item_matrix <- function(x, call) {
  ids <- as.vector(t(x))
  check_id_type(ids, "The items in `x`", call)
  is_padding <- is_missing_id(ids) | ids == 0
  orderings_from_padded(ids, rep.int(ncol(x), nrow(x)), is_padding, matrix_users(x, call), call)
}

orderings_from_rank_matrix <- function(x, labels, request) {
  call <- request$call
  if (!is.numeric(x) && !all(is.na(x))) {
    cli::cli_abort(c(
      "Ranks must be numbers, but {.arg x} is of type {.cls {typeof(x)}}.",
      i = 'If its cells are items, use {.code format = "orderings"}.'
    ), call = call)
  }
  cells <- which(x != 0, arr.ind = TRUE, useNames = FALSE)
  rank <- x[cells]
  bad <- which(rank < 0 | is.infinite(rank))
  if (length(bad) > 0) {
    bad <- bad[which.min(cells[bad, 1])]
    cli::cli_abort(c(
      "Row {cells[bad, 1]} of {.arg x} has the rank {rank[bad]} in column {cells[bad, 2]}.",
      i = "Ranks are positive. Mark an unranked item with 0 or {.code NA}."
    ), call = call)
  }
  items <- column_items(labels, ncol(x), request)
  users <- matrix_users(x, call)
  orderings_from_ranks(cells[, 1], items$code[cells[, 2]], rank, users, items$labels, call)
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

convert_sparse <- function(x, request) {
  call <- request$call
  users <- matrix_users(x, call)
  items <- column_items(colnames(x), ncol(x), request)
  # This writes out what is stored implicitly: a mirrored half, a unit diagonal, repeated triplets.
  cells <- Matrix::mat2triplet(methods::as(methods::as(x, "CsparseMatrix"), "generalMatrix"))
  if (anyNA(cells$x)) {
    cli::cli_abort(c(
      "Row {min(cells$i[is.na(cells$x)])} of {.arg x} has a missing value.",
      i = "Set it to 0 if the user lacks the item, and to 1 otherwise."
    ), call = call)
  }
  held <- if (is.null(cells$x)) seq_along(cells$i) else which(cells$x != 0)
  check_input_size(length(held), "entries", call)
  item <- items$code[cells$j[held]]
  one_tie <- numeric(length(held))
  data <- orderings_from_ranks(cells$i[held], item, one_tie, users, items$labels, call)
  apply_request(data, request)
}
