# A sheet of an .xlsx workbook as a table. readxl is the parser.

# readxl holds a whole sheet in memory, at over ten times the size of its XML.
max_workbook_bytes <- 5e8

# It also makes every cell from A1 to the last row and column in use, at eight bytes each.
max_sheet_cells <- 1e8

workbook_table <- function(source, score) {
  sheets <- sheet_names(source)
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

sheet_names <- function(source, max_bytes = max_workbook_bytes) {
  stop_broken <- function(error) stop_file(source, NULL, "is not a whole {.file .xlsx} workbook.")
  parts <- tryCatch(utils::unzip(source$path, list = TRUE), error = stop_broken)
  n_bytes <- sum(parts$Length)
  if (n_bytes > max_bytes) {
    stop_file(
      source, NULL,
      "unpacks to {format_count(n_bytes)} bytes; the limit is {format_count(max_bytes)}.",
      "Save the sheet as a CSV file."
    )
  }
  for (i in grep("worksheets/[^/]*xml$", parts$Name)) {
    check_used_range(tryCatch(read_part(source$path, parts[i, ]), error = stop_broken), source)
  }
  tryCatch(readxl::excel_sheets(source$path), error = stop_broken)
}

read_part <- function(path, part) {
  connection <- withr::local_connection(unz(path, part$Name, "rb"))
  readChar(connection, part$Length, useBytes = TRUE)
}

# A stray cell far from the table costs the file a few bytes, and could take all of the memory.
check_used_range <- function(xml, source) {
  find_in_filled_cells <- function(before, wanted, after) {
    pattern <- sprintf('c r="%s\\K%s(?=%s"[^>]*(?<!/)>)', before, wanted, after)
    unique(regmatches(xml, gregexpr(pattern, xml, perl = TRUE, useBytes = TRUE))[[1]])
  }
  # Up to column Z, even the longest sheet is within the limit.
  columns <- find_in_filled_cells("", "[A-Z]{2,3}", "[0-9]+")
  if (length(columns) == 0) {
    return(invisible())
  }
  numbers <- vapply(columns, column_number, 0)
  n_rows <- max(as.double(find_in_filled_cells("[A-Z]+", "[0-9]+", "")))
  if (n_rows * max(numbers) > max_sheet_cells) {
    stop_file(
      source, NULL, paste(
        "has cells as far as column {columns[which.max(numbers)]} and row {format_count(n_rows)};",
        "the limit is {format_count(max_sheet_cells)} rows times columns."
      ),
      "Delete any stray cell there, or save the table as a CSV file."
    )
  }
}

column_number <- function(name) {
  sum(rev(match(strsplit(name, "")[[1]], LETTERS)) * 26^(seq_len(nchar(name)) - 1))
}

# NULL for an empty sheet.
sheet_table <- function(sheet, source, score) {
  read_range <- function(from, to, ...) {
    readxl::read_xlsx(
      source$path, sheet, readxl::cell_limits(from, to), ...,
      col_names = FALSE, na = c("", source$na), progress = FALSE, .name_repair = "minimal"
    )
  }
  # From the first cell, so that rows and columns keep their numbers.
  cells <- read_range(c(1, 1), c(NA, NA), col_types = "text")
  if (nrow(cells) == 0) {
    return(NULL)
  }
  n_rows <- nrow(cells)
  numbers <- seq(Position(function(column) !all(is.na(column)), cells, nomatch = 1), length(cells))
  top <- do.call(cbind, lapply(cells[numbers], utils::head, max_title_rows))
  header <- find_header(split(replace(top, is.na(top), ""), row(top)), score)
  read_column <- function(j, is_typed) {
    column <- text_column(distinct_values(cells[[j]][-seq_len(header$row)]), source$na)
    if (!is_typed || !are_serial_dates(levels(column))) {
      return(column)
    }
    typed <- read_range(c(header$row + 1, j), c(n_rows, j), guess_max = n_rows)[[1]]
    if (inherits(typed, "POSIXct")) dates_or_times(typed) else column
  }
  read <- function(columns, typed) {
    is_typed <- columns %in% typed & !columns %in% columns[duplicated(columns)]
    below <- Map(read_column, numbers[columns], is_typed)
    list(cells = below, place = function(rows) rows + header$row)
  }
  list(header = header$fields, score = header$score, unit = "row", read = read)
}

# A workbook stores a date as its days since 1900, and only the cell's format tells it from a
# number. Small numbers are ranks or durations.
are_serial_dates <- function(text) {
  days <- read_numbers(utils::head(text[nzchar(text)], 20), number_marks$point)
  length(days) > 0 && isTRUE(all(days > 366))
}

dates_or_times <- function(time) {
  if (all(as.double(time) %% seconds_per_day == 0, na.rm = TRUE)) as.Date(time) else time
}
