# Where a delimited file is damaged. fread() counts rows, and messages must give lines.

# For each row, the further filled lines that its quoted fields take.
count_line_breaks <- function(cells) {
  n_breaks <- integer(length(cells[[1]]))
  for (text in Filter(is.character, cells)) {
    rows <- grep("[\r\n]", text, perl = TRUE, useBytes = TRUE)
    breaks <- gregexpr("[\r\n][\r\n ]*", text[rows], useBytes = TRUE)
    n_breaks[rows] <- n_breaks[rows] + lengths(breaks)
  }
  n_breaks
}

read_raw_lines <- function(source, n = -1) {
  connection <- withr::local_connection(file(source$path, "rb"))
  readLines(connection, n, warn = FALSE, skipNul = TRUE)
}

# The line on which each row starts, or NA past the end of the file.
record_lines <- function(source, rows) {
  before <- if (max(rows) > 1) count_line_breaks(parse_body(source, nrows = max(rows) - 1)$cells)
  starts <- 1 + cumsum(1 + c(count_line_breaks(as.list(source$fields)), before))[rows]
  among <- function(n) {
    filled <- grep("[^ ]", read_raw_lines(source, n), perl = TRUE, useBytes = TRUE)
    filled[filled >= source$line][starts]
  }
  lines <- among(source$line + 2 * max(starts))
  if (anyNA(lines)) among(-1) else lines
}

# fread() skips an empty line, but may stop at one of spaces or of too few separators. This gives a
# copy in which those are empty. If there are none, the file is damaged.
without_blank_lines <- function(source) {
  lines <- read_raw_lines(source)
  blank <- grep(sprintf("^[%s \t]+$", source$separator), lines, perl = TRUE, useBytes = TRUE)
  n_fields <- 1 + nchar(gsub(sprintf("[^%s]", source$separator), "", lines[blank]))
  blank <- blank[n_fields != length(source$fields)]
  if (length(blank) == 0) {
    stop_damaged(source)
  }
  source$path <- tempfile(tmpdir = source$scratch)
  writeLines(replace(lines, blank, ""), source$path, useBytes = TRUE)
  source
}

# The line of the first row with a quote out of place, or else of the first that fread() left out.
damaged_line <- function(source) {
  parsed <- parse_body(source)
  if (!parsed$has_header) {
    return(record_lines(source, 1))
  }
  line_of <- function(is_damaged) {
    rows <- vapply(Filter(is.character, parsed$cells), function(x) match(TRUE, is_damaged(x)), 0L)
    if (all(is.na(rows))) NA else record_lines(source, min(rows, na.rm = TRUE))
  }
  line <- line_of(function(text) has_stray_quote(text, source))
  if (is.na(line)) line <- record_lines(source, nrow(parsed$cells) + 1)
  if (is.na(line)) line <- line_of(function(text) grepl('(?<!")"(?!")', text, perl = TRUE))
  line
}

stop_damaged <- function(source) {
  line <- damaged_line(source)
  text <- if (is.na(line)) "" else read_raw_lines(source, line)[line]
  n_fields <- length(split_fields(text, source))
  n_columns <- length(source$fields)
  has_open_quote <- source$quote && nchar(gsub('[^"]', "", text, useBytes = TRUE)) %% 2 == 1
  quoting <- "Put a value that holds a quote or the separator in quotes, and double its own quotes."
  if (is.na(line) || has_open_quote || n_fields == n_columns) {
    stop_file(
      source, if (!is.na(line)) line,
      "has a quote that never closes, or text after a closing quote.",
      c(quoting, "If quotes are ordinary text in this file, use {.code quote = FALSE}.")
    )
  }
  stop_file(source, line, "has {n_fields} field{?s}, but the header has {n_columns}.", c(
    "Complete or remove the line. If it is the last, the file may be cut off.",
    if (n_fields > n_columns) quoting,
    if (source$line > 1) "If line {source$line} is a list and not the header, give {.arg sep}."
  ))
}

# A cut inside the last field leaves a whole row. The stump of a timestamp still shows: its pattern
# of digits is only the start of the one that the rows before it share.
check_last_time <- function(source, n_rows, origin, n_bytes = 2^12) {
  if (source$is_workbook || !ends_inside_line(source)) {
    return()
  }
  text <- readBin(read_bytes(source, n_bytes, file.size(source$path) - n_bytes), "character")
  lines <- utils::tail(strsplit(text, "[\r\n]+", useBytes = TRUE)[[1]][-1], min(n_rows, 20))
  shapes <- gsub("[0-9]", "0", sub(".*[,;|\t]", "", lines, useBytes = TRUE), useBytes = TRUE)
  last <- utils::tail(shapes, 1)
  usual <- unique(utils::head(shapes, -1))
  is_timestamp <- length(usual) == 1 && nchar(usual, "bytes") >= 8
  if (is_timestamp && usual != last && startsWith(usual, last)) {
    stop_file(
      source, NULL, "seems cut off inside the time in {describe_rows(n_rows, origin)}.",
      "Export it again. If the line is whole, end it with a line break."
    )
  }
}
