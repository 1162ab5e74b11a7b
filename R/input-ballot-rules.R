# From the marks on ballots to orderings, with a report of what the counting rules changed.

# `ballots` has `cells`, the ranks of all ballots end to end as positions in `marks`, and `sizes`,
# the ranks of each. A mark holds positions in `candidates`, 0 for an overvote, or nothing.
orderings_from_ballots <- function(ballots, overvote, request) {
  rows <- cpp_clean_ballots(
    ballots$cells, ballots$sizes, ballots$marks, as.double(request$weights),
    length(ballots$candidates), overvote == "stop"
  )
  users <- ballots$users %||% seq_along(ballots$sizes)
  data <- new_orderings(rows$item, rows$start, ballots$candidates, tied = rows$tied, users = users)
  data <- apply_request(data, request)
  report_cleaning(rows$counts, overvote, ballots$withdrawn)
  data
}

report_cleaning <- function(counts, overvote, withdrawn) {
  n <- lapply(counts, format_count) # nolint: object_usage_linter.
  lines <- c(
    gap = "{n$gap} with a skipped rank, {n$first_gap} in the first rank: later choices move up.",
    overvote = paste(
      "{n$overvote} with an overvote, {n$first_overvote} in the first rank: the ballot",
      if (overvote == "stop") "ends there." else "goes on after it."
    ),
    tie = "{n$tie} with several names in one rank: they are tied.",
    again = "{n$again} with a candidate ranked again: the first rank counts.",
    blank = "{n$blank} blank: kept, as users with no items."
  )
  lines <- c(
    lines[counts[names(lines)] > 0],
    if (length(withdrawn) > 0) "{.val {withdrawn}} withdrew: left out of the ballots."
  )
  if (length(lines) > 0) {
    cli::cli_inform(c("Of {count_of(counts[['all']], 'ballot')}:", rlang::set_names(lines, "*")))
  }
}
