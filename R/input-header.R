# A table's header: finding it in a file, the columns in it, and what their names suggest.

# A `score` that counts the fields that pass `test`.
header_score <- function(test, max_score = Inf) {
  function(rows) {
    row <- rep.int(seq_along(rows), lengths(rows))
    pmin(tabulate(row[test(unlist(rows))], length(rows)), max_score)
  }
}

is_named_in <- function(wanted) {
  function(fields) loose_name(fields) %in% loose_name(wanted)
}

# The header among the first `rows` of a file: its `row`, `fields` and `score`. If no row scores, it
# is the first that is as full as most.
find_header <- function(rows, score) {
  scores <- score(rows)
  n_filled <- vapply(rows, function(fields) sum(nzchar(fields)), 0L)
  # Row names are written under an empty name.
  n_named <- n_filled + vapply(rows, function(fields) identical(fields[1], ""), NA)
  is_full <- n_named >= stats::median(n_filled) & n_filled >= min(2, max(n_filled))
  row <- which.max(if (any(scores > 0)) scores else is_full)
  list(row = row, fields = rows[[row]], score = max(scores))
}

loose_name <- function(names) {
  tolower(tidy_text(names))
}

# The names of the columns to read, each named by the argument that gives it.
column_names <- function(..., call) {
  wanted <- list(...)
  wanted <- wanted[!vapply(wanted, is.null, NA)]
  for (arg in names(wanted)) {
    if (arg != "columns") check_string(wanted[[arg]], arg = arg, call = call)
  }
  columns <- wanted$columns
  if (!is.null(columns) && (!is.character(columns) || length(columns) == 0 || anyNA(columns))) {
    stop_argument(columns, "the names of columns", "columns", call)
  }
  stats::setNames(as.character(unlist(wanted)), rep(names(wanted), lengths(wanted)))
}

# An exact name wins. Otherwise case and surrounding space are ignored. `hints` are named by
# argument, and `aliases` are second names of the columns.
locate_columns <- function(wanted, header, origin, call, hints = list(), aliases = character()) {
  columns <- vapply(seq_along(wanted), function(i) {
    name <- wanted[[i]]
    found <- which(header == name)
    if (length(found) == 0) found <- which(loose_name(header) == loose_name(name))
    if (length(found) == 0) found <- which(loose_name(aliases) == loose_name(name))
    if (length(found) != 1) {
      cli::cli_abort(c(
        "{origin$name} has {cli::no(length(found))} column{?s} named {.val {name}}.",
        i = "Give the name of one column in {.arg {names(wanted)[i]}}. The columns are
             {.val {header}}.",
        i = hints[[names(wanted)[i]]]
      ), call = call)
    }
    found
  }, integer(1))
  stats::setNames(columns, names(wanted))
}

check_distinct_columns <- function(columns, call) {
  if (anyDuplicated(columns) > 0) {
    cli::cli_abort("{.arg {unique(names(columns))}} must name no column twice.", call = call)
  }
}

matches_name <- function(names, pattern) {
  grepl(pattern, gsub("[\\W_]+", " ", loose_name(names), perl = TRUE), perl = TRUE)
}

count_names <- paste0(
  "^(n|((ballot|vote|row) ?)?counts?|freq(uency|uencies)?|weights?|tally|",
  "(n|no|num|number|total)? ?(of )?(ballots|papers|votes|voters|respondents)|",
  "anzahl|stimmen|aantal|effectifs?|voix|cantidad|frecuencia|votos)$"
)
id_names <- "(^| )id( |$)|^(user|voter|ballot|respondent|judge|subject|response|race)(id)?$"
other_names <- "^(precinct|ward|district|age|year|round|finished|status|progress|timestamp|total)$"

is_count_name <- function(names) {
  matches_name(names, count_names)
}

is_bookkeeping_name <- function(names) {
  matches_name(names, paste(count_names, id_names, other_names, sep = "|"))
}

# The columns in the order of the ranks that their names give, if all give one.
rank_order <- function(names, origin, call) {
  rank <- read_rank_labels(names)
  is_ranks <- !anyNA(rank) && min(rank) <= 1 && all(diff(sort(rank)) == 1)
  if (is_ranks) {
    return(order(rank))
  }
  # Names such as Q1, Q10, Q2 may have been sorted as text, or put that way on purpose.
  is_series <- length(unique(sub("\\d+(?=\\D*$)", "#", names, perl = TRUE))) == 1
  is_shuffled <- is_series && isTRUE(is.unsorted(first_groups(names, "(\\d+)\\D*$")))
  if (!anyNA(rank) || is_shuffled) {
    cli::cli_abort(c(
      "The columns {.val {names}} of {origin$name} are not the ranks 1, 2, 3, ... of one list.",
      i = "Name those of one contest or question in {.arg columns}, best first."
    ), call = call)
  }
  seq_along(names)
}
