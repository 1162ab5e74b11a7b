# Orderings from a cast-vote record: a table with a row per ballot and a column per rank.

read_cast_votes <- function(source, columns, user, overvote, request) {
  call <- request$call
  wanted <- column_names(
    columns = columns, user = user, weights = weights_name(request), call = call
  )
  is_wanted <- if (is.null(columns)) is_rank_label else is_named_in(wanted)
  table <- open_table(source, header_score(is_wanted))
  found <- locate_columns(wanted, table$header, table, call)
  check_distinct_columns(found, call)
  if (is.null(columns)) {
    found <- c(found, find_rank_columns(table, found, request))
  }
  is_rank <- names(found) == "columns"
  # With no other column to show that a ballot was cast, an empty row is a blank ballot.
  is_all_ranks <- !is.null(table$source) && sum(is_rank) == max(which(!table$is_unnamed))
  rows <- read_columns(table, found, keep_empty = is_all_ranks)
  if (is_all_ranks && any(is_empty_rank(unlist(lapply(rows$cells, levels))))) {
    # This file spells its blank ballots out.
    rows <- drop_rows(rows, rows_where(rows$cells, list(is_missing_id)))
  }
  rows <- without_survey_header(rows, table$header[found])
  check_no_footer(rows, is_rank, table, call)
  check_one_contest(rows$cells$contest, table, call)
  check_no_counts(rows$cells[names(found) == "count"], found[names(found) == "count"], table, call)
  if (is.null(columns) && is.null(request$weights)) {
    check_not_tallied(rows$cells[is_rank], found, table, call)
  }
  check_input_size(as.double(length(rows$cells[[1]])) * sum(is_rank), "entries", call)
  coded <- encode_columns(without_decimals(rows$cells[is_rank]), call)
  if (is.null(columns) && any(coded$labels %in% table$header[found[is_rank]])) {
    # The cells hold ranks, and one row of them passed for the header.
    stop_no_rank_columns(table, call)
  }
  ballots <- c(read_marks(coded$labels), list(
    cells = coded$code, sizes = rep.int(sum(is_rank), length(rows$cells[[1]])),
    users = table_users(rows, call)
  ))
  orderings_from_ballots(ballots, overvote, with_table_weights(request, rows))
}

stop_no_rank_columns <- function(table, call) {
  cli::cli_abort(c(
    "{table$name} has no header with names such as {.val Rank 1} and {.val Rank 2}.",
    i = "Name the columns of the ranks in {.arg columns}, best first.",
    i = 'For a column per candidate, use {.code read_orderings(format = "ranks")}. For a row per
         mark, use {.fn read_orderings} with the rank as {.arg time}.'
  ), call = call)
}

# The columns of the ranks in order, and those that may name the contest or count the ballots.
find_rank_columns <- function(table, taken, request) {
  header <- replace(table$header, taken, "")
  ranks <- which(is_rank_label(header))
  if (length(ranks) < 2) {
    stop_no_rank_columns(table, request$call)
  }
  ranks <- ranks[rank_order(header[ranks], table, request$call)]
  contest <- utils::head(which(matches_name(header, "^(contest|office|race) ?(id|name)?$")), 1)
  count <- which(is.null(request$weights) & is_count_name(header))
  found <- list(columns = ranks, contest = contest, count = count)
  stats::setNames(unlist(found), rep(names(found), lengths(found)))
}

check_one_contest <- function(contest, table, call) {
  contests <- if (!is.null(contest)) setdiff(distinct_values(contest)$labels, "")
  if (length(contests) > 1) {
    cli::cli_abort(c(
      "{table$name} holds the ballots of the contests {.val {contests}}.",
      i = "Pass a data frame with the rows of one contest. To read them all as one, name the ranks
           in {.arg columns}."
    ), call = call)
  }
}

# The `candidates` in the distinct `texts` of the cells, and the `marks` that those are.
read_marks <- function(texts) {
  names <- lapply(split_cells(id_text(texts), "|"), function(names) {
    names[!is_padding(names) & !is_empty_rank(names)]
  })
  candidates <- sorted_codes(as.character(unlist(names)))$labels
  candidates <- candidates[!is_spelled(candidates, overvote_words)]
  codes <- match(unlist(names), candidates, 0L)
  list(candidates = candidates, marks = split_by_sizes(codes, lengths(names)))
}
