# Dates and times in text, as seconds since 1970.

# The strptime() formats of a date whose fields come in the order given.
date_formats <- function(first, second, third) {
  fields <- expand.grid(first, second, third, c("-", "/", ".", ". ", " "), stringsAsFactors = FALSE)
  paste0(fields[[1]], fields[[4]], fields[[2]], fields[[4]], fields[[3]])
}

date_layouts <- list(
  dmy = date_formats("%d", c("%m", "%b"), c("%Y", "%y")),
  mdy = c(date_formats(c("%m", "%b"), "%d", c("%Y", "%y")), "%b %d, %Y"),
  ymd = date_formats(c("%Y", "%y"), c("%m", "%b"), "%d")
)

clock_formats <- c(outer(
  c("%H:%M:%OS", "%H:%M", "%I:%M:%OS %p", "%I:%M %p"), c("", "Z", " %z", " UTC", " GMT"), paste0
))

# One reading of `text` per layout. The day and the clock are parsed apart, since a million
# distinct times have far fewer of each.
read_dates <- function(text, layouts) {
  # English month names and AM/PM must read the same everywhere.
  locale <- Sys.getlocale("LC_TIME")
  on.exit(Sys.setlocale("LC_TIME", locale))
  Sys.setlocale("LC_TIME", "C")

  parts <- cpp_split_times(enc2utf8(text))
  days <- sub("(T|,?\\h+)$", "", parts$day$text, perl = TRUE)
  is_timed <- nzchar(parts$clock$text)
  clocks <- paste("1970-01-01", ifelse(is_timed, parts$clock$text, "0:00"))
  seconds <- parse_any(clocks, paste("%F", clock_formats))[parts$clock$code]
  # A clock needs a gap before it, and a gap needs a clock after it.
  seconds[(days != parts$day$text)[parts$day$code] != is_timed[parts$clock$code]] <- NA
  lapply(layouts, function(formats) parse_any(days, formats)[parts$day$code] + seconds)
}

# Each value is read with the first of the formats that fits it.
parse_any <- function(text, formats) {
  values <- rep(NA_real_, length(text))
  # The search stops at the first value that no format fits, which is the one to report.
  while (anyNA(values)) {
    unread <- which(is.na(values))
    fitting <- match(FALSE, is.na(parse_exactly(text[unread[1]], formats)))
    if (is.na(fitting)) {
      break
    }
    values[unread] <- parse_exactly(text[unread], formats[fitting])
  }
  values
}

# On its own, strptime() ignores text after the format, and takes "24" for a four-digit year.
parse_exactly <- function(text, format) {
  # It stops with an error on very long text, and reads seconds past 60 as 0.
  text[nchar(text, "bytes") > 200 | grepl(":\\d\\d:(6[1-9]|[7-9]\\d)", text, perl = TRUE)] <- ""
  if (any(grepl("%z", format, fixed = TRUE))) {
    # R 4.2 takes a zone offset only as four digits.
    text <- sub("(:[0-9.]+ ?[-+]\\d\\d):(\\d\\d)$", "\\1\\2", text, perl = TRUE)
    text <- sub("(:[0-9.]+ ?[-+]\\d\\d)$", "\\100", text, perl = TRUE)
  }
  # It warns of impossible zone offsets, and gives NA for them.
  parsed <- suppressWarnings(strptime(paste0(text, "|"), paste0(format, "|"), tz = "UTC"))
  seconds <- as.double(as.POSIXct(parsed))
  seconds[seconds < first_four_digit_year] <- NA
  seconds
}

first_four_digit_year <- as.double(as.POSIXct("1000-01-01", tz = "UTC"))
