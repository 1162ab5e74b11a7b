# Orderings from dense and sparse matrices, which have one row per user.

# `others` are the further formats that the data could have.
check_format <- function(format, call, others = NULL) {
  if (is.null(format)) {
    cli::cli_abort(c(
      "A matrix or a table with a row per user needs {.arg format}: it can be read in two ways.",
      i = '{.code format = "orderings"}: each row lists items, best first.',
      i = '{.code format = "ranks"}: each column is an item, and holds its ranks.',
      i = if (!is.null(others)) "For comparisons, there are also {.val {others}}."
    ), call = call)
  }
  check_choice(format, c("orderings", "ranks", others), call = call)
}

# A matrix whose columns have names is a table, and does not come here.
convert_matrix <- function(x, request, format = NULL) {
  call <- request$call
  check_format(format, call)
  check_input_size(length(x), "entries", call)
  users <- matrix_users(x, call)
  data <- if (format == "orderings") {
    coded <- encode_ids(t(if (is_integer64(x)) x else unclass(x)), "Item ids", call)
    orderings_from_item_rows(coded, rep.int(ncol(x), nrow(x)), users, x_origin, request)
  } else {
    if (!is.numeric(x) && !all(is.na(x))) {
      cli::cli_abort(c(
        "Ranks must be numbers, but {.arg x} is of type {.cls {typeof(x)}}.",
        i = 'If its cells are items, use {.code format = "orderings"}.'
      ), call = call)
    }
    cells <- ranked_cells(matrix_cells(x), ncol(x), x_origin, call)
    orderings_from_cells(cells, column_items(colnames(x), ncol(x), request), users, call)
  }
  apply_request(data, request)
}

matrix_users <- function(x, call) {
  row_ids(rownames(x), nrow(x), "The row names of `x`", call)
}

# The cells of a matrix or a table that hold items, coded and row after row.
orderings_from_item_rows <- function(coded, sizes, users, origin, request) {
  coded <- drop_labels(coded, is_padding)
  check_item_cells(coded, request, row_finder(sizes), origin)
  orderings_from_padded(coded, sizes, users, origin, request$call)
}

convert_sparse <- function(x, request) {
  call <- request$call
  users <- matrix_users(x, call)
  items <- column_items(colnames(x), ncol(x), request)
  # This writes out what is stored implicitly: a mirrored half, a unit diagonal, repeated triplets.
  cells <- Matrix::mat2triplet(methods::as(methods::as(x, "CsparseMatrix"), "generalMatrix"))
  bad <- which(is.na(cells$x) | cells$x < 0)
  if (length(bad) > 0) {
    bad <- bad[which.min(cells$i[bad])]
    cli::cli_abort(c(
      "Row {cells$i[bad]} of {.arg x} has a {if (is.na(cells$x[bad])) 'missing' else 'negative'}
       value.",
      i = "A cell says whether the user has the item. Set it to 0 if not, and to 1 if so."
    ), call = call)
  }
  held <- if (is.null(cells$x)) seq_along(cells$i) else which(cells$x != 0)
  check_input_size(length(held), "entries", call)
  one_tie <- list(row = cells$i[held], column = cells$j[held], rank = numeric(length(held)))
  apply_request(orderings_from_cells(one_tie, items, users, call), request)
}
