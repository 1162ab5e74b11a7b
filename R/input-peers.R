# Orderings from the objects of PlackettLuce and prefio, read without those packages.

is_peer_object <- function(x) {
  inherits(x, c("rankings", "preferences"))
}

# `rankings`, and `preferences` before prefio 0.2, are matrices of ranks with a column per item.
convert_peer <- function(x, request) {
  if (inherits(x, "rankings")) {
    request$unranked <- request$unranked %||% "unknown"
  }
  x <- unclass(x)
  labels <- attr(x, "item_names") %||% colnames(x)
  data <- if (is.matrix(x)) {
    orderings_from_rank_matrix(x, labels, request)
  } else {
    orderings_from_rank_pairs(x, labels, request)
  }
  apply_request(data, request)
}

# From prefio 0.2, each user has a matrix of two columns: a position in the item names, and a rank.
orderings_from_rank_pairs <- function(x, labels, request) {
  call <- request$call
  is_valid <- function(pairs) {
    length(pairs) == 0 || (is.numeric(pairs) && identical(ncol(pairs), 2L) &&
      all(pairs[, 1] >= 1 & pairs[, 1] <= length(labels), na.rm = TRUE))
  }
  bad <- which(!vapply(x, is_valid, logical(1)))
  if (length(bad) > 0) {
    cli::cli_abort(c(
      "Element {bad[1]} of {.arg x} is not a table of known items and their ranks.",
      i = "Build the preferences again with prefio, or pass a list of vectors."
    ), call = call)
  }
  pairs <- do.call(rbind, c(list(matrix(0L, 0, 2)), unname(x[lengths(x) > 0])))
  row <- rep.int(seq_along(x), lengths(x) %/% 2L)
  ranked <- !is.na(pairs[, 1]) & !is.na(pairs[, 2])
  items <- column_items(labels, length(labels), request)
  users <- row_ids(names(x), length(x), "The names of `x`", call)
  item <- items$code[pairs[ranked, 1]]
  orderings_from_ranks(row[ranked], item, pairs[ranked, 2], users, items$labels, call)
}

is_peer_table <- function(x) {
  sum(vapply(x, is_peer_object, logical(1))) == 1
}

# Both packages keep distinct rankings and their counts in a data frame.
convert_peer_table <- function(x, request) {
  counts <- intersect(c("freq", "frequency", "frequencies"), names(x))
  if (length(counts) > 0) {
    request$weights <- request$weights %||% unname(x[[counts[1]]])
  }
  convert_peer(x[[which(vapply(x, is_peer_object, logical(1)))]], request)
}
