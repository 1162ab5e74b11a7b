# User and item ids: their types, and when two of them are the same.

is_integer64 <- function(x) {
  inherits(x, "integer64")
}

# Ids as the package keeps them: a vector without names, and a factor as its labels.
plain_ids <- function(ids) {
  if (is.factor(ids)) {
    return(as.character(ids))
  }
  if (is_integer64(ids)) {
    rlang::check_installed("bit64", "to handle 64-bit ids.")
  }
  if (inherits(ids, "AsIs")) {
    oldClass(ids) <- setdiff(oldClass(ids), "AsIs")
  }
  if (!is.null(names(ids)) || !is.null(dim(ids))) {
    dim(ids) <- NULL
    names(ids) <- NULL
  }
  ids
}

id_text <- function(ids) {
  ids <- plain_ids(ids)
  if (!is.double(ids) || is.object(ids)) {
    return(as.character(ids))
  }
  # Adding zero turns -0 into 0.
  text <- sprintf("%.0f", ids + 0)
  fraction <- which(ids != trunc(ids))
  short <- sprintf("%.15g", ids[fraction])
  exact <- sprintf("%.17g", ids[fraction])
  text[fraction] <- ifelse(as.double(short) == ids[fraction], short, exact)
  text[is.na(ids)] <- NA
  text
}

# As match(), whatever the types and spellings of the ids. Tidying a large table takes longer than a
# recommendation, so that is done only if some id is not found as it is.
match_ids <- function(ids, table) {
  ids <- plain_ids(ids)
  table <- plain_ids(table)
  is_plain_number <- function(x) is.numeric(x) && !is.object(x)
  if (is_plain_number(ids) && is_plain_number(table)) {
    return(match_values(ids, table))
  }
  found <- match_values(id_text(ids), id_text(table))
  lost <- which(is.na(found))
  if (length(lost) > 0) {
    # factor(), split() and write.csv() spell the number 100000 as "1e+05".
    spelling <- function(x) {
      if (is_plain_number(x)) as.character(as.double(x)) else tidy_text(id_text(x))
    }
    found[lost] <- match_values(spelling(ids[lost]), spelling(table))
  }
  found
}

# match() hashes the whole table, which for a large catalogue takes longer than a recommendation.
match_values <- function(values, table) {
  if (length(values) > min(1000, length(table) / 100) || anyNA(values)) {
    return(match(values, table))
  }
  found <- cpp_match_few(if (is.character(values)) values else as.double(values), table)
  replace(found, found == 0L, NA)
}

# Joins vectors of ids. They keep their type if they share one, and else become text.
combine_ids <- function(parts) {
  parts <- lapply(unname(parts[lengths(parts) > 0]), plain_ids)
  if (length(parts) == 0) {
    return(integer())
  }
  classes <- unique(lapply(parts, class))
  if (length(classes) == 1 || all(unlist(classes) %in% c("integer", "numeric"))) {
    return(do.call(c, parts))
  }
  unlist(lapply(parts, id_text))
}

is_text <- function(x) {
  is.character(x) || is.factor(x)
}

is_missing_id <- function(ids) {
  if (is.character(ids)) is.na(ids) | !nzchar(ids) else is.na(ids)
}

check_id_type <- function(ids, what, call) {
  is_blank <- is.logical(ids) && all(is.na(ids))
  if (!is_blank && !typeof(ids) %in% c("integer", "double", "character")) {
    cli::cli_abort("{what} must be numbers or text, not {.cls {class(ids)}}.", call = call)
  }
}

trim_space <- function(text) {
  gsub("^[\\h\\v\ufeff]+|[\\h\\v]+$", "", text, perl = TRUE)
}

# Text in UTF-8 with composed accents and plain spaces, and none around it.
tidy_text <- function(text) {
  untidy <- cpp_which_untidy(as.character(text))
  if (length(untidy) == 0) {
    return(text)
  }
  some <- text[untidy]
  # In the C locale, R does not know that what it read is UTF-8.
  Encoding(some) <- ifelse(Encoding(some) != "latin1" & validUTF8(some), "UTF-8", Encoding(some))
  some <- gsub("\u00a0", " ", utf8::utf8_normalize(enc2utf8(some)), fixed = TRUE)
  replace(text, untidy, trim_space(some))
}

# Ids as their owner meant them. Those that can no longer be told are refused.
tidy_ids <- function(ids, what, call) {
  if (is.character(ids)) {
    if (!all(validEnc(ids))) {
      ids <- iconv(ids[!validEnc(ids)], "UTF-8", "UTF-8", sub = "byte")
      cli::cli_abort(c(
        "{what} must be valid text, but {.val {ids[1]}} is not.",
        i = "Read the data again, giving the encoding of its file."
      ), call = call)
    }
    return(tidy_text(ids))
  }
  largest <- if (is.double(ids) && !is.object(ids)) max(abs(ids), 0, na.rm = TRUE) else 0
  if (largest >= 2^53) {
    cli::cli_abort(c(
      "{what} such as {id_text(ids[which(abs(ids) >= 2^53)[1]])} are too large to be exact.",
      i = "Distinct ids may have been rounded together. Read them as text."
    ), call = call)
  }
  # unlist() drops the class of 64-bit integers, whose bits then read as tiny doubles.
  if (largest > 0 && largest < 1e-15) plain_ids(structure(ids, class = "integer64")) else ids
}

# For ids that each name one thing, such as the names of a list or the columns of a matrix.
check_distinct_ids <- function(ids, what, call, origin = NULL, advice = "Give each its own id.") {
  check_id_type(ids, what, call)
  ids <- tidy_ids(plain_ids(ids), what, call)
  refuse <- function(at, rule, problem, advice) {
    place <- if (is.null(origin)) paste("number", at) else describe_rows(at, origin)
    message <- paste0("{what} must ", rule, ", but ", place, " ", problem, ".")
    cli::cli_abort(c(message, rlang::set_names(advice, "i")), call = call)
  }
  absent <- match(TRUE, is_missing_id(ids))
  if (!is.na(absent)) refuse(absent, "not be missing or empty", "is", advice[1])
  again <- anyDuplicated(ids)
  if (again > 0) refuse(again, "be distinct", "repeats {.val {id_text(ids[at])}}", advice)
  ids
}

# Names that a file gives its alternatives, made distinct. One without a name takes its number.
distinct_names <- function(given, numbers = seq_along(given)) {
  given <- tidy_text(given)
  names <- make.unique(ifelse(nzchar(given), given, id_text(numbers)), sep = " #")
  if (any(names != given)) {
    cli::cli_inform(
      "Renamed {sum(names != given)} alternative{?s} whose name was empty or already taken."
    )
  }
  names
}
