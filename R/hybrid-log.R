# The recommender's view of orderings: every event, with baskets as ties. A log has the fields that
# the core reads of orderings, so row_sizes() and the like work on it, and these:
#
#   day          per event, the days since 1970; empty unless the calendar is used
#   has_repeats  whether a user may have an item twice

event_log <- function(x, with_days = FALSE) {
  events <- x$events %||% x
  list(
    item = events$item, start = events$start,
    tied = if (is.null(x$events)) x$tied else event_ties(events), weight = x$weight,
    items = seq_along(x$items), n_items = length(x$items), unranked = "below",
    day = if (with_days) events$time else double(), has_repeats = count_repeats(x) > 0
  )
}

# Empty without the calendar.
last_day <- function(log) {
  if (length(log$day) > 0) max(log$day) else double()
}

# Each entry's basket, counted through all rows.
basket_numbers <- function(x) {
  if (is.null(x$tied)) seq_along(x$item) else cumsum(!x$tied)
}

# For each entry, the baskets that its row has after it.
count_later_baskets <- function(x) {
  basket <- basket_numbers(x)
  basket[rep.int(x$start[-1], row_sizes(x))] - basket
}

count_baskets <- function(x) {
  length(x$item) - sum(x$tied)
}

has_order <- function(x) {
  count_baskets(x) > sum(row_sizes(x) > 0)
}

# The events at the positions `entries`, in rows of the given `sizes`.
log_entries <- function(log, entries, sizes) {
  if (!is.null(log$tied)) {
    basket <- basket_numbers(log)[entries]
    log$tied <- basket == data.table::shift(basket, fill = 0L)
  }
  if (length(log$day) > 0) log$day <- log$day[entries]
  log$item <- log$item[entries]
  log$start <- row_offsets(sizes)
  log
}

filter_log <- function(log, is_kept) {
  log_entries(log, which(is_kept), diff(c(0L, cumsum(is_kept))[log$start + 1L]))
}

# Gives item i the number `numbers[i]` among `n_items`, or leaves it out where that is NA.
renumber_log <- function(log, numbers, n_items) {
  log$item <- numbers[log$item]
  log[c("items", "n_items")] <- list(seq_len(n_items), n_items)
  if (anyNA(log$item)) filter_log(log, !is.na(log$item)) else log
}

# Each user's events as one basket.
without_order <- function(log) {
  log$tied <- sequence(row_sizes(log)) > 1L
  log
}
