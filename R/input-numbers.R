# Numbers, ranks and durations that are written as text. Each reader gives NA for other text.

number_marks <- list(point = c(decimal = ".", big = ","), comma = c(decimal = ",", big = "."))

read_numbers <- function(text, marks) {
  pattern <- sprintf(
    "^[-+]?(?=[%1$s]?\\d)(\\d*|[1-9]\\d{0,2}([%2$s'\\h]\\d{3})+)([%1$s]\\d*)?([eE][-+]?\\d+)?$",
    marks[["decimal"]], marks[["big"]]
  )
  values <- rep(NA_real_, length(text))
  fits <- grepl(pattern, text, perl = TRUE)
  digits <- gsub(sprintf("[%s'\\h]", marks[["big"]]), "", text[fits], perl = TRUE)
  values[fits] <- as.double(chartr(marks[["decimal"]], ".", digits))
  values
}

ordinal_words <- c(
  "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"
)

rank_label_pattern <- local({
  word <- paste0(
    "(?:rank(?:ing|ed)?|choice|pref(?:eren(?:ce|cia|za))?|pick|rang|wahl|pr\u00e4ferenz|choix|",
    "pr\u00e9f\u00e9rence|opci[o\u00f3]n|op\u00e7\u00e3o|scelta|keuze|voorkeur)"
  )
  ending <- "(?:st|nd|rd|th|er|re|[e\u00e8]me|e|\\.?[\u00ba\u00aa\u00b0])"
  patterns <- c(
    sprintf("(\\d+)%s[\\W_]*(?:%s|place)(?![a-z])", ending, word),
    sprintf("(\\d+)\\.\\W?(?:%s|platz)\\W*$", word),
    sprintf("(?<![a-z])%s[\\W_]*(?!(?:19|20)\\d\\d)(\\d+)", word),
    # read.csv() puts an X before a name that starts with a digit.
    sprintf("^x?(\\d+)%s$", ending),
    "^(\\d+) (?:\\(|[-=] )[a-z ]+\\)?$"
  )
  paste0("(?|", paste(patterns, collapse = "|"), ")")
})

# The number in a cell or a header such as "2nd", "Rank 2", "2. Wahl" or "Mayor second choice".
read_rank_labels <- function(text) {
  text <- tolower(text)
  for (i in seq_along(ordinal_words)) {
    has_word <- grep(ordinal_words[i], text, fixed = TRUE)
    if (length(has_word) > 0) {
      ordinal <- sprintf("(?<![a-z])%s(?![a-z])", ordinal_words[i])
      text[has_word] <- sub(ordinal, paste0(i, "th"), text[has_word], perl = TRUE)
    }
  }
  first_groups(text, rank_label_pattern)[, 1]
}

# In a cell, also a place as results give it: 2, #2, P2, or T2 and =2 for a tie.
read_places <- function(text) {
  read_rank_labels(sub("^(?:[#=PT]|T-)?(\\d+)[=T.]?$", "\\1th", text, perl = TRUE))
}

is_rank_label <- function(text) {
  !is.na(read_rank_labels(text))
}

# Seconds, from minutes and seconds with or without hours before them.
read_durations <- function(text) {
  # Beside 1:02.5, a sprint's 58.3 is seconds.
  if (any(grepl(":\\d\\d[.,]", text))) text <- sub("^(\\d\\d[.,])", "0:\\1", text)
  parts <- first_groups(text, "^(?:(\\d+):(?=[0-5]\\d:))?(\\d+):([0-5]\\d(?:[.,]\\d+)?)$")
  3600 * replace(parts[, 1], is.na(parts[, 1]), 0) + 60 * parts[, 2] + parts[, 3]
}

# ISO weeks such as 2024-W05 or 2024-W05-3, as numbers in their order.
read_weeks <- function(text) {
  parts <- first_groups(text, "^(\\d{4})-?W([0-5]\\d)(?:-?([1-7]))?$")
  1000 * parts[, 1] + 10 * parts[, 2] + replace(parts[, 3], is.na(parts[, 3]), 1)
}

# The numbers that the groups of `pattern` capture: a row per text and a column per group.
first_groups <- function(text, pattern) {
  found <- regexpr(pattern, text, perl = TRUE)
  start <- attr(found, "capture.start")
  groups <- substring(text, start, start + attr(found, "capture.length") - 1)
  matrix(as.double(chartr(",", ".", groups)), ncol = ncol(start))
}

# A column of counts or ranks as numbers, with NA for an empty cell and NaN for one that is neither.
# `read_others` reads the text that is no plain number.
column_numbers <- function(column, name, origin, call, read_others = function(text) NA) {
  if (is.numeric(column)) {
    return(replace(as.double(column), is.na(column), NA))
  }
  coded <- distinct_values(if (is.factor(column)) column else as.character(column))
  text <- tidy_ids(coded$labels, "Cells", call)
  readings <- lapply(number_marks, read_numbers, text = text)
  n_read <- vapply(readings, function(values) sum(!is.na(values)), 0L)
  differs <- match(TRUE, readings$point != readings$comma)
  if (n_read[1] == n_read[2] && !is.na(differs)) {
    cli::cli_abort(c(
      "{describe_place(match(differs, coded$code), origin)} has {.val {text[differs]}} in column
       {.val {name}}, which may be {readings$point[differs]} or {readings$comma[differs]}.",
      i = "Write the numbers without a mark between thousands, and without three decimals."
    ), call = call)
  }
  values <- readings[[which.max(n_read)]]
  unread <- which(is.na(values) & !is_missing_id(text) & text != "NA")
  values[unread] <- read_others(text[unread])
  values[unread[is.na(values[unread])]] <- NaN
  values[coded$code]
}
