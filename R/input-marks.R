# The marks on a ballot that name no candidate. Only read_ballots() takes them.

is_overvote <- function(labels) {
  is.character(labels) & grepl("^over[ -]?vote$", labels, ignore.case = TRUE, perl = TRUE)
}

is_undervote <- function(labels) {
  is.character(labels) &
    grepl("^(under[ -]?vote|skipped)$", labels, ignore.case = TRUE, perl = TRUE)
}

# Survey tools write -99 for a question that was seen and not answered.
no_answer <- -99

is_padding <- function(labels) {
  is_missing_id(labels) | labels == 0 | labels == no_answer
}

ballots_advice <- "{.fn read_ballots} reads cast-vote records, with their skipped ranks, overvotes
  and repeated candidates."

# `row_of(entry)` is the row that holds an entry of `coded$code`.
check_no_marker <- function(coded, request, row_of, origin) {
  labels <- coded$labels
  if (is.character(labels)) {
    is_marker <- (is_undervote(labels) | is_overvote(labels)) & !labels %in% request$items
    check_no_ballot_mark(coded, is_marker, "a ballot's mark, not an item", request, row_of, origin)
  }
}

check_no_ballot_mark <- function(coded, is_mark, meaning, request, row_of, origin) {
  entry <- if (any(is_mark)) match(TRUE, is_mark[coded$code])
  if (!is.null(entry)) {
    cli::cli_abort(c(
      "{describe_place(row_of(entry), origin)} has {.val {coded$labels[coded$code[entry]]}}, which
       is {meaning}.",
      i = ballots_advice,
      i = "If it is an item, list the catalogue in {.arg items}."
    ), call = request$call)
  }
}

# Such as "Ada|Ben", where one of the two is also an item.
check_no_shared_rank <- function(coded, request, row_of, origin) {
  labels <- coded$labels
  if (is.character(labels)) {
    is_shared <- grepl("|", labels, fixed = TRUE) & !labels %in% request$items
    has_item <- function(names) any(names %in% labels)
    is_shared[is_shared] <- vapply(split_cells(labels[is_shared], "|"), has_item, NA)
    check_no_ballot_mark(coded, is_shared, "two names in one rank", request, row_of, origin)
  }
}

split_cells <- function(text, separator) {
  parts <- strsplit(text, separator, fixed = TRUE)
  split_by_sizes(tidy_text(as.character(unlist(parts))), lengths(parts))
}
