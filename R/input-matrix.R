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

# A spreadsheet of ballots: a matrix, perhaps beside a column of ids.
convert_wide_table <- function(x, request, format = NULL, user = NULL) {
  call <- request$call
  x <- as.data.frame(x)
  ids <- NULL
  if (!is.null(check_string(user, allow_null = TRUE, call = call))) {
    column <- locate_columns(c(user = user), names(x), list(name = "`x`", unit = "user"), call)
    ids <- row_ids(x[[column]], nrow(x), "User ids", call)
    x[[column]] <- NULL
  }
  if (identical(format, "ranks")) check_rank_columns(x, call)
  # as.matrix() would pad numbers with spaces if another column is text.
  if (!all(vapply(x, function(cells) is.numeric(cells) || all(is.na(cells)), NA))) {
    x[] <- lapply(x, id_text)
  }
  cells <- as.matrix(x)
  if (!is.null(ids)) rownames(cells) <- NULL
  data <- convert_matrix(cells, replace(request, "weights", list(NULL)), format)
  apply_request(update_orderings(data, users = ids %||% data$users), request)
}

check_rank_columns <- function(x, call) {
  is_other <- vapply(x, function(cells) {
    !all(is.na(cells)) && (!is.numeric(cells) || max(cells, na.rm = TRUE) > length(x))
  }, NA)
  if (any(is_other)) {
    cli::cli_abort(c(
      "Column {.val {names(x)[is_other][1]}} does not hold ranks from 1 to {length(x)}.",
      i = "If it holds ids, name it in {.arg user}. Otherwise leave it out."
    ), call = call)
  }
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
