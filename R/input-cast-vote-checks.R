# What shows that the rows of a cast-vote record are not one ballot each. These checks only refuse.

# It makes no difference whether a column of ones counts the ballots.
check_no_counts <- function(cells, columns, table, call) {
  may_count <- function(column) any(grepl("^(?!1(\\.0)?$)\\d", levels(column), perl = TRUE))
  stop_if_counts(table$header[columns[vapply(cells, may_count, NA)]], table, call)
}

stop_if_counts <- function(names, table, call) {
  if (length(names) > 0) {
    cli::cli_abort(c(
      "Column {.val {names[1]}} of {table$name} may count the ballots.",
      i = "If so, name it in {.arg weights}. If not, name the ranks in {.arg columns}."
    ), call = call)
  }
}

# Columns of numbers that say where a ballot was cast or scanned.
scanning_names <- paste0(
  "batch|tabulator|scanner|machine|device|box|style|precinct|ward|district|station|serial|record|",
  "index|sheet|card"
)

# A column of counts may have any name. Its sign is that no ranking comes twice, in the whole table
# or within each of its places. A table of many rows is spared a second reading if rankings repeat.
check_not_tallied <- function(ranks, found, table, call) {
  others <- setdiff(seq_along(table$header), found)
  header <- table$header[others]
  is_unknown <- !is_bookkeeping_name(header) & !matches_name(header, scanning_names)
  repeats <- function(cells) {
    vctrs::vec_duplicate_any(list2DF(lapply(cells, utils::head, 1e4)))
  }
  if (!any(is_unknown) || (length(ranks[[1]]) > 1e5 && repeats(lapply(ranks, as.integer)))) {
    return()
  }
  cells <- suppressMessages(read_columns(table, c(others, found[names(found) == "columns"])))$cells
  is_count <- is_unknown & vapply(cells[seq_along(others)], looks_like_counts, NA)
  codes <- lapply(unname(cells), as.integer)
  ranks <- codes[-seq_along(others)]
  is_place <- !is_count & vapply(cells[seq_along(others)], nlevels, 0L) <= length(ranks[[1]]) / 2
  is_key <- function(place) !repeats(c(ranks, list(place)))
  if (any(is_count) && (!repeats(ranks) || any(vapply(codes[which(is_place)], is_key, NA)))) {
    stop_if_counts(header[is_count], table, call)
  }
}

# Ids and batches rise through the file, or are long numbers of one width.
looks_like_counts <- function(column) {
  text <- levels(column)
  if (!all(grepl("^[1-9]\\d*([,. ]\\d{3})*(\\.0)?$|^0$", text))) {
    return(FALSE)
  }
  values <- as.double(gsub("\\.0$|\\D", "", text))[column]
  is.unsorted(values) && !(min(values) >= 1000 && length(unique(nchar(text))) == 1) &&
    !identical(sort(values), min(values) + seq_along(values) - 1)
}

# A last row of totals has no mark that a ballot has. Its label may be in any column.
check_no_footer <- function(rows, is_rank, table, call) {
  ranks <- rows$cells[is_rank]
  n_rows <- length(ranks[[1]])
  check_no_total(rows$cells, rows$origin, call)
  last <- vapply(ranks, function(column) as.character(column[n_rows])[1], "")
  marks <- last[!is_missing_id(last)]
  is_number <- function(text) grepl("^[0-9][0-9,. %]*$", text)
  if (n_rows < 2 || !all(is_number(marks))) {
    return()
  }
  earlier <- unlist(lapply(ranks, function(column) distinct_values(column[-n_rows])$labels))
  earlier <- earlier[!is_padding(earlier)]
  if (any(marks %in% earlier)) {
    return()
  }
  if (!all(is_padding(marks)) && !any(is_number(earlier))) {
    stop_total(n_rows, rows$origin, call)
  }
  whole <- suppressMessages(read_columns(table, seq_along(table$header)))
  check_no_total(whole$cells, whole$origin, call)
  counts <- if (n_rows > 2) read_numbers(as.character(rows$cells$weights), number_marks$point)
  if (isTRUE(counts[n_rows] == sum(counts[-n_rows]))) stop_total(n_rows, rows$origin, call)
}
