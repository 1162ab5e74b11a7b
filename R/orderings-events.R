# The events of a log. The lists of `orderings` hold each user's first event of an item, and the
# field `events` holds them all:
#
#   item    each row's events, sorted by time and then item, as positions in `items`
#   start   0-based offsets of the rows in `item`, and the total at the end
#   time    per event, a finite number that is larger for a later one; equal times are one basket
#   kind    "date" or "datetime" for days since 1970 in UTC, whole or not; else "number"
#   is_uneven  TRUE if split_histories() cut each user on a date of their own, so that the last date
#           is nobody's present; else absent
#
# The field is absent where it would say nothing new: without repeats, and with ranks as times.

seconds_per_day <- 86400

has_dates <- function(x) {
  !is.null(x$events) && x$events$kind != "number"
}

events_of <- function(x) {
  x$events %||%
    list(item = x$item, start = x$start, time = as.double(entry_ranks(x)), kind = "number")
}

# `x` with other events, which may be in any order inside a row. `...` replaces other fields.
orderings_with_events <- function(x, events, ...) {
  x <- update_orderings(x, ...)
  with_events(x, entry_rows(events), events, count_rows(events))
}

# The same for events in any order, each of which is in the given `row`.
with_events <- function(x, row, events, n_rows) {
  rows <- cpp_sort_into_rows(row, events$item, events$time, n_rows, length(x$items), TRUE)
  x <- update_orderings(
    x,
    item = rows$item, start = rows$start, tied = rows$tied,
    events = c(rows$events, kind = events$kind, is_uneven = events$is_uneven)
  )
  if (are_ranks(x$events, x)) without_events(x) else x
}

are_ranks <- function(events, x) {
  events$kind == "number" && count_repeats(x) == 0 && max(events$time, 0) <= length(x$items) &&
    all(events$time == entry_ranks(x))
}

without_events <- function(x) {
  x$events <- NULL
  x
}

# For a model that has no use for repeats and times.
first_events_only <- function(x) {
  if (count_repeats(x) > 0) {
    cli::cli_inform(
      "Left out {count_of(count_repeats(x), 'event')} in which a user has an item again: this model
       uses the first."
    )
  }
  without_events(x)
}

# An item that is twice in one basket is no re-order. Such events are next to each other.
distinct_events <- function(x) {
  if (count_repeats(x) == 0) {
    return(x)
  }
  events <- x$events
  again <- which(events$item == data.table::shift(events$item))
  again <- again[events$time[again] == events$time[again - 1L] & !again %in% (events$start + 1L)]
  if (length(again) == 0) {
    return(x)
  }
  is_kept <- replace(rep(TRUE, length(events$item)), again, FALSE)
  x$events[c("item", "time", "start")] <- list(
    events$item[is_kept], events$time[is_kept], c(0L, cumsum(is_kept))[events$start + 1L]
  )
  if (are_ranks(x$events, x)) without_events(x) else x
}

count_repeats <- function(x) {
  if (is.null(x$events)) 0L else length(x$events$item) - length(x$item)
}

# For each event, whether it is the user's first with that item.
first_event_flags <- function(x) {
  if (count_repeats(x) == 0) rep(TRUE, length(x$item)) else first_in_row(x$events)
}

first_in_row <- function(events) {
  !duplicated(entry_rows(events) + as.double(count_rows(events)) * events$item)
}

take_events <- function(events, rows, call) {
  if (!is.null(events)) {
    taken <- locate_rows(events$start, rows, call)
    events[c("item", "start", "time")] <-
      list(events$item[taken$entries], taken$start, events$time[taken$entries])
    events
  }
}

# Gives item i the position `number[i]` in `items`, or leaves it out where that is NA.
recode_items <- function(x, number, items, ...) {
  events <- events_of(x)
  row <- entry_rows(events)
  events$item <- number[events$item]
  if (anyNA(events$item)) {
    is_kept <- !is.na(events$item)
    row <- row[is_kept]
    events[c("item", "time")] <- list(events$item[is_kept], events$time[is_kept])
  }
  renumbered <- with_events(update_orderings(x, items = items, ...), row, events, count_rows(x))
  # What is left of a drawn pair that lost an item is no draw.
  if (!is.null(x$draw)) {
    renumbered <- update_orderings(renumbered, draw = x$draw & row_sizes(renumbered) == 2)
  }
  if (is.null(x$events)) without_events(renumbered) else renumbered
}

# Lists that hold every event, so that an item may be in one twice. They are only for showing.
event_lists <- function(x) {
  if (is.null(x$events)) {
    return(x)
  }
  events <- x$events
  update_orderings(x, item = events$item, start = events$start, tied = event_ties(events))
}

event_ties <- function(events) {
  sequence(row_sizes(events)) > 1L & events$time == data.table::shift(events$time)
}

# Times as dates, date-times or numbers. Days hold a date-time to the microsecond.
typed_times <- function(time, kind) {
  switch(kind,
    date = .Date(time),
    datetime = .POSIXct(round(time * (1e6 * seconds_per_day)) / 1e6, "UTC"),
    number = time
  )
}
