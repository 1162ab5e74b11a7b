# A sheet of an .xlsx workbook as a table. readxl is the parser.

workbook_table <- function(source, score) {
  sheets <- tryCatch(readxl::excel_sheets(source$path), error = function(error) {
    stop_file(source, NULL, "is not a whole {.file .xlsx} workbook.")
  })
  if (!is.null(source$sheet)) {
    sheets <- check_choice(source$sheet, sheets, arg = "sheet", call = source$call)
  }
  tables <- lapply(sheets, sheet_table, source = source, score = score)
  scores <- vapply(tables, function(table) table$score %||% -1, double(1))
  best <- which(scores >= 0 & (scores > 0 | all(scores <= 0)))
  if (length(best) == 0) {
    stop_file(source, NULL, "is empty.")
  }
  if (length(best) > 1) {
    stop_file(
      source, NULL, "has a table in each of the sheets {.val {sheets[best]}}.",
      "Name one in {.arg sheet}."
    )
  }
  tables[[best]]
}

# NULL for an empty sheet.
sheet_table <- function(sheet, source, score) {
  # Without a range, readxl drops the leading empty rows, which messages must count.
  cells <- readxl::read_xlsx(
    source$path, sheet, readxl::cell_rows(c(1, NA)),
    col_names = FALSE, col_types = "text", na = c("", source$na), progress = FALSE,
    .name_repair = "minimal"
  )
  if (nrow(cells) == 0) {
    return(NULL)
  }
  top <- do.call(cbind, lapply(cells, utils::head, max_title_rows))
  header <- find_header(split(replace(top, is.na(top), ""), row(top)), score)
  read <- function(columns, typed) {
    below <- lapply(columns, function(j) distinct_values(cells[[j]][-seq_len(header$row)]))
    list(cells = lapply(below, text_column, source$na), place = function(rows) rows + header$row)
  }
  list(header = header$fields, score = header$score, unit = "row", read = read)
}
