#' Read a PrefLib file
#'
#' Reads the ordinal formats of PrefLib, current or legacy: `soc` and `toc` (complete orders,
#' strict or with ties), and `soi` and `toi` (incomplete ones).
#'
#' The file's header states its numbers of voters, orders and alternatives, and whether the orders
#' are complete or have ties. If the orders disagree with the header, that is an error. Categorical
#' (`cat`) and matching (`wmd`) files are not supported. The limits are those of [as_orderings()],
#' and the file may hold up to 2 GB of text.
#'
#' @param file The path of the file, which may be compressed as `.gz`.
#' @param unranked What an incomplete order says of the other alternatives: that they rank
#'   `"below"` it, as on a ballot, or that their place is `"unknown"`, as for drivers who missed a
#'   race. Required for `soi` and `toi` files, since the format does not say.
#' @param ... Must be empty.
#' @param encoding The encoding of the file, as [iconv()] names it.
#' @return An `orderings` object with one row per line, weighted by its count of voters. The items
#'   are the names of the alternatives, in the file's order. Equal names get a suffix.
#' @references Mattei, N. and Walsh, T. (2013). PrefLib: a library of preference data. *Algorithmic
#'   Decision Theory*.
#' @examples
#' file <- tempfile(fileext = ".toi")
#' writeLines(c(
#'   "# NUMBER ALTERNATIVES: 3",
#'   "# NUMBER VOTERS: 5",
#'   "# ALTERNATIVE NAME 1: tea",
#'   "# ALTERNATIVE NAME 2: jam",
#'   "# ALTERNATIVE NAME 3: bread",
#'   "4: 2,1",
#'   "1: 3,{1,2}"
#' ), file)
#' read_preflib(file, unranked = "below")
#' unlink(file)
#' @export
read_preflib <- function(file, unranked, ..., encoding = "UTF-8") {
  call <- rlang::current_env()
  rlang::check_dots_empty()
  unranked <- if (!missing(unranked)) check_choice(unranked, c("below", "unknown"))
  source <- open_file(file, encoding, call)
  source$lines <- trim_space(read_text_lines(source))
  header <- read_preflib_header(source)
  orders <- read_preflib_orders(source, header)
  is_partial <- orders$size < length(header$items)
  if (is.null(unranked) && (header$type %in% c("soi", "toi") || any(is_partial))) {
    stop_incomplete_preflib(call)
  }
  if (ends_inside_line(source) && isTRUE(is_partial[header$body == length(source$lines)])) {
    cli::cli_warn("{.file {file}} ends without a line break, so its last order may be cut off.")
  }
  data <- new_orderings(
    orders$item, orders$start, header$items,
    tied = orders$tied, unranked = unranked %||% "below"
  )
  set_weights(data, orders$count, call)
}

stop_incomplete_preflib <- function(call) {
  stop_unranked("The orders are incomplete, and PrefLib does not say what they leave out.", call)
}

read_preflib_orders <- function(source, header) {
  body <- header$body
  orders <- cpp_parse_preflib_orders(plain_space(source$lines[body]), header$count_end)
  if (length(orders$count) < length(body)) {
    stop_file(
      source, body[length(orders$count) + 1],
      "is not an order such as {.code {paste0(5, header$count_end, '2,{1,3}')}}."
    )
  }
  check_input_size(sum(orders$count), "users", source$call)
  check_preflib_total(source, "voters", header$n_voters, sum(orders$count))
  check_preflib_total(source, "orders", header$n_orders, length(body))

  row <- rep.int(seq_along(body), orders$size)
  item <- orders$alternative - header$first_number + 1
  unknown <- match(TRUE, item < 1 | item > length(header$items))
  if (!is.na(unknown)) {
    stop_file(
      source, body[row[unknown]],
      "ranks alternative {id_text(orders$alternative[unknown])}, which the header lacks."
    )
  }
  rows <- cpp_sort_into_rows(row, item, orders$rank, length(body), length(header$items))
  if (!is.null(rows$repeated)) {
    stop_file(
      source, body[rows$repeated$row],
      "ranks alternative {rows$repeated$item + header$first_number - 1} twice."
    )
  }
  check_preflib_type(source, header, row[rows$tied], which(orders$size < length(header$items)))
  c(rows[c("item", "start", "tied")], orders[c("count", "size")])
}

check_preflib_total <- function(source, what, stated, found) {
  if (any(stated != found)) {
    stop_file(
      source, NULL,
      "holds {format_count(found)} {what}, but its header says
       {format_count(stated[stated != found][1])}."
    )
  }
}

check_preflib_type <- function(source, header, rows_with_ties, partial_rows) {
  if (header$type %in% c("soc", "soi") && length(rows_with_ties) > 0) {
    stop_file(
      source, header$body[rows_with_ties[1]], "has a tie, which type {.val {header$type}} forbids."
    )
  }
  if (header$type %in% c("soc", "toc") && length(partial_rows) > 0) {
    stop_file(
      source, header$body[partial_rows[1]],
      "leaves out alternatives, which type {.val {header$type}} forbids."
    )
  }
}
