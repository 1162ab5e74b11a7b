#' Turn rankings or a purchase log into orderings
#'
#' Every model takes its data as `orderings`: for each user, a list of items, best or earliest
#' first, which may hold ties. Functions that take data call `as_orderings()` on it.
#'
#' @section Forms of `x`:
#' * **A list** with one vector of items per user, best first. Names are user ids. `NULL` or an
#'   empty vector is a user with no items, and `NA`s at the end are padding. For ties, give the user
#'   a list of groups: `list("a", c("b", "c"))`. An item twice in one ranking is an error. Named
#'   numbers, such as `c(tea = 2, jam = 1)`, need `format`: with `"ranks"` the names are the items,
#'   and with `"orderings"` the numbers are.
#' * **A log**: a data frame with one row per event. See Logs.
#' * **A table**: a data frame or a dense matrix with one row per user. See Tables.
#' * **A sparse matrix** of the Matrix package, users by items. A user's positive items form one
#'   tie. A negative cell is an error.
#' * **`rankings`** of PlackettLuce and **`preferences`** of prefio, alone or in a data frame. There
#'   a column such as `n` or `Freq` gives the counts and one of ids the users, unless `weights` or
#'   `user` names another. PlackettLuce orders only the items in a ranking, so for `rankings` the
#'   default is `unranked = "unknown"`. In its `grouped_rankings` a group is a user. If a group has
#'   several rankings, each is a list of its own, with an id such as `"3_2"` for group 3's second.
#'   What its `read.soi()` and the like return is read too.
#' * **A `top_ordering`** of PLMIX, whose catalogue has as many items as it has columns.
#' * **`orderings`**, of which only what you name changes.
#'
#' @section Logs:
#' Equal times are a tie. Users are sorted by id, so the order of the rows changes nothing.
#'
#' The result keeps every event with its time. If a user has an item more than once, the user's list
#' holds it at its first time, and that is what [dppl_fit()] and [ccrm_fit()] use. The recommender
#' also uses the repeats and the dates, and `as.data.frame(x, repeats = TRUE)` gives them back. With
#' `unranked = "unknown"` a repeat is an error, because it means that the user has several lists.
#'
#' * `user = "user"`, `item = "item"`, `time = "time"`: column names. `time` holds dates, times,
#'   durations, ranks or an ordered factor. With `time = NULL` no order is known: a user's items
#'   form one tie.
#' * `time_format = NULL`: how to read times that are text; see [read_orderings()].
#' * `decreasing = FALSE`: whether a larger `time` comes first, as with points.
#' * `last = NULL`: values of `time`, such as `"DNF"`, that tie for the last place.
#' * `drop_missing = FALSE`: whether to drop rows whose user, item or time is `NA` or empty. They
#'   are an error otherwise.
#'
#' @section Tables:
#' A table needs `format`, because a permutation reads both ways. In both formats an empty cell,
#' `NA`, 0 or -99 holds nothing.
#'
#' * `format = "orderings"`: a row lists items, best first, and empty cells come last. Columns with
#'   names such as `Rank 2` are put in that order. A gap, a repeat or a mark such as `overvote` or
#'   `N/A` is an error: [read_ballots()] cleans those. In a file, the items `2` and `2.0` are one.
#' * `format = "ranks"`: a column is an item and a cell its rank, as a number or as text such as
#'   `2nd choice`. Equal ranks are a tie, and gaps do not matter. Every column is in the catalogue.
#'   Columns without names are numbered, unless `items` has one label for each. If every row has one
#'   0 and none reaches the number of columns, the ranks may count from 0, which is an error.
#'
#' A data frame, or a matrix with up to 1,000 named columns, also takes these:
#'
#' * `columns = NULL`: the names of the columns that hold the list, best first for `"orderings"`.
#'   The others are ignored. Without it, all but `user` and `weights` belong to the list, and one
#'   that looks out of place, such as an age, is an error. Among many ties and gaps such a column
#'   can't always be told, so name the columns whenever there are others.
#' * `user = NULL`: the name of a column of ids. Without it, row names are the ids.
#' * `sep = NULL`: for `"orderings"` in one column, what divides the items, as in `"tea;jam"`. A
#'   list column needs none.
#' * `last = NULL`, `decreasing = FALSE`: for `"ranks"`, as in a log. With `decreasing`, 0 is a
#'   score like any other.
#'
#' The further header rows that survey tools export give the items' labels. A question that all the
#' labels share, as in `Books [Emma]`, is left out of them.
#'
#' @section Ids:
#' Ids are numbers, text or 64-bit integers, and come back in the type that they had. A factor
#' counts by its labels, and its unused levels are ignored. The number 100000 and the text
#' `"100000"` are one id; `"007"` and `"7"` are two. Doubles from 2^53 on are refused, since
#' distinct ids may have been rounded together.
#'
#' Text loses the space around it. A no-break space is a space, and an accent is the same however it
#' is stored. Ids that differ only in case stay distinct, and a message says so. `undervote`,
#' `overvote` and `skipped` are items only if they are in `items`.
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
#'   If you give neither it nor `n_items`, [dppl_fit()] stops on lists that look like a trial or a
#'   league. `new_data` for which you do not give it is read as the fit's data was.
#' @param weights Whole counts, one per ordering, in order or named by user id. An ordering of
#'   weight `w` stands for `w` users, and one of weight 0 is left out. For a data frame, also the
#'   name of a column; for a log, also a count per row.
#' @return An `orderings` object.
#' @seealso [read_orderings()], [read_ballots()] and [read_preflib()] for files;
#'   [orderings-subset], [orderings-convert] and [orderings-print] for the methods.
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
#'
#' survey <- data.frame(name = c("ann", "bob"), age = c(34, 51), order = c("tea;jam", "jam"))
#' as_orderings(survey, format = "orderings", columns = "order", sep = ";", user = "name")
#' @export
as_orderings <- function(x, ..., n_items = NULL, items = NULL, unranked = c("below", "unknown"),
                         weights = NULL) {
  rlang::check_required(x)
  request <- new_request(n_items, items, unranked, weights, rlang::current_env())
  if (isS4(x) && inherits(x, "denseMatrix")) {
    x <- as.matrix(x)
  }
  arguments <- list(...)
  convert <- converter_for(x, arguments, request$call)
  check_form_arguments(convert, rlang::names2(arguments), request$call)
  convert(x, request, ...)
}

