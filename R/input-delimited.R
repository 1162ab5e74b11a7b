# Delimited text: finding the header, checking the rows, and reading chosen columns.

# Describes the table in the UTF-8 file at `path`, which the user knows as `file`. The result's
# `columns` are the positions of those `wanted`, and its `origin` is as in input-log.R.
open_table <- function(path, file, wanted, quote, call) {
  top <- read_text_lines(path, file, call, n_bytes = min(file.size(path), 2^18))
  table <- find_header(utils::head(top$lines, 100), wanted, quote, file, call)
  scan <- cpp_scan_records(
    enc2native(path), table$separator, top$line_end, quote, table$line, length(table$header)
  )
  first_line <- function(records) table$line + records + findInterval(records - 1, scan$wrapped)
  check_scan(scan, first_line(scan$n_records + 1), length(table$header), file, call)
  check_input_size(scan$n_records, "entries", call)

  origin <- list(
    name = encodeString(file, quote = "'"),
    unit = "line",
    place = function(rows) first_line(filled_records(scan)[rows]),
    missing_hint = "If {.code NA} is an id, use {.code na = character()}."
  )
  columns <- locate_columns(wanted, table$header, origin, call)
  c(table, list(
    path = path, file = file, quote = quote, scan = scan, origin = origin, columns = columns
  ))
}

filled_records <- function(scan) {
  records <- seq_len(scan$n_records)
  if (length(scan$blank) == 0) records else records[-scan$blank]
}

# The last field of up to `n` lines at the end of the file.
last_fields <- function(table, n, n_bytes = 2^14) {
  connection <- file(table$path, "rb")
  on.exit(close(connection))
  seek(connection, max(0, file.size(table$path) - n_bytes))
  text <- rawToChar(readBin(connection, "raw", n_bytes))
  lines <- strsplit(text, "[\r\n]+", useBytes = TRUE)[[1]][-1]
  sub(paste0(".*[", table$separator, "]"), "", utils::tail(lines, n), useBytes = TRUE)
}

split_fields <- function(line, separator, quote) {
  # A title may leave a quote open. It is no header then, and scan()'s warning is of no use.
  suppressWarnings(scan(
    text = line, what = "", sep = separator, quote = if (quote) '"' else "", strip.white = TRUE,
    na.strings = character(), quiet = TRUE, encoding = "UTF-8"
  ))
}

find_header <- function(lines, wanted, quote, file, call) {
  ids <- wanted[c("user", "item")]
  widest <- character()
  for (line in seq_along(lines)) {
    for (separator in c(",", ";", "\t", "|")) {
      header <- split_fields(lines[line], separator, quote)
      if (all(loose_name(ids) %in% loose_name(header))) {
        return(list(line = line, separator = separator, header = header))
      }
      if (length(header) > length(widest)) {
        widest <- header
      }
    }
  }
  cli::cli_abort(c(
    "{.file {file}} has no header that names the columns {.val {ids}}.",
    i = if (length(widest) == 0) "The file is empty." else "Its first full row is {.val {widest}}.",
    i = "Name the columns with {.arg user}, {.arg item} and {.arg time}, or add a header. Fields
         must be separated by commas, semicolons, tabs or {.code |}."
  ), call = call)
}

check_scan <- function(scan, line, n_fields, file, call) {
  if (scan$fault == "nul_byte") {
    stop_not_utf8(file, line, call)
  }
  quote_hint <- "If quotes are ordinary text in this file, use {.code quote = FALSE}."
  problem <- switch(scan$fault,
    none = return(),
    field_count = c(
      "has {scan$n_fields_found} field{?s}, but the header has {n_fields}.",
      i = if (scan$n_fields_found < n_fields) {
        "Complete or remove the line. If it is the last, the file may be cut off."
      } else {
        "Put a value that holds the separator in double quotes."
      }
    ),
    open_quote = c(
      "opens a quote that never closes.",
      i = "The file may be cut off.", i = quote_hint
    ),
    stray_quote = c(
      "has text after a closing quote.",
      i = "Double each quote inside a quoted value.", i = quote_hint
    )
  )
  problem[1] <- paste("Line {id_text(line)} of {.file {file}}", problem[1])
  cli::cli_abort(problem, call = call)
}

# The columns that play the given `roles`, without the blank rows.
read_columns <- function(table, roles, text_roles, na, call) {
  columns <- table$columns[roles]
  records <- filled_records(table$scan)
  if (length(records) == 0) {
    return(lapply(columns, function(column) character()))
  }
  selected <- sort(unique(columns))
  complaint <- NULL
  cells <- withCallingHandlers(
    data.table::fread(
      file = table$path, sep = table$separator, quote = if (table$quote) '"' else "",
      skip = table$line - 1, header = TRUE, select = selected,
      colClasses = list(character = unique(unname(table$columns[text_roles]))),
      na.strings = na, integer64 = "double", dec = ".", tz = "UTC", encoding = "UTF-8",
      # The rows are checked already. Filling makes each one a row here, the blank ones too.
      fill = TRUE, blank.lines.skip = FALSE, showProgress = FALSE, data.table = FALSE
    ),
    warning = function(warning) {
      complaint <<- conditionMessage(warning)
      invokeRestart("muffleWarning")
    }
  )
  is_whole <- nrow(cells) >= records[length(records)] && nrow(cells) <= table$scan$n_records
  if (!is.null(complaint) || !is_whole) {
    cli::cli_abort(c(
      "Can't read the {count_of(length(records), 'row')} of {.file {table$file}} reliably.",
      x = if (!is.null(complaint)) "{complaint}",
      i = "Save it as standard CSV, or read it yourself and call {.fn as_orderings}."
    ), call = call)
  }
  lapply(columns, function(column) {
    values <- cells[[match(column, selected)]]
    if (length(values) > length(records)) {
      values <- values[records]
    }
    if (is.character(values)) clean_text(values, table, call) else values
  })
}

# Returns a factor, so that each distinct text is examined only once.
clean_text <- function(values, table, call) {
  coded <- cpp_code_values(values)
  text <- values[coded$first]
  if (!all(validUTF8(text))) {
    stop_not_utf8(table$file, table$origin$place(coded$first[which.min(validUTF8(text))]), call)
  }
  if (table$scan$has_doubled_quotes) {
    # fread() removes the quotes around a field, but leaves those inside it doubled.
    text <- gsub('""', '"', text, fixed = TRUE)
  }
  structure(coded$code, levels = text, class = "factor")
}
