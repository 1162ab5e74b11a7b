#' Turn rankings or a purchase log into orderings
#'
#' Every model takes its data as `orderings`: for each user, a list of items, best or earliest
#' first, which may hold ties. Functions that take data call `as_orderings()` on it.
#'
#' @section Forms of `x`:
#' * **A list** with one vector of items per user, best first. Names are user ids. `NULL` or an
#'   empty vector is a user with no items, and `NA`s at the end are padding. For ties, give the user
#'   a list of groups: `list("a", c("b", "c"))`. An item twice in one ranking is an error.
#' * **A data frame** with one row per event. Equal times are a tie. When a user has an item more
#'   than once, the first time counts, and a message says how many rows that leaves out. Users are
#'   sorted by id, so the order of the rows changes nothing. It takes these arguments:
#'   * `user = "user"`, `item = "item"`, `time = "time"`: column names. `time` holds dates, times or
#'     ranks, smallest first. With `time = NULL` no order is known: a user's items form one tie.
#'   * `time_format = NULL`: how to read times that are text; see [read_orderings()].
#'   * `drop_missing = FALSE`: whether to drop rows whose user, item or time is `NA` or empty. They
#'     are an error otherwise.
#' * **A dense matrix** with one row per user, and 0 or `NA` as padding. Row names are user ids. It
#'   needs `format`, because a permutation reads both ways:
#'   * `format = "orderings"`: a row lists items, best first, and padding comes last.
#'   * `format = "ranks"`: a column is an item and a cell its rank. Equal ranks are a tie.
#' * **A data frame with one row per user** is read as a matrix, if `format` is given. `user` then
#'   names its column of ids, if it has one.
#' * **A sparse matrix** of the Matrix package, users by items. A user's non-zero items form one
#'   tie.
#' * **`rankings`** of PlackettLuce and **`preferences`** of prefio, or a data frame of them with
#'   their frequencies. PlackettLuce orders only the items in a ranking, so for `rankings` the
#'   default is `unranked = "unknown"`. A `top_ordering` matrix of PLMIX needs no `format`.
#' * **`orderings`**, of which only what you name changes.
#'
#' Where columns are items, every column is in the catalogue. Columns without names are numbered,
#' unless `items` has one label for each.
#'
#' @section Ids:
#' Ids are numbers, text or 64-bit integers, and come back in the type that they had. A factor
#' counts by its labels, and its unused levels are ignored. The number 100000 and the text
#' `"100000"` are one id; `"007"` and `"7"` are two. Doubles from 2^53 on are refused, since
#' distinct ids may have been rounded together.
#'
#' @section Limits:
#' At most 2 billion entries (user-item pairs) and 2 billion users, weights included. `n_items` goes
#' up to 1e15 and costs no memory. A matrix or PrefLib file may have 100 million items.
#'
#' @param x The data, in one of the forms below.
#' @param ... The arguments for that form. Any other is an error.
#' @param n_items The size of the catalogue, when it holds more than the known items.
#' @param items The labels of the catalogue, when it holds more than the items seen. Results follow
#'   this order. Without it, numbers are sorted by value and text by code point.
#' @param unranked What a list says of the items that it leaves out. With `"below"` it is the top of
#'   a ranking of the whole catalogue. With `"unknown"` it orders only the items in it.
#' @param weights Whole counts, one per ordering, in order or named by user id. An ordering of
#'   weight `w` stands for `w` users, and one of weight 0 is left out. For a data frame: the name of
#'   a column, a count per row, or counts named by user id.
#' @return An `orderings` object.
#' @seealso [read_orderings()] and [read_preflib()] for files; [orderings-subset],
#'   [orderings-convert] and [orderings-print] for the methods.
#' @examples
#' as_orderings(list(ann = c("tea", "jam"), bob = "jam"), n_items = 100)
#'
#' purchases <- data.frame(
#'   customer = c(7, 7, 7, 8),
#'   item = c("tea", "jam", "bread", "jam"),
#'   time = c("2024-03-01", "2024-03-09", "2024-03-09", "2024-03-02")
#' )
#' as_orderings(purchases, user = "customer")
#'
#' ranks <- rbind(c(tea = 2, jam = 1, bread = 0), c(1, 1, 2))
#' as_orderings(ranks, format = "ranks", weights = c(10, 3))
#' @export
as_orderings <- function(x, ..., n_items = NULL, items = NULL, unranked = c("below", "unknown"),
                         weights = NULL) {
  rlang::check_required(x)
  request <- new_request(n_items, items, unranked, weights, rlang::current_env())
  convert <- converter_for(x, "format" %in% ...names(), request$call)
  check_form_arguments(convert, rlang::names2(list(...)), request$call)
  convert(x, request, ...)
}

# A converter takes the data, the request, and the arguments that belong to its form.
converter_for <- function(x, has_format, call) {
  if (inherits(x, "orderings")) {
    convert_orderings
  } else if (is_peer_object(x)) {
    convert_peer
  } else if (is.data.frame(x)) {
    table_converter(x, has_format)
  } else if (isS4(x) && inherits(x, "sparseMatrix")) {
    convert_sparse
  } else if (is.matrix(x) || (isS4(x) && inherits(x, "Matrix"))) {
    convert_matrix
  } else if (is_plain_list(x)) {
    convert_list
  } else {
    cli::cli_abort(c(
      "{.arg x} must be a list of vectors, a data frame or a matrix, not {.cls {class(x)}}.",
      i = "Put a single ranking in {.fn list}. Read a file with {.fn read_orderings} or
           {.fn read_preflib}."
    ), call = call)
  }
}

table_converter <- function(x, has_format) {
  if (is_peer_table(x)) convert_peer_table else if (has_format) convert_wide_table else convert_log
}

# Names must match exactly, which R's own matching of arguments would not ask.
check_form_arguments <- function(convert, given, call) {
  own <- setdiff(names(formals(convert)), c("x", "request"))
  unknown <- setdiff(given, own)
  if (length(unknown) > 0) {
    own <- c(own, "n_items", "items", "unranked", "weights")
    cli::cli_abort(c(
      if (nzchar(unknown[1])) {
        "There is no argument {.arg {unknown[1]}} for data of this form."
      } else {
        "The arguments after {.arg x} must be named."
      },
      i = "It takes {.arg {own}}."
    ), call = call)
  }
}

convert_orderings <- function(x, request) {
  x <- migrate_orderings(x, "x", request$call)
  apply_request(x, request)
}
