# A column of times or ranks as numbers in the same order, with NA where a value is missing.
#
# Text has several readings: numbers in two notations, ranks, durations, and dates in each layout.
# A reading must hold for the whole column, and all that hold must sort it alike.

# `time` and `kind` are as in the events of orderings.
new_times <- function(time, kind = "number") {
  list(time = time, kind = kind)
}

dense_ranks <- function(values) {
  as.double(vctrs::vec_rank(values, ties = "dense", incomplete = "na"))
}

read_times <- function(time, time_format, last, decreasing, origin, call) {
  if (inherits(time, "POSIXlt")) {
    time <- as.POSIXct(time)
  }
  if (!typeof(time) %in% c("integer", "double", "character") && !all(is.na(time))) {
    stop_argument(time, "a column of dates, times or ranks", "time", call)
  }
  is_last <- marks_last(time, last)
  if (length(is_last) > 0) time[is_last] <- NA
  times <- time_numbers(time, time_format, origin, call)
  if (decreasing) times <- new_times(-times$time)
  if (length(is_last) > 0) times$time[is_last] <- Inf
  is_finite <- min(times$time, 0, na.rm = TRUE) > -Inf && max(times$time, 0, na.rm = TRUE) < Inf
  if (is_finite) times else new_times(dense_ranks(times$time))
}

time_numbers <- function(time, time_format, origin, call) {
  if (inherits(time, "Date")) {
    return(new_times(as.double(time), "date"))
  }
  if (inherits(time, "POSIXct")) {
    return(new_times(as.double(time) / seconds_per_day, "datetime"))
  }
  if (is.null(time_format)) {
    if (is.ordered(time)) {
      return(new_times(as.double(time)))
    }
    check_no_bare_dates(time, origin, call)
  }
  if (are_written_dates(time, time_format)) time <- id_text(time)
  if (is_text(time)) {
    return(times_from_text(time, time_format, origin, call))
  }
  new_times(plain_times(time))
}

# Numbers such as 20241231 with a format, or 12.2024.
are_written_dates <- function(time, time_format) {
  is.numeric(time) && (!is.null(time_format) || are_month_numbers(time))
}

# Doubles cannot hold every 64-bit integer, so the largest keep only their order.
plain_times <- function(time) {
  if (!is_integer64(time)) {
    return(as.double(unclass(time)))
  }
  time <- plain_ids(time)
  if (all(abs(time) < 2^53, na.rm = TRUE)) as.double(time) else dense_ranks(time)
}

# 31122024 passes for a number, and then sorts by its day.
check_no_bare_dates <- function(time, origin, call) {
  first <- id_text(time[1])
  if (!is_missing_id(first) && !nchar(first, "bytes") %in% 7:8) {
    return()
  }
  text <- if (is_text(time) || is.numeric(time)) id_text(time[sample_rows(length(time), 20)])
  text <- unique(text[!is_missing_id(text)])
  date <- "^([0-3]?\\d(0[1-9]|1[0-2])|(0?[1-9]|1[0-2])[0-3]\\d)(19|20)\\d\\d$"
  is_short <- length(text) > 1 && all(nchar(text, "bytes") %in% 7:8)
  if (is_short && all(grepl(date, text, perl = TRUE, useBytes = TRUE))) {
    cli::cli_abort(c(
      "The times in {origin$name}, such as {.val {text[1]}}, may be numbers or dates.",
      i = 'Use {.code time_format = "%d%m%Y"} or {.code "%m%d%Y"} for dates, and {.code "point"}
           for numbers.'
    ), call = call)
  }
}

check_order_arguments <- function(last, decreasing, call) {
  if (!is.null(last) && !is.atomic(last)) {
    stop_argument(last, "a vector of values that mean the last place", "last", call)
  }
  check_flag(decreasing, call = call)
}

# The positions of the values that are among `last`.
marks_last <- function(values, last) {
  if (is.null(last)) {
    return(integer())
  }
  coded <- distinct_values(values)
  is_last <- !is.na(match_ids(coded$labels, last)) | (anyNA(last) & is_missing_id(coded$labels))
  which(is_last[coded$code])
}

are_month_numbers <- function(time) {
  isTRUE(time[1] < 2101) && all(may_be_month(time))
}

# Whether the first values, such as 12.2023 or 2024.1, may be months that pass for numbers.
may_be_month <- function(time) {
  month <- "^((0?[1-9]|1[0-2])[.,](19|20)\\d\\d|(19|20)\\d\\d[.,](0?[1-9]|1[0-2]))$"
  grepl(month, id_text(time[seq_len(min(length(time), 20))]), perl = TRUE)
}

# Each takes distinct texts, and has NA at the first that it cannot read.
time_readers <- function() {
  c(
    lapply(number_marks, function(marks) function(text) read_long_numbers(text, marks)),
    list(rank = read_places, duration = read_durations, week = read_weeks),
    lapply(date_layouts, function(layout) function(text) read_dates(text, layout))
  )
}

# The readers that somebody could mean by `text`. Others may be able to read it too.
likely_readers <- function(text) {
  has <- function(pattern) grepl(pattern, text, perl = TRUE)
  if (has("^\\d{4}[-/.]\\d\\d?[-/.]\\d")[1]) {
    return("ymd")
  }
  if (has("^\\d\\d?[-/.]\\d\\d?[-/.]\\d{4}")[1]) {
    return(c("dmy", "mdy"))
  }
  setdiff(names(time_readers()), c(
    # A short year comes first only in the forms 24-12-31 and 24/12/31.
    if (!any(has("^(\\d\\d[-/]\\d|\\D*\\d{4})"))) "ymd",
    if (all(has("^\\d+[.,]\\d+$")) && !all(may_be_month(text))) c("my", "ym"),
    if (any(has("^\\d:[\\d:.,]+$"))) "clock",
    if (all(has("^\\d{4,}$"))) "rank"
  ))
}

