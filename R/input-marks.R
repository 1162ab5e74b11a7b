# The marks on a ballot that name no candidate. Only read_ballots() takes them.

is_spelled <- function(labels, words) {
  pattern <- sprintf("^[($[]?(?:%s)[])]?$", words)
  if (is.character(labels)) grepl(pattern, labels, ignore.case = TRUE, perl = TRUE) else FALSE
}

overvote_words <- "over[ _-]?vote[sd]?"
undervote_words <- "under[ _-]?vote[sd]?|skipped"

# What people type for nothing. In a log or a list, these may well be items.
filler_words <- "[-.?\u2013\u2014]+|#?n/a|nan|null|blank|no (?:selection|choice|ranking|answer)"

is_ballot_mark <- function(labels) {
  is_spelled(labels, paste0(overvote_words, "|", undervote_words))
}

is_empty_rank <- function(labels) {
  is_spelled(labels, paste0(undervote_words, "|", filler_words))
}

# Survey tools write -99 for a question that was seen and not answered.
no_answer <- -99

is_padding <- function(labels) {
  is_missing_id(labels) | labels == 0 | labels == no_answer
}

ballots_advice <- "{.fn read_ballots} reads cast-vote records, with their skipped ranks, overvotes
  and repeated candidates."

# Refuses the labels that `is_mark`, unless the catalogue has them. `row_of(entry)` is the row that
# holds an entry of `coded$code`.
check_no_marker <- function(coded, request, row_of, origin, is_mark = is_ballot_mark(coded$labels),
                            meaning = "a ballot's mark, not an item", advice = ballots_advice) {
  is_mark[is_mark] <- !coded$labels[which(is_mark)] %in% request$items
  if (any(is_mark)) {
    entry <- match(TRUE, is_mark[coded$code]) # nolint: object_usage_linter.
    cli::cli_abort(c(
      "{describe_place(row_of(entry), origin)} has {.val {coded$labels[coded$code[entry]]}}, which
       is {meaning}.",
      rlang::set_names(advice, "i"),
      i = "If it is an item, list the catalogue in {.arg items}."
    ), call = request$call)
  }
}

# What else a cell of a table may hold in place of one item.
check_item_cells <- function(coded, request, row_of, origin) {
  labels <- coded$labels
  check_no_marker(coded, request, row_of, origin)
  check_no_marker(
    coded, request, row_of, origin, is_spelled(labels, filler_words), "how people write no answer",
    "Leave such cells empty or, for a file, name the text in {.arg na}."
  )
  # Such as "Ada|Ben", where one of the two is also an item.
  is_shared <- is_spelled(labels, ".+[|=].+")
  parts <- split_cells(chartr("=", "|", labels[which(is_shared)]), "|")
  is_shared[is_shared] <- vapply(parts, function(names) any(names %in% labels), NA)
  check_no_marker(
    coded, request, row_of, origin, is_shared, "two names in one rank",
    c(ballots_advice, "Other ties need ranks, or a list of groups for each user.")
  )
}

split_cells <- function(text, separator) {
  parts <- strsplit(text, separator, fixed = TRUE)
  split_by_sizes(tidy_text(as.character(unlist(parts))), lengths(parts))
}
