# Tables: data frames, delimited files and workbooks behind one interface.
#
# A table has a `header`, a `name` and a `unit` for messages, and `read(columns, typed)`. That
# returns `cells`, a list of those columns, and the `place` of an origin (see input-places.R). A
# file's cells are factors of text, but its column `typed` may hold numbers or times instead.

# `score(rows)` says how much each row of a file, a vector of fields, looks like the header.
open_table <- function(x, score) {
  if (!inherits(x, "file_source")) {
    return(frame_table(x))
  }
  check_na_texts(x$na, x$call)
  if (!x$is_workbook && !is.null(x$sheet)) {
    stop_file(x, NULL, "is not an {.file .xlsx} workbook.", "Leave {.arg sheet} out.")
  }
  table <- if (x$is_workbook) workbook_table(x, score) else delimited_table(x, score)
  header <- tidy_text(table$header)
  table$is_unnamed <- !nzchar(header)
  table$header <- ifelse(nzchar(header), header, paste0("V", seq_along(header)))
  c(table, list(name = encodeString(x$file, quote = "'"), source = x))
}

check_na_texts <- function(na, call) {
  if (!is.character(na) || anyNA(na)) {
    stop_argument(na, "a character vector without missing values", "na", call)
  }
}

# A data frame whose columns are as those of a file.
as_text_frame <- function(x, na, call) {
  check_na_texts(na, call)
  check_plain_columns(x, names(x), call)
  list2DF(lapply(x, function(column) {
    coded <- distinct_values(if (is.list(column)) as.character(column) else column)
    coded$labels <- tidy_ids(id_text(coded$labels), "Cells", call)
    text_column(coded, na)
  }))
}

frame_table <- function(x) {
  column <- function(j) if (is.data.frame(x)) .subset2(x, j) else x[, j]
  read <- function(columns, typed) list(cells = lapply(columns, column), place = identity)
  has_ids <- !is.data.frame(x) || .row_names_info(x) > 0
  c(x_origin, list(header = colnames(x), row_names = if (has_ids) rownames(x), read = read))
}

# The `cells` of the columns and their `origin`. From a file, this leaves out the header where it
# comes again and, unless `keep_empty`, the rows that are empty in every column.
read_columns <- function(table, columns, typed = NULL, keep_empty = FALSE) {
  read <- table$read(unname(columns), typed)
  rows <- list(
    cells = stats::setNames(read$cells, names(columns)),
    origin = c(table[c("name", "unit")], read["place"])
  )
  if (is.null(table$source)) {
    return(rows)
  }
  # Under the header 1,2,3 the same row is a list.
  is_numbered <- all(grepl("^[0-9]+$", table$header[columns]))
  skipped <- if (!is_numbered) rows_where(rows$cells, lapply(table$header[columns], name_test))
  empty <- if (!keep_empty) rows_where(rows$cells, list(is_missing_id))
  if (length(empty) > 0 && !all(seq_along(table$header) %in% columns)) {
    empty <- rows_where(table$read(seq_along(table$header), typed)$cells, list(is_missing_id))
  }
  if (length(skipped) > 0) {
    cli::cli_inform("Left out {count_of(length(skipped), 'row')} with the header again.")
  }
  drop_rows(rows, c(skipped, empty))
}

# Exports that were pasted together may spell a name in another case. A and a are often two things.
name_test <- function(name) {
  lower <- tolower(name)
  capital <- paste0(toupper(substr(name, 1, 1)), substring(lower, 2))
  spellings <- c(name, if (nchar(name) > 2) c(lower, capital, toupper(name)))
  function(text) data.table::chmatch(text, spellings, 0L) > 0
}

# The rows of a file in which each column's text passes its test. Tests are recycled.
rows_where <- function(cells, tests) {
  tests <- rep_len(tests, length(cells))
  rows <- NULL
  for (j in seq_along(cells)) {
    column <- if (is.null(rows)) cells[[j]] else cells[[j]][rows]
    passes <- if (is.factor(column)) tests[[j]](levels(column)) else tests[[j]]("") && anyNA(column)
    if (!any(passes)) {
      return(integer())
    }
    found <- which(if (is.factor(column)) passes[column] else is.na(column))
    rows <- if (is.null(rows)) found else rows[found]
  }
  rows
}

drop_rows <- function(rows, dropped) {
  if (length(dropped) == 0) {
    return(rows)
  }
  kept <- seq_along(rows$cells[[1]])[-dropped]
  place <- rows$origin$place
  rows$cells <- lapply(rows$cells, function(column) column[kept])
  rows$origin$place <- function(at) place(kept[at])
  rows
}

# A file's column as a factor, so that each distinct text is examined only once. A missing value has
# the level "". Only a bare NA is missing, and the parser has seen to that.
text_column <- function(coded, na) {
  text <- coded$labels
  text[is.na(text)] <- ""
  text <- tidy_text(text)
  text[text %in% setdiff(na, "NA")] <- ""
  structure(coded$code, levels = text, class = "factor")
}

check_plain_columns <- function(cells, names, call) {
  nested <- match(FALSE, vapply(cells, function(column) NCOL(column) == 1, NA))
  if (!is.na(nested)) {
    cli::cli_abort("Column {.val {names[nested]}} must have one value per row.", call = call)
  }
}
