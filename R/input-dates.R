# Dates and times in text, as seconds since 1970. lubridate is the parser.

# NA where the text does not match the strptime() format whole.
parse_times <- function(text, format) {
  # Loading lubridate asks the system for its zone, which warns where there is none to ask.
  if (!isNamespaceLoaded("lubridate")) withr::local_envvar(TZ = "UTC")
  # It reads a missing last field as -1, and base R stops with an error on very long text.
  text[endsWith(text, ":") | nchar(text, "bytes") > 200] <- NA
  as.double(lubridate::parse_date_time(text, format, exact = TRUE, quiet = TRUE, locale = "C"))
}

# A user's format, in the fields that lubridate's own parser knows. For any other field it falls
# back on strptime(), which reads some fields only to ignore them.
check_time_format <- function(format, call) {
  has <- function(fields) grepl(sprintf("%%O?[%s]", fields), format)
  is_ignored <- has("VGgZ") || (has("UW") && !has("aAuw")) || (has("aAuw") && !has("deFDjUW"))
  if (is_ignored || !has("[:alpha:]")) {
    cli::cli_abort(c(
      "{.arg time_format} can't put times in order by {.val {format}}.",
      i = "Use one of {.val {names(time_readers())}}, or a {.fn strptime} format without the
           fields of an ISO week or a zone's name. A week and a weekday need each other."
    ), call = call)
  }
  fields <- c(`%F` = "%Y-%m-%d", `%D` = "%m/%d/%y", `%T` = "%H:%M:%S", `%R` = "%H:%M", `%e` = "%d")
  format <- substitute_all(format, c(fields, if (has("p")) c(`%H` = "%I"), `%[bB]` = "%Ob"))
  if (has("aAjuwUW")) sub("%z", "%OO", format) else sub("%p", "%Op", format)
}

substitute_all <- function(text, replacements) {
  for (pattern in names(replacements)) {
    text <- sub(pattern, replacements[[pattern]], text, perl = TRUE)
  }
  text
}

# What turns a written time into its format. These fields look the same in every layout.
common_fields <- c(
  "^\\d{8}T\\d{6}([.,]\\d+)?" = "%Y%m%dT%H%M%OS",
  "(?<!\\d)\\d\\d?:\\d\\d:\\d\\d([.,]\\d+)?" = "%H:%M:%OS",
  "^[^%]*?\\K(?<!\\d)\\d\\d?:\\d\\d" = "%H:%M",
  "(?<=%M|%OS)(\\h*)(?i:[ap]m)" = "\\1%Op",
  "(?<=%M|%OS|%Op)(\\h*(UTC|GMT)?)(Z|[-+][01]\\d(:?[0-5]\\d)?)$" = "\\1%z",
  "(?<!\\d)[1-9]\\d{3}(?!\\d)" = "%Y"
)

# For each layout, the pattern of a whole time and what replaces its day and month.
date_layouts <- local({
  start <- "(?i)^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]*\\h+)?\\K"
  day <- "\\d\\d?(?=\\D|$)"
  month <- "(?:\\d\\d?|[a-z]{3,9})"
  gap <- "((?:st|nd|rd|th)?[-/.,\\h]{1,3})"
  year <- "(%Y|\\d\\d)"
  clock <- "%H:%M(?::%OS)?(?:\\h*%Op)?\\h*(?:UTC|GMT)?(?:%z)?$"
  end <- paste0("(?=\\.?$|(?:T|,?\\h+(?:at\\h+)?)", clock, ")")
  list(
    dmy = c(paste0(start, day, gap, month, gap, year, end), "%d\\1%Om\\2\\3"),
    mdy = c(paste0(start, month, gap, day, gap, year, end), "%Om\\1%d\\2\\3"),
    ymd = c(paste0(start, year, gap, month, gap, day, end), "\\1\\2%Om\\3%d"),
    my = c(paste0(start, month, gap, "%Y$"), "%Om\\1%Y"),
    ym = c(paste0("(?i)^%Y", gap, month, "$"), "%Y\\1%Om"),
    compact = c("^%Y%m%dT%H%M%OS(?=(%z)?$)\\K", ""),
    clock = c(paste0("^(?=", clock, ")"), "")
  )
})

# The format of one written time, or NA if it does not have the layout.
format_of <- function(time, layout) {
  format <- substitute_all(time, common_fields)
  if (grepl("%", time, fixed = TRUE) || !grepl(layout[1], format, perl = TRUE)) {
    return(NA)
  }
  sub("\\d\\d", "%y", sub(layout[1], layout[2], format, perl = TRUE))
}

# The first unread value gives the next format to try. It stops at the first that stays unread.
read_dates <- function(text, layout) {
  values <- rep(NA_real_, length(text))
  unread <- seq_along(text)
  while (length(unread) > 0 && !is.na(format <- format_of(text[unread[1]], layout))) {
    values[unread] <- parse_times(text[unread], format)
    if (is.na(values[unread[1]])) {
      break
    }
    unread <- unread[is.na(values[unread])]
  }
  values
}
