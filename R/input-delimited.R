# Delimited text as a table. fread() is the parser, and whatever it complains of is an error.

# The header is sought in these first rows and bytes.
max_title_rows <- 100
top_bytes <- 2^18

# The last is in no file, and stands for a table of one column.
field_separators <- c(",", ";", "\t", "|", "\037")

delimited_table <- function(source, score) {
  lines <- read_text_lines(source, top_bytes)
  filled <- which(nzchar(trim_space(utils::head(lines, max_title_rows))))
  if (length(filled) == 0) {
    stop_file(source, NULL, "is empty.")
  }
  headers <- lapply(field_separators, header_with, source, lines, filled, score)
  headers <- headers[lengths(headers) > 0]
  field <- function(name) vapply(headers, function(header) as.double(header[[name]]), double(1))
  header <- headers[[order(-field("score"), -field("divides"), field("row"), -field("width"))[1]]]
  source[c("separator", "fields", "line")] <- list(header$sep, header$fields, filled[header$row])
  list(
    header = header$fields, unit = "line",
    read = function(columns, typed) read_delimited(source, columns, typed)
  )
}

# The header if `separator` is the file's, and whether that `divides` it and most lines below it. A
# single column comes after a separator that does, and before one that does not.
header_with <- function(separator, source, lines, filled, score) {
  has_separator <- grepl(separator, lines[filled], fixed = TRUE)
  is_one_column <- separator == "\037"
  if (!any(has_separator) && !is_one_column) {
    return(NULL)
  }
  source$separator <- separator
  # A line with an odd number of quotes may go on in the next ones.
  n_lines <- ifelse(nchar(gsub('[^"]', "", lines[filled])) %% 2 == 1, max_title_rows, 1)
  last <- pmin(filled + n_lines - 1, length(lines))
  header <- find_header(Map(function(i, j) split_fields(lines[i:j], source), filled, last), score)
  is_in_lists <- identical(separator, trimws(source$list_separator)) && header$row > 1
  divides <- length(header$fields) > 1 && mean(has_separator[header$row:length(filled)]) > 0.5
  c(header, list(
    sep = separator, width = length(header$fields),
    divides = if (is_one_column) 0.5 else divides && !is_in_lists
  ))
}

# The first row of `lines`. No value of a table comes from here: fread() must confirm the header.
split_fields <- function(lines, source) {
  # A title may leave a quote open. It is no header then, and scan()'s warning is of no use.
  suppressWarnings(scan(
    text = lines, what = "", sep = source$separator, quote = if (source$quote) '"' else "",
    nlines = 1, strip.white = TRUE, na.strings = character(), quiet = TRUE, encoding = "UTF-8"
  ))
}

# The `cells` below the header, and whether fread() read them without a complaint. It takes a later
# line for the header if the first row has another number of fields, so `has_header` checks it.
parse_body <- function(source, skipped = NULL, ...) {
  is_clean <- TRUE
  cells <- withCallingHandlers(
    tryCatch(
      data.table::fread(
        file = source$path, sep = source$separator, quote = if (source$quote) '"' else "",
        skip = source$line - 1, header = TRUE, drop = skipped, blank.lines.skip = TRUE,
        na.strings = intersect(source$na, "NA"), dec = ".", tz = "UTC", integer64 = "double",
        logical01 = FALSE, encoding = "UTF-8", showProgress = FALSE, data.table = FALSE, ...
      ),
      error = function(error) if (grepl("quote", conditionMessage(error))) NULL else stop(error)
    ),
    warning = function(warning) {
      is_clean <<- FALSE
      invokeRestart("muffleWarning")
    }
  )
  bare <- function(names) gsub('["[:space:]]', "", names, useBytes = TRUE)
  fields <- bare(source$fields[!seq_along(source$fields) %in% skipped])
  has_header <- length(cells) == length(fields) &&
    all(bare(names(cells)) == fields | fields %in% c("", "NA"))
  list(cells = cells, is_clean = is_clean, has_header = has_header)
}

# fread() removes the quotes around a field, but leaves those inside it doubled.
undouble_quotes <- function(text, source) {
  quoted <- which(source$quote & grepl('"', text, fixed = TRUE, useBytes = TRUE))
  replace(text, quoted, gsub('""', '"', text[quoted], fixed = TRUE))
}

# What is left of a quote that never closes, or that a backslash is meant to escape.
has_stray_quote <- function(text, source) {
  source$quote & grepl('(^|\\\\)"(?!")', text, perl = TRUE, useBytes = TRUE)
}

read_delimited <- function(source, columns, typed) {
  # A quote that is left open in the last column takes the rest of the file, without a complaint.
  kept <- sort(unique(c(columns, length(source$fields))))
  as_text <- union(setdiff(columns, typed), columns[duplicated(columns)])
  parsed <- parse_body(
    source, setdiff(seq_along(source$fields), kept),
    colClasses = list(character = as_text)
  )
  cells <- parsed$cells
  last_row <- as.character(lapply(cells, utils::tail, 1))
  if (!parsed$is_clean || !parsed$has_header || any(has_stray_quote(last_row, source))) {
    return(read_delimited(without_blank_lines(source), columns, typed))
  }
  cells <- as.list(cells)[match(columns, kept)]
  is_text <- vapply(cells, is.character, NA)
  if (!all(vapply(cells[!is_text], is_faithful_time, NA, source))) {
    return(read_delimited(source, columns, NULL))
  }
  place <- function(rows) record_lines(source, rows)
  cells[is_text] <- lapply(cells[is_text], function(values) {
    coded <- distinct_values(values)
    is_valid <- validUTF8(coded$labels)
    if (!all(is_valid)) stop_not_utf8(source, place(match(FALSE, is_valid[coded$code])))
    if (any(has_stray_quote(coded$labels, source))) stop_damaged(source)
    coded$labels <- undouble_quotes(coded$labels, source)
    text_column(coded, source$na)
  })
  list(cells = cells, place = place)
}

# fread() reads numbers and ISO times several times faster than it makes strings of them. But it
# takes 31-12-24 for the year 31 and -03:30 for -02:30, rounds long integers, and forgets the
# zeros of 2024.10 and 1.500.
is_faithful_time <- function(time, source) {
  bounds <- c(min(unclass(time), Inf, na.rm = TRUE), max(unclass(time), 0, na.rm = TRUE))
  if (is.logical(time) || any(grepl("^[-+.0-9]", source$na))) {
    FALSE
  } else if (inherits(time, "Date")) {
    bounds[1] >= as.Date("1000-01-01")
  } else if (inherits(time, "POSIXct")) {
    bounds[1] >= as.POSIXct("1000-01-01", "UTC") && !has_negative_zone_minutes(source)
  } else {
    is.integer(time) || (bounds[1] >= 1e5 && bounds[2] < 2^53)
  }
}

# Whether the file has anything like -03:30.
has_negative_zone_minutes <- function(source, block = 2^24) {
  for (from in seq(0, file.size(source$path), by = block)) {
    bytes <- read_bytes(source, min(block + 4, file.size(source$path)), from)
    minus <- grepRaw("-", bytes, fixed = TRUE, all = TRUE)
    zone <- minus[bytes[minus + 3L] == charToRaw(":")]
    if (any(bytes[zone + 4L] != charToRaw("0"))) {
      return(TRUE)
    }
  }
  FALSE
}
