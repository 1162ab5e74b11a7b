# Adds new events to the histories of an `orderings` object.

# The `known` ids followed by the wanted ones of `ids` that they lack, and the `positions` of `ids`.
extend_ids <- function(known, ids, is_wanted = TRUE) {
  positions <- match_ids(ids, known)
  is_new <- is.na(positions) & is_wanted
  positions[is_new] <- length(known) + seq_len(sum(is_new))
  list(ids = combine_ids(list(known, ids[is_new])), positions = positions)
}

# New users and items come after those of `old`.
merge_events <- function(old, new, call) {
  if (length(new$item) == 0) {
    return(old)
  }
  users <- extend_ids(old$users, new$users)
  items <- extend_ids(old$items, new$items, item_counts(new) > 0)
  before <- events_of(old)
  after <- events_of(new)
  row <- users$positions[entry_rows(after)]
  if (has_dates(old) && !has_dates(new)) {
    cli::cli_abort(c(
      "The fit's data has dates, but {.arg new_data} has none.",
      i = "Give each new event its date. If the day and the month could be swapped, set
           {.arg time_format}."
    ), call = call)
  }
  if (is.null(old$events) || is.null(new$events) || has_dates(old) != has_dates(new)) {
    last_event <- (before$start[-1] * (row_sizes(before) > 0))[row]
    latest <- c(0, before$time)[1L + replace(last_event, is.na(last_event), 0L)]
    after$time <- latest + entry_ranks(event_lists(new))
  }
  events <- list(
    item = c(before$item, items$positions[after$item]),
    time = c(before$time, after$time), kind = if (before$kind == "date") after$kind else before$kind
  )
  n_items <- max(old$n_items, length(items$ids))
  old <- update_orderings(old, users = users$ids, items = items$ids, n_items = n_items)
  distinct_events(with_events(old, c(entry_rows(before), row), events, length(users$ids)))
}
