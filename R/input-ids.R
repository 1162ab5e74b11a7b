# User and item ids: their types, their canonical order, and when two of them are the same.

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

match_ids <- function(ids, table) {
  ids <- plain_ids(ids)
  table <- plain_ids(table)
  is_plain_number <- function(x) is.numeric(x) && !is.object(x)
  if (is_plain_number(ids) && is_plain_number(table)) {
    return(match(ids, table))
  }
  found <- match(id_text(ids), id_text(table))
  if (anyNA(found) && (is_plain_number(ids) || is_plain_number(table))) {
    # factor(), split() and write.csv() spell the number 100000 as "1e+05".
    r_text <- function(x) if (is_plain_number(x)) as.character(as.double(x)) else id_text(x)
    lost <- which(is.na(found))
    found[lost] <- match(r_text(ids[lost]), r_text(table))
  }
  found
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

is_missing_id <- function(ids) {
  if (is.character(ids)) is.na(ids) | !nzchar(ids) else is.na(ids)
}

check_id_type <- function(ids, what, call) {
  is_blank <- is.logical(ids) && all(is.na(ids))
  if (!is_blank && !typeof(ids) %in% c("integer", "double", "character")) {
    cli::cli_abort("{what} must be numbers or text, not {.cls {class(ids)}}.", call = call)
  }
}

# Refuses the ids that no longer are what their owner wrote.
check_ids_intact <- function(ids, what, call) {
  if (is.character(ids) && !all(validEnc(ids))) {
    ids <- iconv(ids[!validEnc(ids)], "UTF-8", "UTF-8", sub = "byte")
    cli::cli_abort(c(
      "{what} must be valid text, but {.val {ids[1]}} is not.",
      i = "Read the data again, giving the encoding of its file."
    ), call = call)
  }
  if (is.double(ids) && !is.object(ids) && any(abs(ids) >= 2^53, na.rm = TRUE)) {
    cli::cli_abort(c(
      "{what} such as {id_text(ids[which(abs(ids) >= 2^53)[1]])} are too large to be exact.",
      i = "Distinct ids may have been rounded together. Read them as text."
    ), call = call)
  }
}

# Returns `labels`, the distinct ids in canonical order, and `code`, each id's position in them.
# Numbers sort by value and text by code point, whatever the locale. A missing id is a label too.
encode_ids <- function(ids, what, call) {
  check_id_type(ids, what, call)
  if (is.factor(ids)) {
    used <- encode_ids(as.integer(ids), what, call)
    coded <- encode_ids(levels(ids)[used$labels], what, call)
    return(list(code = coded$code[used$code], labels = coded$labels))
  }
  ids <- plain_ids(if (is.logical(ids)) as.integer(ids) else ids)
  integers <- if (!is.object(ids)) {
    switch(typeof(ids), integer = ids, double = cpp_as_exact_integers(ids))
  }
  if (is.null(integers)) {
    return(encode_by_hashing(ids, what, call))
  }
  coded <- cpp_code_integers(integers)
  storage.mode(coded$labels) <- typeof(ids)
  coded
}

encode_by_hashing <- function(ids, what, call) {
  coded <- cpp_code_values(ids)
  labels <- ids[coded$first]
  check_ids_intact(labels, what, call)
  key <- sort_key(labels)
  sorted <- order(key, method = "radix")
  # Different bytes can be one id: a text in two encodings, or 0 and -0.
  key <- key[sorted]
  is_new <- c(TRUE, key[-1] != key[-length(key)])[seq_along(key)]
  is_new[is.na(is_new)] <- TRUE
  position <- integer(length(labels))
  position[sorted] <- cumsum(is_new)
  list(code = position[coded$code], labels = labels[sorted[is_new]])
}

sort_key <- function(ids) {
  if (is_integer64(ids)) {
    return(bit64::rank.integer64(ids))
  }
  if (is.character(ids)) enc2utf8(as.character(ids)) else unclass(ids)
}

# For ids that each name one thing, such as the names of a list or the columns of a matrix.
check_distinct_ids <- function(ids, what, call) {
  check_id_type(ids, what, call)
  ids <- plain_ids(ids)
  check_ids_intact(ids, what, call)
  absent <- which(is_missing_id(ids))
  if (length(absent) > 0) {
    cli::cli_abort(c(
      "{what} must not be missing or empty, but number {absent[1]} is.",
      i = "Give each its own id."
    ), call = call)
  }
  again <- anyDuplicated(sort_key(ids))
  if (again > 0) {
    cli::cli_abort(c(
      "{what} must be distinct, but number {again} repeats {.val {id_text(ids[again])}}.",
      i = "Give each its own id."
    ), call = call)
  }
  ids
}