# Nanoseconds since 1970 have more digits than a double, so they are ranked as text.
read_long_numbers <- function(text, marks) {
  values <- read_numbers(text, marks)
  if (!anyNA(values) && max(values) >= 2^53 && all(grepl("^(0|[1-9][0-9]*)$", text))) {
    values <- dense_ranks(data.frame(nchar(text), text))
  }
  values
}

times_from_text <- function(time, time_format, origin, call) {
  coded <- distinct_values(time)
  coded$labels <- tidy_ids(coded$labels, "Times", call)
  coded <- drop_labels(coded, is_missing_id)
  text <- coded$labels
  if (length(text) == 0) {
    return(new_times(as.double(coded$code)))
  }
  readings <- lapply(choose_readers(text, time_format, call), function(read) read(text))
  describe <- function(at) describe_rows(match(at, coded$code), origin)
  times <- times_of_readings(agreed_readings(readings, text, describe, origin, call))
  new_times(times$time[coded$code], times$kind)
}

# The readers of these names give seconds since 1970.
calendar_readers <- c("dmy", "mdy", "ymd", "my", "ym", "compact", "dated")

times_of_readings <- function(readings) {
  values <- readings[[1]]
  if (!names(readings)[1] %in% calendar_readers) {
    return(new_times(values))
  }
  if (!all(vapply(readings, identical, NA, values))) {
    cli::cli_inform(c(
      "The dates can be read in several ways that give the same order, so only that order is kept.",
      i = "To keep the dates, set {.arg time_format} to {.or {.val {names(readings)}}}."
    ))
    return(new_times(dense_ranks(values)))
  }
  days <- values / seconds_per_day
  new_times(days, if (all(days == trunc(days))) "date" else "datetime")
}

# A sample of the text rules out most readers, which spares them millions of values.
choose_readers <- function(text, time_format, call) {
  readers <- time_readers()
  if (!is.null(time_format)) {
    if (time_format %in% names(readers)) {
      return(readers[time_format])
    }
    format <- check_time_format(time_format, call)
    # A number has lost the 0 of 05012024.
    if (format %in% c("%d%m%Y", "%m%d%Y")) {
      return(list(dated = function(text) parse_times(sub("^(\\d{7})$", "0\\1", text), format)))
    }
    read <- function(text) parse_times(text, format)
    return(if (grepl("%[Yy]", format)) list(dated = read) else list(undated = read))
  }
  sample <- text[sample_rows(length(text), 200)]
  readers <- readers[likely_readers(sample)]
  if (length(readers) == 1 || length(sample) == length(text)) {
    return(readers)
  }
  n_read <- vapply(readers, function(read) match(TRUE, is.na(c(read(sample), NA))) - 1, 0)
  readers[if (max(n_read) == length(sample)) n_read == length(sample) else which.max(n_read)]
}

agreed_readings <- function(readings, text, describe, origin, call) {
  failure <- vapply(readings, function(values) match(TRUE, is.na(values)), 0L)
  if (!anyNA(failure)) {
    stop_unreadable_time(text[max(failure)], describe(max(failure)), origin, call)
  }
  readings <- readings[is.na(failure)]
  for (other in names(readings)[-1]) {
    is_same <- identical(readings[[1]], readings[[other]])
    at <- if (!is_same) which(dense_ranks(readings[[1]]) != dense_ranks(readings[[other]]))
    if (length(at) > 0) {
      stop_ambiguous_time(text[at[1]], describe(at[1]), c(names(readings)[1], other), origin, call)
    }
  }
  readings
}

stop_unreadable_time <- function(text, place, origin, call) {
  is_filler <- is_spelled(text, paste0(filler_words, "|na|none|\\\\N"))
  is_status <- !is_filler && !grepl("\\d", text)
  cli::cli_abort(c(
    "Can't read the time {.val {text}} in {place} of {origin$name}.",
    i = if (is_status) last_advice,
    i = "The whole column must hold numbers, or dates with their fields in one order.",
    i = 'Correct the value, or describe it, as in {.code time_format = "%d/%m/%Y %H:%M"}.',
    i = if (is_filler && !identical(origin$name, x_origin$name)) {
      "If it marks a missing value, name it in {.arg na}."
    }
  ), call = call)
}

last_advice <- 'If it means the last place, name it in {.arg last}, as in {.code last = "DNF"}.'

stop_ambiguous_time <- function(text, place, formats, origin, call) {
  meanings <- c(
    point = "a number with a point as its decimal mark",
    comma = "a number with a comma as its decimal mark",
    duration = "minutes and seconds", clock = "hours and minutes",
    dmy = "day, month, year", mdy = "month, day, year", ymd = "year, month, day",
    my = "month and year", ym = "year and month"
  )
  advice <- sprintf('Use {.code time_format = "%s"} for %s.', formats, meanings[formats])
  cli::cli_abort(c(
    "The times in {origin$name} can be read in two ways that order them differently. The first to
     move is {.val {text}} in {place}.",
    rlang::set_names(advice, "i")
  ), call = call)
}
