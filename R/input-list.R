# Orderings from a list with one element per user: a vector of items, or a list of tied groups.

# Other classes that are built on a list, such as a fit, do not hold one user per element.
is_plain_list <- function(x) {
  is.list(x) && (!is.object(x) || inherits(x, c("list", "listof", "by", "AsIs")))
}

convert_list <- function(x, request, format = NULL) {
  call <- request$call
  users <- row_ids(names(x), length(x), "The names of `x`", call)
  x <- unclass(x)
  if (is.null(format)) {
    check_no_named_numbers(x, call)
  }
  is_ranks <- !is.null(format) && check_format(format, call) == "ranks"
  read <- if (is_ranks) orderings_from_named_ranks else orderings_from_list
  apply_request(read(x, users, request), request)
}

orderings_from_list <- function(x, users, request) {
  call <- request$call
  types <- cpp_element_types(x)
  if (any(vapply(x[types == "object"], inherits, NA, "task_lists"))) {
    return(orderings_from_task_lists(x, users, request))
  }
  if (any(types == "list")) {
    return(orderings_from_groups(x, types == "list", users, request))
  }
  sizes <- lengths(x, use.names = FALSE)
  coded <- encode_ids(flatten_ids(x, types, sizes, seq_along(x), call), "Item ids", call)
  coded <- drop_labels(coded, is.na)
  check_items(coded, sizes, request)
  orderings_from_padded(coded, sizes, users, x_origin, call)
}

is_place_name <- function(names) {
  is_rank_label(names) | grepl("^Var\\d+$", names)
}

is_named_numbers <- function(x) {
  are_numbers <- is.numeric(unlist(x)) || (is.character(x) && length(x) > 1 && are_text_ranks(x))
  are_numbers && all(lengths(x) == 1) && rlang::is_named(x) && !is.data.frame(x)
}

# Such as a row of a table of text. sapply() names text by itself, and that says nothing.
are_text_ranks <- function(x) {
  all(x %in% c(seq_along(x), NA)) && !all(is.na(x)) && !all(names(x) %in% x)
}

# Names that are places, such as "first" or expand.grid()'s "Var1", leave no doubt.
check_no_named_numbers <- function(x, call) {
  rows <- which(cpp_has_names(x) & lengths(x) > 0)
  if (length(rows) == 0 || all(is_place_name(unique(unlist(lapply(x[rows], names)))))) {
    return()
  }
  named <- Find(function(row) is_named_numbers(x[[row]]), rows)
  if (!is.null(named)) {
    cli::cli_abort(c(
      "Element {named} of {.arg x} holds named numbers, which can be read in two ways.",
      i = '{.code format = "ranks"}: the names are the items, and the numbers their ranks.',
      i = '{.code format = "orderings"}: the numbers are the items, best first.'
    ), call = call)
  }
}

orderings_from_named_ranks <- function(x, users, request) {
  call <- request$call
  is_valid <- function(ranks) all(is.na(ranks)) || is_named_numbers(ranks)
  bad <- match(FALSE, vapply(x, is_valid, NA))
  if (!is.na(bad)) {
    cli::cli_abort("Element {bad} of {.arg x} must hold ranks named by item.", call = call)
  }
  x[!cpp_has_names(x)] <- list(NULL)
  sizes <- lengths(x, use.names = FALSE)
  coded <- encode_ids(as.character(unlist(lapply(x, names))), "Item ids", call)
  check_items(coded, sizes, request)
  rank <- as.double(unlist(x, use.names = FALSE))
  cells <- list(row = rep.int(seq_along(x), sizes), column = coded$code, rank = rank)
  cells <- ranked_cells(cells, length(coded$labels), x_origin, call)
  orderings_from_ranks(cells$row, cells$column, cells$rank, users, coded$labels, call)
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

check_items <- function(coded, sizes, request) {
  check_no_marker(coded, request, row_finder(sizes), x_origin)
  absent <- is_missing_id(coded$labels)
  if (any(absent)) {
    cli::cli_abort(c(
      "Row {row_finder(sizes)(which.max(absent[coded$code]))} of {.arg x} has a missing or empty
       item.",
      i = "Remove it, or give it an id."
    ), call = request$call)
  }
}

# The rows lie end to end in `coded`, where NA is padding. Padding inside a row may be a lost item,
# or an item numbered 0, so it is never closed up.
orderings_from_padded <- function(coded, sizes, users, origin, call) {
  code <- coded$code
  if (anyNA(code)) {
    filled <- which(!is.na(code))
    row <- rep.int(seq_along(sizes), sizes)[filled]
    place <- sequence(sizes)[filled]
    sizes <- tabulate(row, length(sizes))
    gap <- row[match(TRUE, place > sizes[row])]
    if (!is.na(gap)) {
      cli::cli_abort(c(
        "{describe_place(gap, origin)} has an item after its padding, for user
         {.val {id_text(users[gap])}}.",
        i = "Padding (an empty cell, {.code NA}, or 0 in a table) must come last: close the gap.",
        i = "If 0 is an item, pass a list of vectors.",
        i = ballots_advice
      ), call = call)
    }
    code <- code[filled]
  }
  start <- row_offsets(sizes)
  repeated <- cpp_find_repeated_item(code, start, length(coded$labels))
  check_no_repeat(repeated, users, coded$labels, origin, call)
  new_orderings(code, start, coded$labels, users = users)
}

orderings_from_sequences <- function(ids, sizes, users, call) {
  orderings_from_padded(encode_ids(ids, "Item ids", call), sizes, users, x_origin, call)
}

orderings_from_groups <- function(x, is_grouped, users, request) {
  call <- request$call
  x[!is_grouped] <- lapply(x[!is_grouped], list)
  parts <- as.list(unlist(x, recursive = FALSE, use.names = FALSE))
  part_row <- rep.int(seq_along(x), lengths(x))
  part_sizes <- lengths(parts)
  ids <- flatten_ids(parts, cpp_element_types(parts), part_sizes, part_row, call)
  row <- rep.int(part_row, part_sizes)
  coded <- encode_ids(ids, "Item ids", call)
  check_items(coded, tabulate(row, length(x)), request)
  rank <- ifelse(is_grouped[row], rep.int(seq_along(parts), part_sizes), seq_along(row))
  orderings_from_ranks(row, coded$code, rank, users, coded$labels, call)
}
