#' Turn rankings, comparisons or a purchase log into orderings
#'
#' Every model in the package takes its data as an `orderings` object. It holds, for each user, a
#' list of items with the best or earliest one first. A list may have ties, and a user may have
#' several lists. The functions that take data call `as_orderings()` for you, but calling it
#' yourself lets you check how the data was read.
#'
#' @section Forms of `x`:
#' | your data | how to pass it | see below |
#' | --- | --- | --- |
#' | a vector of items for each user | a list | Lists |
#' | a row for each purchase, or for each ranked item | a data frame | Logs |
#' | a row for each user, and a column for each item or rank | with `format` | Tables |
#' | a row for each game, pair or best-worst question | with `format` | Comparisons |
#' | a sparse matrix, or an object of another package | as it is | Other objects |
#'
#' @section Lists:
#' Give one vector of items for each user, best first. The names of the list are the user ids. Use
#' `NULL` or an empty vector for a user with no items. `NA`s at the end of a vector are ignored. An
#' item that comes twice in one vector is an error.
#'
#' For a ranking with ties, give a list of groups: `list("a", c("b", "c"))` puts `a` first and ties
#' `b` with `c`.
#'
#' Named numbers such as `c(tea = 2, jam = 1)` can be read in two ways, so they need `format`. With
#' `format = "ranks"`, the names are the items and the numbers are their ranks. With
#' `format = "orderings"`, the numbers are the items.
#'
#' @section Logs:
#' A log is a data frame with one row for each event, such as a purchase. Each user's items are put
#' in order of time, and items with equal times are tied. Users are sorted by id, so the order of
#' the rows does not matter.
#'
#' * `user = "user"`, `item = "item"`, `time = "time"`: the names of the columns. `time` may hold
#'   dates, times, durations, ranks or an ordered factor. Use `time = NULL` if no order is known,
#'   which ties all of a user's items.
#' * `task = NULL`: see Several lists per user.
#' * `time_format = NULL`: how to read times that are text. See [read_orderings()].
#' * `decreasing = FALSE`: whether a larger `time` comes first, as with points.
#' * `last = NULL`: values of `time`, such as `"DNF"`, that tie for the last place.
#' * `drop_missing = FALSE`: whether to leave out rows in which one of these columns is `NA` or
#'   empty. Such rows are an error otherwise.
#'
#' The result keeps every event with its time. If a user has an item more than once, the user's list
#' holds it at its first time, and that is what [dppl_fit()] and [ccrm_fit()] use. The recommender
#' also uses the repeats and the dates, and `as.data.frame(x, repeats = TRUE)` gives them back. With
#' `unranked = "unknown"`, an item twice in one list is an error, because it means that the list is
#' really several.
#'
#' @section Tables:
#' A table is a data frame or a matrix with one row for each user. It needs `format`, because a row
#' such as 2, 3, 1 could be either items or ranks. In both formats, a cell that is empty or holds
#' `NA`, 0 or -99 means no answer.
#'
#' * With `format = "orderings"`, each row lists items, best first, and any empty cells come last.
#'   Columns with names such as `Rank 2` are put in the order of those ranks. A gap, a repeated item
#'   or a mark such as `overvote` is an error. Use [read_ballots()] to clean those.
#' * With `format = "ranks"`, each column is an item, and each cell is the rank that the user gave
#'   it. A rank is a number, or text such as `2nd choice`. Equal ranks are a tie, and skipped ranks
#'   do not matter. Columns without names are numbered, unless `items` has a label for each. If the
#'   ranks seem to count from 0, an error asks you to add 1 to them.
#'
#' A data frame, or a matrix with up to 1,000 named columns, also takes these arguments:
#'
#' * `columns = NULL`: the names of the columns that hold the list, best first for `"orderings"`.
#'   Other columns are then ignored. By default, the list is in every column that no argument names,
#'   and a column that looks out of place, such as an age, is an error. That check can miss such a
#'   column, so give `columns` whenever the table has others.
#' * `user = NULL`: the name of a column of user ids. By default, the row names are the ids.
#' * `task = NULL`: see Several lists per user.
#' * `sep = NULL`: if one column of text holds the whole list, as in `"tea;jam"`, the text between
#'   its items. A list column needs no `sep`.
#' * `last = NULL`, `decreasing = FALSE`: as in a log, for `"ranks"`. With `decreasing = TRUE`, 0 is
#'   a score like any other.
#'
#' Survey tools often export a second header row with the text of each question, which then gives
#' the items' labels. If all labels share a question, as `Books [Emma]` and `Books [Dune]` do, only
#' the item's name is kept.
#'
#' @section Comparisons:
#' These tables have one row for each comparison. A comparison orders only the items that it shows,
#' so `unranked` is always `"unknown"`.
#'
#' With `format = "pairs"`, a row is a game or a choice between two items.
#'
#' * `columns = NULL`: the names of the two columns that hold the sides. You can leave it out if
#'   only two columns are left after those that other arguments name.
#' * `winner = NULL`: the name of a column that holds either the winning item or the name of its
#'   column. For a draw it holds a word such as `tie`, `draw`, `both` or `no preference`. Without
#'   `winner`, the first side won; if `columns` is not given either, a column called `loser` is the
#'   second side.
#'
#' A draw says that the two sides did equally well. It exists only in this format: any other tie
#' means that the order is not known.
#'
#' With `format = "best_worst"`, a row is a set of items from which the best and the worst were
#' chosen, as in MaxDiff surveys. The other items are tied between those two.
#'
#' * `columns`: the names of the columns that hold the items shown. A smaller set ends in empty
#'   cells.
#' * `best = NULL`, `worst = NULL`: the names of the columns of the choices, of which you need at
#'   least one. They hold the item, the name of its column, its position (1, 2, ...) or the letter
#'   of that position (A to Z). An empty cell means that the choice was not made.
#'
#' Both formats take `user`, `task` and `drop_missing`. A user may have many rows, with or without
#' `task`. Without `user`, each row is a user of its own.
#'
#' @section Several lists per user:
#' In a log or a table, `task` names a column that tells a user's lists apart, such as the number of
#' a survey's question. [dppl_fit()] keeps all of a user's lists in one cluster. The other models
#' take only one list for each user.
#'
#' With `task`, the default is `unranked = "unknown"`: each list orders only the items that it
#' shows. If the lists are each the user's favourites among all items, give `unranked = "below"`.
#' Where the data leaves this in doubt, [dppl_fit()] stops and asks.
#'
#' @section Other objects:
#' * **A sparse matrix** of the Matrix package has a row for each user and a column for each item.
#'   The items with a positive cell are tied. A negative cell is an error.
#' * **`rankings`** of PlackettLuce and **`preferences`** of prefio can be passed alone or in a data
#'   frame. In a data frame, a column such as `n` or `Freq` gives the counts and a column of ids
#'   gives the users, unless you name others in `weights` or `user`. PlackettLuce orders only the
#'   items in a ranking, so the default for `rankings` is `unranked = "unknown"`.
#' * In PlackettLuce's **`grouped_rankings`**, each group is a user, and its rankings are that
#'   user's lists. The results of its `read.soi()` and similar functions are read too.
#' * **A `top_ordering`** of PLMIX has as many items in its catalogue as it has columns.
#' * For **`orderings`**, only what you name in the other arguments changes.
#'
#' @section Ids:
#' Ids may be numbers, text or 64-bit integers, and results give them back in the same type. A
#' factor is read by its labels, and its unused levels are ignored. The number 100000 and the text
#' `"100000"` are the same id, but `"007"` and `"7"` are different ids. Doubles from 2^53 on are
#' refused, because different ids may have been rounded to the same number.
#'
#' Space around a text id is removed. A no-break space counts as a space, and an accent is the same
#' however it is stored. Ids that differ only in case stay different, and a message tells you so.
#' `undervote`, `overvote` and `skipped` are taken as items only if you list them in `items`.
#'
#' @section Limits:
#' The data may have up to 2 billion users, counting their weights, and 2 billion entries. An entry
#' is an item in a list, or an event of a log. `n_items` may be up to 1e15 and takes no memory. A
#' matrix or a PrefLib file may have 100 million items. Each model's help page has its own,
#' lower limits.
#'
#' [dppl_fit()], [hybrid_fit()] and [split_histories()] store a row with a count in `weights` once.
#' [ccrm_fit()], [score_recommendations()] and `update()` of a recommender need a copy of the row
#' for each user. They refuse if that would add more than 1 million users or 20 million entries.
#'
#' @param x The data, in one of the forms below.
#' @param ... The arguments for that form, which its section describes. Any other is an error.
#' @param n_items The size of the catalogue, which is the set of all items that a user could list.
#'   Give it if there are more items than the data shows.
#' @param items The labels of the catalogue's items, if there are more than the data shows or you
#'   want results in this order. By default, numbers are sorted by value and text by code point.
#' @param unranked What a list says about the items that it leaves out. `"below"` means that they
#'   rank lower, as on a ballot. `"unknown"` means that they were not compared, as in a race. If you
#'   give neither this nor `n_items`, [dppl_fit()] stops and asks when the lists look like a trial
#'   or a league. If you do not give it for `new_data`, the value of the fit's data is used.
#' @param weights How many users each user in the data stands for, as whole numbers. Give them in
#'   the users' order or named by user id. A user of weight 0 is left out. For a data frame, this
#'   may be the name of a column. Where a user has several rows, the count is the same in all of
#'   them. Fractional survey weights are not supported.
#' @return An `orderings` object.
#' @seealso [read_orderings()], [read_ballots()] and [read_preflib()] for files;
#'   [orderings-subset], [orderings-labels], [orderings-convert] and [orderings-print] for the
#'   methods.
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
#'
#' games <- data.frame(home = c("Ox", "Elk"), away = c("Elk", "Yak"), result = c("away", "draw"))
#' as_orderings(games, format = "pairs", columns = c("home", "away"), winner = "result")
#'
#' maxdiff <- data.frame(
#'   person = "ann", a = "tea", b = c("jam", "egg"), c = "bun", most = c(2, 3), least = 1
#' )
#' as_orderings(
#'   maxdiff,
#'   format = "best_worst", columns = c("a", "b", "c"), best = "most", worst = "least",
#'   user = "person"
#' )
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
