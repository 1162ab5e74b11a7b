# Ids as codes: `labels`, the distinct ids, and `code`, each id's position in them. A missing id is
# a label too.

# Numbers come out sorted, and text in order of appearance.
distinct_values <- function(values) {
  if (is.factor(values)) {
    # Unlike as.integer(), this makes no copy.
    used <- sorted_codes(`attributes<-`(values, NULL))
    return(list(code = used$code, labels = levels(values)[used$labels]))
  }
  values <- plain_ids(values)
  if (!is.character(values)) {
    return(sorted_codes(values))
  }
  # The first rows of a column of candidates or days hold them all, and then one pass is enough.
  labels <- unique(values[seq_len(min(length(values), 1e4))])
  code <- if (length(labels) < 500) data.table::chmatch(values, labels) else NA
  if (!anyNA(code)) {
    return(list(code = code, labels = labels))
  }
  coded <- sorted_codes(data.table::chmatch(values, values))
  list(code = coded$code, labels = values[coded$labels])
}

# Numbers sort by value and text by code point, whatever the locale.
sorted_codes <- function(values) {
  largest <- largest_index(values)
  if (is.double(values) && largest < 2^31 && all(values == (whole <- as.integer(values)))) {
    coded <- sorted_codes(whole)
    return(list(code = coded$code, labels = as.double(coded$labels)))
  }
  if (is.integer(values) && largest <= 4 * length(values)) {
    # Counting takes a quarter of the time of sorting.
    is_used <- tabulate(values, largest) > 0
    code <- if (all(is_used)) values else cumsum(is_used)[values]
    return(list(code = code, labels = which(is_used)))
  }
  code <- vctrs::vec_rank(values, ties = "dense")
  position <- integer(max(code, 0))
  position[code] <- seq_along(code)
  list(code = code, labels = values[position])
}

# Inf unless all values are plain numbers from 1 up.
largest_index <- function(values) {
  is_plain <- is.numeric(values) && !is.object(values) && length(values) > 0
  if (is_plain && isTRUE(min(values) >= 1)) max(values) else Inf
}

# Codes with tidy, sorted labels.
encode_ids <- function(ids, what, call) {
  check_id_type(ids, what, call)
  coded <- distinct_values(if (is.logical(ids)) as.integer(ids) else ids)
  labels <- tidy_ids(coded$labels, what, call)
  if (!is.character(labels)) {
    return(list(code = coded$code, labels = labels))
  }
  sorted <- sorted_codes(labels)
  respelled <- which(labels != coded$labels & nzchar(labels))
  n_joined <- sum(tabulate(sorted$code)[unique(sorted$code[respelled])] > 1)
  if (n_joined > 0) {
    cli::cli_inform(
      "{what}: joined the spellings of {n_joined} that differ only in spaces, or in how an
       accent is stored."
    )
  }
  report_case(sorted$labels, what)
  list(code = sorted$code[coded$code], labels = sorted$labels)
}

report_case <- function(labels, what) {
  has <- function(letters) grepl(letters, labels, perl = TRUE, useBytes = TRUE)
  has_upper <- has("[A-Z\\x80-\\xff]")
  if (!any(has_upper) || !any(has("[a-z\\x80-\\xff]"))) {
    return()
  }
  folded <- replace(labels, has_upper, tolower(labels[has_upper]))
  again <- which(duplicated(folded))
  if (length(again) > 0) {
    cli::cli_inform(
      "{what} that differ only in case stay distinct. There {cli::qty(length(again))}{?is/are}
       {length(again)}, such as {.val {labels[folded %in% folded[again[1]]]}}."
    )
  }
}

# Programs write a column of numbers that has empty cells as 1.0, 2.0, and a full one as 1, 2.
without_decimals <- function(cells) {
  text <- as.character(unlist(lapply(cells, levels)))
  if (!any(endsWith(text, ".0")) || !all(grepl("^(-?\\d+(\\.0)?)?$", text))) {
    return(cells)
  }
  lapply(cells, function(column) {
    if (is.factor(column)) `attr<-`(column, "levels", sub("\\.0$", "", levels(column))) else column
  })
}

# The codes of several columns of items together, row after row. A missing item has the code NA.
encode_columns <- function(cells, call) {
  columns <- lapply(cells, function(column) {
    check_id_type(column, "Item ids", call)
    distinct_values(column)
  })
  is_present <- lapply(columns, function(column) !is_missing_id(column$labels))
  labels <- Map(function(column, is_present) column$labels[is_present], columns, is_present)
  coded <- encode_ids(combine_ids(labels), "Item ids", call)
  is_present <- unlist(is_present)
  code_of <- replace(rep(NA_integer_, length(is_present)), is_present, coded$code)
  code_of <- split_by_sizes(code_of, vapply(columns, function(column) length(column$labels), 0L))
  codes <- lapply(columns, function(column) column$code)
  list(code = cpp_interleave_codes(codes, code_of), labels = coded$labels)
}

# The labels that pass `test` are left out, and their codes become NA.
drop_labels <- function(coded, test) {
  is_kept <- !test(coded$labels)
  if (all(is_kept)) {
    return(coded)
  }
  list(code = replace(cumsum(is_kept), !is_kept, NA)[coded$code], labels = coded$labels[is_kept])
}

# The positions whose label is missing.
missing_codes <- function(coded) {
  is_missing <- is_missing_id(coded$labels)
  if (any(is_missing)) which(is_missing[coded$code])
}
