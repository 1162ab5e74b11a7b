# Orderings from a list with one element per user: a vector of items, or a list of tied groups.

# Other classes that are built on a list, such as a fit, do not hold one user per element.
is_plain_list <- function(x) {
  is.list(x) && (!is.object(x) || inherits(x, c("list", "listof", "by", "AsIs")))
}

convert_list <- function(x, request) {
  apply_request(orderings_from_list(x, request$call), request)
}

orderings_from_list <- function(x, call) {
  users <- row_ids(names(x), length(x), "The names of `x`", call)
  x <- unclass(x)
  types <- cpp_element_types(x)
  if (any(types == "list")) {
    return(orderings_from_groups(x, types == "list", users, call))
  }
  sizes <- lengths(x, use.names = FALSE)
  ids <- flatten_ids(x, types, sizes, seq_along(x), call)
  if (anyNA(ids)) {
    return(orderings_from_padded(ids, sizes, is.na(ids), users, call))
  }
  orderings_from_sequences(ids, sizes, users, call)
}

row_ids <- function(names, n_rows, what, call) {
  check_input_size(n_rows, "users", call)
  if (is.null(names) || n_rows == 0) seq_len(n_rows) else check_distinct_ids(names, what, call)
}

# The vectors end to end. `rows` gives the user of each vector, for messages.
flatten_ids <- function(vectors, types, sizes, rows, call) {
  check_input_size(sum(as.double(sizes)), "entries", call)
  if (any(types == "table")) {
    cli::cli_abort(c(
      "The items in element {rows[match('table', types)]} of {.arg x} are a matrix.",
      i = "Give each user one vector, or pass the matrix itself with its {.arg format}."
    ), call = call)
  }
  used <- unique(types[sizes > 0])
  if (all(used %in% c("integer", "double")) || identical(used, "character")) {
    return(unlist(vectors[sizes > 0], use.names = FALSE) %||% integer())
  }
  for (i in which(sizes > 0 & !types %in% c("integer", "double", "character"))) {
    check_id_type(vectors[[i]], paste0("The items in element ", rows[i], " of `x`"), call)
  }
  # A lone NA is logical, and must not decide the type of the ids.
  blank <- types == "logical"
  ids <- combine_ids(vectors[!blank])
  filled <- rep.int(!blank, sizes)
  ids[ifelse(filled, cumsum(filled), NA_integer_)]
}

encode_items <- function(ids, sizes, call) {
  coded <- encode_ids(ids, "Item ids", call)
  absent <- is_missing_id(coded$labels)
  if (any(absent)) {
    row <- findInterval(which.max(absent[coded$code]) - 1L, row_offsets(sizes))
    cli::cli_abort(c(
      sprintf("Row %d of {.arg x} has a missing or empty item.", row),
      i = "Remove it, or give it an id."
    ), call = call)
  }
  coded
}

orderings_from_sequences <- function(ids, sizes, users, call) {
  coded <- encode_items(ids, sizes, call)
  start <- row_offsets(sizes)
  repeated <- cpp_find_repeated_item(coded$code, start, length(coded$labels))
  check_no_repeat(repeated, users, coded$labels, call)
  new_orderings(coded$code, start, coded$labels, users = users)
}

# Padding inside a row may be a lost item, or an item numbered 0, so it is never closed up.
orderings_from_padded <- function(ids, sizes, is_padding, users, call) {
  row <- rep.int(seq_along(sizes), sizes)[!is_padding]
  kept <- tabulate(row, length(sizes))
  after_gap <- sequence(sizes)[!is_padding] > kept[row]
  if (any(after_gap)) {
    cli::cli_abort(c(
      "Row {row[which.max(after_gap)]} of {.arg x} has an item after its padding.",
      i = "Padding ({.code NA}, or 0 in a matrix) must come last: close the gap.",
      i = "If 0 is an item, pass a list of vectors."
    ), call = call)
  }
  orderings_from_sequences(ids[!is_padding], kept, users, call)
}

orderings_from_groups <- function(x, is_grouped, users, call) {
  x[!is_grouped] <- lapply(x[!is_grouped], list)
  parts <- as.list(unlist(x, recursive = FALSE, use.names = FALSE))
  part_row <- rep.int(seq_along(x), lengths(x))
  part_sizes <- lengths(parts)
  ids <- flatten_ids(parts, cpp_element_types(parts), part_sizes, part_row, call)
  row <- rep.int(part_row, part_sizes)
  coded <- encode_items(ids, tabulate(row, length(x)), call)
  rank <- ifelse(is_grouped[row], rep.int(seq_along(parts), part_sizes), seq_along(row))
  orderings_from_ranks(row, coded$code, rank, users, coded$labels, call)
}
