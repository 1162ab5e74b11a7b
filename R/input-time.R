# A column of times or ranks as numbers in the same order, with NA where a value is missing.
#
# Text has several readings: numbers in two notations, and dates with their fields in any of the
# usual orders. A reading must hold for the whole column, and all that hold must sort it alike.

time_values <- function(time, time_format, origin, call) {
  if (inherits(time, "POSIXlt")) {
    time <- as.POSIXct(time)
  }
  if (is.numeric(time) && !is.null(time_format)) {
    time <- id_text(time)
  } else if (is_integer64(time)) {
    time <- sort_key(plain_ids(time))
  }
  if (is.character(time) || is.factor(time)) {
    return(times_from_text(time, time_format, origin, call))
  }
  if (!typeof(time) %in% c("integer", "double") && !all(is.na(time))) {
    stop_argument(time, "a column of dates, times or ranks", "time", call)
  }
  as.double(unclass(time))
}

trim_space <- function(text) {
  gsub("^[\\h\\v]+|[\\h\\v]+$", "", text, perl = TRUE)
}

times_from_text <- function(time, time_format, origin, call) {
  coded <- cpp_code_values(time)
  text <- if (is.factor(time)) levels(time)[.subset(time, coded$first)] else time[coded$first]
  text <- as.character(text)
  check_ids_intact(text, "Times", call)
  text <- trim_space(text)
  present <- which(!is_missing_id(text))
  values <- rep(NA_real_, length(text))
  if (length(present) > 0) {
    readings <- read_times(text[present], time_format)
    values[present] <- agreed_reading(readings, text[present], coded$first[present], origin, call)
  }
  values[coded$code]
}

# A named list of readings. Each holds NA at the first value that it cannot read.
read_times <- function(text, time_format) {
  if (is.null(time_format)) {
    numbers <- lapply(number_marks, read_numbers, text = text)
    are_numbers <- !all(vapply(numbers, anyNA, logical(1)))
    if (are_numbers) numbers else c(numbers, read_dates(text, date_layouts))
  } else if (time_format %in% names(number_marks)) {
    lapply(number_marks[time_format], read_numbers, text = text)
  } else if (time_format %in% names(date_layouts)) {
    read_dates(text, date_layouts[time_format])
  } else {
    list(given = parse_exactly(text, time_format))
  }
}

first_missing <- function(values) {
  if (anyNA(values)) which.max(is.na(values)) else NA_integer_
}

# `rows` holds the row in which each text first occurs.
agreed_reading <- function(readings, text, rows, origin, call) {
  failure <- vapply(readings, first_missing, integer(1))
  if (!anyNA(failure)) {
    stop_unreadable_time(text[max(failure)], rows[max(failure)], origin, call)
  }
  readings <- readings[is.na(failure)]
  for (other in names(readings)[-1]) {
    if (identical(readings[[1]], readings[[other]])) {
      next
    }
    at <- match(TRUE, dense_ranks(readings[[1]]) != dense_ranks(readings[[other]]))
    if (!is.na(at)) {
      stop_ambiguous_time(text[at], rows[at], c(names(readings)[1], other), origin, call)
    }
  }
  readings[[1]]
}

stop_unreadable_time <- function(text, row, origin, call) {
  cli::cli_abort(c(
    "Can't read the time {.val {text}} in {describe_rows(row, origin)} of {origin$name}.",
    i = "The whole column must hold numbers, or dates with their fields in one order.",
    i = 'Correct the value, or describe it, as in {.code time_format = "%d/%m/%Y %H:%M"}.',
    i = if (origin$unit == "line") "If it marks a missing value, name it in {.arg na}."
  ), call = call)
}

stop_ambiguous_time <- function(text, row, formats, origin, call) {
  cli::cli_abort(c(
    "The times in {origin$name} can be read in two ways that order them differently. The first to
     move is {.val {text}} in {describe_rows(row, origin)}.",
    i = 'Give the format: {.code time_format = "{formats[1]}"} or {.code "{formats[2]}"}.',
    i = if (formats[1] %in% names(number_marks)) {
      "That names the decimal mark. The other mark then separates thousands."
    } else {
      "That is the order of day, month and year."
    }
  ), call = call)
}

dense_ranks <- function(values) {
  match(values, sort(unique(values)))
}

number_marks <- list(point = c(decimal = ".", big = ","), comma = c(decimal = ",", big = "."))

read_numbers <- function(marks, text) {
  pattern <- sprintf(
    "^[-+]?(?=[%1$s]?\\d)(\\d*|[1-9]\\d{0,2}([%2$s'\\h]\\d{3})+)([%1$s]\\d*)?([eE][-+]?\\d+)?$",
    marks[["decimal"]], marks[["big"]]
  )
  values <- rep(NA_real_, length(text))
  # One value settles it for a column of dates, which may hold millions.
  if (!grepl(pattern, text[1], perl = TRUE)) {
    return(values)
  }
  fits <- grepl(pattern, text, perl = TRUE)
  digits <- gsub(sprintf("[%s'\\h]", marks[["big"]]), "", text[fits], perl = TRUE)
  values[fits] <- as.double(chartr(marks[["decimal"]], ".", digits))
  if (all(fits) && max(values) >= 2^53 && all(grepl("^(0|[1-9][0-9]*)$", digits))) {
    # Nanoseconds since 1970 have more digits than a double, so they are ranked as text.
    distinct <- unique(digits)
    values <- as.double(match(digits, distinct[order(nchar(distinct), distinct, method = "radix")]))
  }
  values
}
