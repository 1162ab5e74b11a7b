#' Read a purchase log or a table of ranks from a file
#'
#' Reads delimited text with one row per event, and treats it as [as_orderings()] treats a data
#' frame: equal times are a tie, and a user's first time with an item counts. Ids are read as text,
#' exactly as typed apart from the space around them, so `007` and `7` stay distinct.
#'
#' @section The file:
#' Fields are separated by commas, semicolons, tabs or `|`. The header is the first line, among the
#' first 100, that names the user and item columns; case and surrounding space do not matter. Titles
#' above it, empty rows and other columns are skipped. A row with too few or too many fields is an
#' error that gives its line, and so is a last timestamp that is cut short. A file that is cut
#' between two rows, or inside an id in the last column, can't be told from a whole one. The limits
#' are those of [as_orderings()], and 2 GB of text for a file that is compressed or not in UTF-8.
#'
#' @section Times:
#' Only their order matters. Without `time_format`, these are recognised:
#' * numbers, such as ranks, or seconds or milliseconds since 1970;
#' * ISO 8601 dates and times, such as `2024-12-31` or `2024-12-31T18:30:00+01:00`;
#' * dates such as `31/12/2024`, `12/31/2024`, `31.12.24` or `31 Dec 2024`, with or without a
#'   12-hour or 24-hour time.
#'
#' A time without a zone is taken as UTC. If the whole column reads both day-first and month-first,
#' and the two put it in different orders, an error asks for `time_format`. So it does for numbers
#' such as `1.500` beside `999`.
#'
#' @param file The path of a text file, which may be compressed as `.gz`.
#' @param ... Must be empty.
#' @param user,item,time The names of the columns. `time = NULL` means that no order is known.
#' @param time_format `"dmy"`, `"mdy"` or `"ymd"` for the order of day, month and year; `"point"` or
#'   `"comma"` for the decimal mark of numbers; or a [strptime()] format that matches each value
#'   whole.
#' @param drop_missing Whether to leave out rows with a missing user, item or time. They are an
#'   error otherwise.
#' @param na What marks a missing value, besides an empty cell. A quoted `"NA"` is always an id;
#'   with `na = character()` a bare one is too.
#' @param encoding The encoding of the file, as [iconv()] names it.
#' @param quote Whether fields may be in double quotes. With `FALSE`, a quote is ordinary text.
#' @param weights The name of a column that says how many users each user stands for, or such counts
#'   named by user id.
#' @inheritParams as_orderings
#' @return An `orderings` object.
#' @examples
#' file <- tempfile(fileext = ".csv")
#' writeLines(c(
#'   "Customer;Item;Date",
#'   "007;tea;31.01.2024",
#'   "007;jam;02.02.2024",
#'   "7;jam;02.02.2024"
#' ), file)
#' read_orderings(file, user = "customer", time = "date")
#' unlink(file)
#' @export
read_orderings <- function(file, ..., user = "user", item = "item", time = "time",
                           time_format = NULL, drop_missing = FALSE, na = "NA", encoding = "UTF-8",
                           quote = TRUE, n_items = NULL, items = NULL,
                           unranked = c("below", "unknown"), weights = NULL) {
  call <- rlang::current_env()
  rlang::check_dots_empty()
  request <- new_request(n_items, items, unranked, weights, call)
  wanted <- log_columns(user, item, time, weights, call)
  check_string(time_format, allow_null = TRUE)
  check_flag(drop_missing)
  check_flag(quote)
  if (!is.character(na) || anyNA(na)) {
    stop_argument(na, "a character vector without missing values", "na", call)
  }

  scratch <- tempfile()
  on.exit(unlink(scratch))
  table <- open_table(utf8_path(file, encoding, scratch, call), file, wanted, quote, call)
  check_last_time(table, call)
  events <- read_events(table, na, times_as_text = !is.null(time_format), call)
  orderings_from_events(events, request, time_format, drop_missing, table$origin)
}

read_events <- function(table, na, times_as_text, call) {
  as_text <- c("user", "item", if (times_as_text) "time")
  events <- read_columns(table, names(table$columns), as_text, na, call)
  if (!is_faithful_time(events$time)) {
    events$time <- read_columns(table, "time", "time", na, call)$time
  }
  events
}

# fread() parses numbers and ISO times far faster than R can, but it takes 31-12-24 for the year 31,
# rounds very long integers, and does not ask whether 1.500 means 1500.
is_faithful_time <- function(time) {
  if (is.null(time) || is.factor(time)) {
    return(TRUE)
  }
  if (is.logical(time)) {
    return(FALSE)
  }
  if (inherits(time, c("Date", "POSIXct"))) {
    seconds_per_unit <- if (inherits(time, "Date")) 86400 else 1
    return(min(unclass(time), Inf, na.rm = TRUE) * seconds_per_unit >= first_four_digit_year)
  }
  if (is.integer(time) || is_integer64(time)) {
    return(TRUE)
  }
  largest <- max(time, 0, na.rm = TRUE)
  largest >= 1000 && largest < 2^53
}

# A cut inside the last field leaves a whole row. The stump of a timestamp still shows: its pattern
# of digits is only the start of the one that the rows before it share.
check_last_time <- function(table, call) {
  is_time_last <- isTRUE(table$columns["time"] == length(table$header))
  if (!table$scan$ends_inside_line || !is_time_last) {
    return()
  }
  n_rows <- length(filled_records(table$scan))
  shapes <- gsub("[0-9]", "0", last_fields(table, min(n_rows, 20)), useBytes = TRUE)
  last <- utils::tail(shapes, 1)
  usual <- unique(utils::head(shapes, -1))
  is_timestamp <- length(usual) == 1 && nchar(usual, "bytes") >= 8
  if (is_timestamp && usual != last && startsWith(usual, last)) {
    cli::cli_abort(c(
      "{table$origin$name} seems cut off inside the time in {describe_rows(n_rows, table$origin)}.",
      i = "Export it again. If the line is whole, end it with a line break."
    ), call = call)
  }
}
