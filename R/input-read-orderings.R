#' Read a purchase log or a table of ranks from a file
#'
#' Reads delimited text or an `.xlsx` workbook, and treats it as [as_orderings()] treats a data
#' frame. It is a log with one row per event, or, if `format` is given, a table with one row per
#' user. Ids are read as text, as typed apart from the space around them, so `007` and `7` stay
#' distinct.
#'
#' @section The file:
#' Fields are separated by commas, semicolons, tabs or `|`, and quoted as in RFC 4180. The header is
#' the row, among the first 100, that has the columns that you name; case and surrounding space do
#' not matter. If you name none, it is the first full row. A column without a name is called `V1`,
#' `V2` and so on, by its place.
#'
#' Titles above the header, the header again, and empty rows are skipped. But if a table has only
#' the columns of the list, a row of empty cells is a user with no items.
#'
#' A row with too few or too many fields is an error that gives its line, and so is a last timestamp
#' that is cut short. A file that is cut between two rows, or inside an id in the last column, can't
#' be told from a whole one. The limits are those of [as_orderings()], and 2 GB of text for a file
#' that is compressed or not in UTF-8.
#'
#' @section Times:
#' Dates and numbers are kept, and put each user's events in order. These forms are
#' recognised, and `time_format` can insist on one:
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
#' A time without a zone is taken as UTC, and names of months are English. If the whole column reads
#' in two ways that put it in different orders, an error asks for `time_format`. That happens with
#' `01/02/2024` beside `02/01/2024`, and with `1.500` beside `999`. Dates such as `31122024` always
#' need it.
#'
#' @param file The path of a text file, which may be compressed as `.gz`, or of a workbook.
#' @param ... Must be empty.
#' @param user,item,time The names of the columns of a log. `time = NULL` means that no order is
#'   known. With `format`, there is no `item` or `time`, and without `user` the rows are numbered.
#' @param time_format One of the names under Times, or a [strptime()] format that matches each value
#'   whole.
#' @param drop_missing Whether to leave out the rows of a log with a missing user, item or time.
#'   They are an error otherwise.
#' @param format,columns,sep For a table with one row per user: whether it holds `"ranks"` or
#'   `"orderings"`, the names of the columns of the list, and what divides the items if one cell
#'   holds them all. See [as_orderings()].
#' @param last Times or ranks, such as `"DNF"`, that tie for the last place.
#' @param decreasing Whether a larger time or rank comes first, as with points.
#' @param na What marks a missing value, besides an empty cell. A quoted `"NA"` is always an id;
#'   with `na = character()` a bare one is too. Other marks count with or without quotes.
#' @param encoding The encoding of a text file, as [iconv()] names it.
#' @param quote Whether fields may be in double quotes. With `FALSE`, a quote is ordinary text.
#' @param sheet The name of a workbook's sheet. It is needed only if several could be meant.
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
  rlang::exec(convert, source, request, !!!arguments)
}
