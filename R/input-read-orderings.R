#' Read a log, a table of ranks or comparisons from a file
#'
#' Reads delimited text or an `.xlsx` workbook, and treats it as [as_orderings()] treats a data
#' frame. By default the file is a log, with one row for each event. With `format`, it is a table
#' with one row for each user or comparison. Ids are read as text, so `007` and `7` are different
#' ids.
#'
#' @section The file:
#' Fields may be separated by commas, semicolons, tabs or `|`, and the separator is found for you.
#' A field may be in double quotes, inside which a quote is written twice.
#'
#' The header is the row that has the columns that you name. It must be among the first 100 rows.
#' Case and surrounding space in a name do not matter. If you name no column, the header is the
#' first full row. A column without a name is called `V1`, `V2` and so on, by its position.
#'
#' Titles above the header, repeated headers and empty rows are skipped. There is one exception: in
#' a table that has only the columns of the list, a row of empty cells is a user with no items. If
#' all items in a table are whole numbers, `2` and `2.0` are the same item.
#'
#' A row with too few or too many fields is an error that gives its line. So is a last timestamp
#' that is cut short. A file that was cut between two rows, or inside an id in the last column,
#' looks whole and is read as it is.
#'
#' @section Limits:
#' The limits of [as_orderings()] apply. A text file may hold up to 2 GB, except that an
#' uncompressed log in UTF-8 may be larger. A workbook may hold up to 500 MB once it is unpacked,
#' and a sheet's last row times its last column may be up to 100 million.
#'
#' @section Times:
#' Times put each user's events in order. The forms below are recognised without your help, and you
#' can insist on one with `time_format`.
#'
#' | `time_format` | examples |
#' | --- | --- |
#' | `"point"`, `"comma"` | numbers with that decimal mark: ranks, or seconds since 1970 |
#' | `"rank"` | `Rank 1`, `2nd`, `third choice`, `T4`, `=4` |
#' | `"ymd"` | `2024-12-31`, `2024-12-31T18:30:00+01:00` |
#' | `"dmy"` | `31/12/2024 18:30`, `31.12.24`, `1 Sept 2024` |
#' | `"mdy"` | `12/31/2024 6:30 PM`, `Dec 31, 2024` |
#' | `"ym"`, `"my"`, `"week"` | `2024-12`, `12.2024`, `2024-W05` |
#' | `"compact"` | `20241231T183000Z` |
#' | `"duration"` | `19:58` as minutes and seconds, `1:01:12` |
#' | `"clock"` | `19:58` as hours and minutes, `6:30 PM` |
#'
#' A time without a zone is taken as UTC, and names of months must be English. In a workbook, cells
#' that are formatted as dates are read as dates.
#'
#' Some columns can be read in two ways, such as `01/02/2024` and `02/01/2024`, or `1.500` and
#' `999`. If the two readings give different orders, an error asks for `time_format`. If they give
#' the same order, only that order is kept. Dates without separators, such as `31122024`, always
#' need `time_format`. Seconds since 1970 are read as plain numbers, not as dates.
#'
#' @param file The path of a workbook, or of a text file, which may be compressed as `.gz`.
#' @param ... Must be empty.
#' @param user,item,time The names of the columns of a log. Use `time = NULL` if no order is known.
#'   A table has no `item` or `time`, and its rows are numbered unless you give `user`.
#' @param time_format One of the names under Times, or a [strptime()] format that matches the whole
#'   of each value.
#' @param drop_missing Whether to leave out the rows of a log or of comparisons in which a value is
#'   missing. Such rows are an error otherwise.
#' @param format The kind of table: `"ranks"`, `"orderings"`, `"pairs"` or `"best_worst"`. These are
#'   described in [as_orderings()].
#' @param columns The names of the columns of a table that hold the list, or the items compared.
#' @param sep If one cell holds a whole list, the text between its items. This is not the separator
#'   of the file's fields.
#' @param last Times or ranks, such as `"DNF"`, that tie for the last place.
#' @param decreasing Whether a larger time or rank comes first, as with points.
#' @param na The texts that mean a missing value, besides an empty cell. `"NA"` is missing only
#'   without quotes around it, and other texts also with them. Use `na = character()` if `NA` is an
#'   id.
#' @param encoding The encoding of a text file, as [iconv()] names it.
#' @param quote Whether fields may be in double quotes. With `FALSE`, a quote is ordinary text.
#' @param sheet The name of a workbook's sheet. It is needed only if several sheets have such a
#'   table.
#' @param weights The name of a column that says how many users each user stands for, or such counts
#'   named by user id.
#' @param task The name of a column that tells a user's several lists apart.
#' @param winner,best,worst The names of the columns that hold the result of a comparison. See
#'   Comparisons in [as_orderings()].
#' @inheritParams as_orderings
#' @return An `orderings` object.
#' @seealso [read_ballots()] for elections, and [read_preflib()].
#' @examples
#' file <- tempfile(fileext = ".csv")
#' writeLines(c(
#'   "Customer;Item;Date",
#'   "007;tea;31.01.2024",
#'   "007;jam;02.02.2024",
#'   "7;jam;02.02.2024"
#' ), file)
#' read_orderings(file, user = "customer", time = "date")
#'
#' writeLines(c("name,age,tea,jam,egg", "ann,34,2nd,1st,3rd", "bob,51,1st,,2nd"), file)
#' read_orderings(file, format = "ranks", columns = c("tea", "jam", "egg"), user = "name")
#'
#' writeLines(c("home,away,result", "Ox,Elk,away", "Elk,Yak,draw"), file)
#' read_orderings(file, format = "pairs", winner = "result")
#' unlink(file)
#' @export
read_orderings <- function(file, ..., user = "user", item = "item", time = "time",
                           time_format = NULL, drop_missing = FALSE, na = "NA", encoding = "UTF-8",
                           quote = TRUE, n_items = NULL, items = NULL,
                           unranked = c("below", "unknown"), weights = NULL, format = NULL,
                           columns = NULL, sep = NULL, last = NULL, decreasing = FALSE,
                           sheet = NULL, task = NULL, winner = NULL, best = NULL, worst = NULL) {
  call <- rlang::current_env()
  rlang::check_dots_empty()
  request <- new_request(n_items, items, unranked, weights, call)
  source <- open_file(
    file, encoding, call,
    na = na, quote = check_flag(quote), sheet = sheet, list_separator = sep
  )
  # As in as_orderings(), a form has its own defaults and takes only its own arguments.
  common <- c("file", "na", "encoding", "quote", "sheet", "n_items", "items", "unranked", "weights")
  arguments <- mget(setdiff(names(match.call())[-1], common), call)
  arguments <- arguments[!vapply(arguments, is.null, NA) | names(arguments) == "time"]
  convert <- if (has_format(arguments)) format_converter(format) else convert_log
  check_form_arguments(convert, names(arguments), call)
  if (has_format(arguments)) check_table_size(source)
  rlang::exec(convert, source, request, !!!arguments)
}
