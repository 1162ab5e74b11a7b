#' Read the ballots of a ranked election
#'
#' Reads ballots as an election office publishes them, and cleans them by the usual counting rules.
#' A message says what was cleaned. Every ballot becomes a user, and the candidates that it leaves
#' out rank below those that it lists.
#'
#' @section Files:
#' **A cast-vote record** is delimited text or an `.xlsx` workbook, with a row for each ballot and a
#' column for each rank. Its header and separator are found as in [read_orderings()]. The columns of
#' the ranks are found by names such as `Rank 1`, `choice_2`, `3rd Choice`, `Mayor First Choice`,
#' `1. Wahl` or `Choix 2`.
#'
#' Other columns are ignored, unless they suggest that the rows are not the ballots of one contest.
#' You get an error if a column such as `Contest` names several contests, if a column seems to count
#' the ballots, or if the last row seems to hold totals. Name a column of counts in `weights`. To
#' ignore the other columns whatever they hold, name the ranks in `columns`.
#'
#' **A BLT file** is recognised by its first line, which holds two numbers. So is the CSV form of
#' one that is made for Scottish councils. Each line of ballots becomes a row, with its count as the
#' weight. Candidates who withdrew are left out, as they are in the official count.
#'
#' **A data frame** is read like a cast-vote record. Use one to pick a contest or a precinct first,
#' or to join the files of several counties.
#'
#' For a table with a column per candidate, use `read_orderings(format = "ranks")`.
#'
#' @section Cleaning:
#' | on the ballot | result |
#' | --- | --- |
#' | an empty rank, `undervote`, `skipped`, `blank`, `N/A`, `-`, 0 or -99 | the gap is closed |
#' | `overvote` | the ballot ends there, or goes on with `overvote = "skip"` |
#' | names with a vertical bar between them; `1=2` in BLT | a tie |
#' | a candidate ranked again | the first rank counts |
#' | no mark at all | a user with no items |
#'
#' Any other text, such as `Write-in`, is a candidate. To read it as an empty rank, name it in `na`.
#'
#' @section Limits:
#' A text file may hold up to 2 GB, and a workbook up to 500 MB once it is unpacked.
#'
#' @param file The path of a workbook or of a text file, which may be compressed as `.gz`, or a data
#'   frame.
#' @param columns The names of the columns of the ranks, best first. By default they are found by
#'   their names.
#' @param user The name of a column of ballot ids. Without it, the ballots are numbered.
#' @param weights The name of a column that says how many ballots each row stands for.
#' @param overvote Whether a ballot should `"stop"` at an overvote, or `"skip"` it.
#' @inheritParams read_orderings
#' @return An `orderings` object.
#' @seealso [read_preflib()] for PrefLib's files, and [levels()][orderings-labels] to rename the
#'   candidates.
#' @examples
#' file <- tempfile(fileext = ".csv")
#' writeLines(c(
#'   "Ballot,Precinct,Rank 1,Rank 2,Rank 3",
#'   "b1,North,Ada,Ben,Cy",
#'   "b2,North,Ben,undervote,Ada",
#'   "b3,South,Cy,overvote,Ada",
#'   "b4,South,Ada,Ada,Ada"
#' ), file)
#' read_ballots(file, user = "Ballot")
#'
#' records <- read.csv(file)
#' read_ballots(records[records$Precinct == "North", ])
#' unlink(file)
#' @export
read_ballots <- function(file, ..., columns = NULL, user = NULL, weights = NULL,
                         overvote = c("stop", "skip"), na = "NA", encoding = "UTF-8", quote = TRUE,
                         sheet = NULL) {
  call <- rlang::current_env()
  rlang::check_dots_empty()
  overvote <- rlang::arg_match(overvote)
  check_string(weights, allow_null = TRUE)
  request <- new_request(NULL, NULL, "below", weights, call)
  if (is.data.frame(file)) {
    return(read_cast_votes(as_text_frame(file, na, call), columns, user, overvote, request))
  }
  source <- open_file(file, encoding, call, na = na, quote = check_flag(quote), sheet = sheet)
  check_table_size(source)
  if (!is_blt(source)) {
    return(read_cast_votes(source, columns, user, overvote, request))
  }
  if (!is.null(c(columns, user, weights, sheet))) {
    stop_file(
      source, NULL, "is a BLT file, which has no named columns.",
      "Leave out {.arg columns}, {.arg user}, {.arg weights} and {.arg sheet}."
    )
  }
  read_blt(source, overvote, request)
}