# A converter takes the data, the request, and the arguments that belong to its form.
converter_for <- function(x, arguments, call) {
  if (inherits(x, "orderings")) {
    convert_orderings
  } else if (is_peer_object(x)) {
    convert_peer
  } else if (is.data.frame(x)) {
    frame_converter(x, arguments)
  } else if (isS4(x) && inherits(x, "sparseMatrix")) {
    convert_sparse
  } else if (is.matrix(x)) {
    matrix_converter(x, arguments)
  } else if (is_plain_list(x)) {
    convert_list
  } else {
    cli::cli_abort(c(
      "{.arg x} must be a list of vectors, a data frame or a matrix, not {.cls {class(x)}}.",
      i = "Put a single ranking in {.fn list}. Read a file with {.fn read_orderings},
           {.fn read_ballots} or {.fn read_preflib}."
    ), call = call)
  }
}

# For a table with a row per list.
format_converter <- function(format) {
  switch(if (is_comparison(format)) format else "wide",
    pairs = convert_pairs,
    best_worst = convert_best_worst,
    wide = convert_wide
  )
}

has_format <- function(arguments) {
  any(c("format", "columns", "sep") %in% names(arguments))
}

frame_converter <- function(x, arguments) {
  if (has_format(arguments)) {
    format_converter(arguments[["format"]])
  } else if (inherits(x, "preflib")) {
    convert_preflib_table
  } else if (is_peer_table(x)) {
    convert_peer_table
  } else {
    convert_log
  }
}

# A table is read a column at a time, which would be slow for a whole shop's catalogue.
matrix_converter <- function(x, arguments) {
  format <- arguments[["format"]]
  if (inherits(x, "top_ordering")) {
    convert_top_ordering
  } else if (is_comparison(format) || (!is.null(colnames(x)) && ncol(x) <= 1000)) {
    format_converter(format)
  } else {
    convert_matrix
  }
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
      i = "It takes {.arg {own}}.",
      i = switch(unknown[1],
        winner = '{.arg winner} needs {.code format = "pairs"}.',
        best = ,
        worst = '{.arg best} and {.arg worst} need {.code format = "best_worst"}.'
      )
    ), call = call)
  }
}

convert_orderings <- function(x, request) {
  x <- migrate_orderings(x, "x", request$call)
  apply_request(x, request, x$stated)
}
