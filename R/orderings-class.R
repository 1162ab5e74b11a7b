# The `orderings` class: one row per list, stored end to end. Read its fields with `$`.
#
#   item      each row's entries, best first, as positions in `items`
#   start     0-based offsets of the rows in `item`, and the total at the end
#   tied      per entry, whether it ties with the one before (a tie is in `item` order); or NULL
#   weight    per row, the number of users that it stands for; NULL when all are 1
#   users     per row, an id
#   items     the labels of the known items
#   n_items   the size of the catalogue, which may be far too large to allocate
#   unranked  "below" or "unknown"
#   stated    which of "unranked" and "n_items" the user or the source gave; the rest are defaults
#   events    a log's events, with their repeats and times (see orderings-events.R); or absent
#   draw      per row, whether it is a drawn pair, which is also a tie; absent without draws
#
# Where a user has several lists, `weight` and `users` are per user: see orderings-tasks.R.

orderings_version <- 2L

# Offsets and user numbers are 32-bit integers, and catalogue sizes are exact as doubles.
# A matrix or a PrefLib header gives every item a label, so each of its items costs memory.
# Some files are read whole, and R's strings end at 2^31 bytes.
input_limits <- list(entries = 2e9, users = 2e9, items = 1e8, catalogue = 1e15, bytes = 2e9)

new_orderings <- function(item, start, items, n_items = length(items), tied = NULL, weight = NULL,
                          users = seq_len(length(start) - 1L), unranked = "below",
                          stated = "unranked", events = NULL, task = NULL, user_start = NULL,
                          draw = NULL) {
  x <- structure(
    list(
      item = item,
      start = start,
      tied = if (any(tied)) tied,
      weight = if (any(weight != 1L)) weight,
      users = users,
      items = items,
      n_items = as.double(n_items),
      unranked = unranked,
      version = orderings_version,
      stated = stated
    ),
    class = "orderings"
  )
  x$events <- events
  if (!is.null(user_start) && length(user_start) < length(start)) {
    x$task <- task
    x$user_start <- user_start
  }
  if (any(draw)) x$draw <- draw
  x
}

# A copy of `x` with some arguments of new_orderings() replaced. Other lists end its events.
update_orderings <- function(x, ...) {
  fields <- unclass(x)
  fields$version <- NULL
  changes <- list(...)
  if (any(c("item", "start", "tied") %in% names(changes))) fields$events <- NULL
  fields[names(changes)] <- changes
  do.call(new_orderings, fields)
}

check_input_size <- function(size, what, call) {
  limit <- input_limits[[what]]
  if (size > limit) {
    cli::cli_abort(c(
      "The data has {format_count(size)} {what}; the limit is {format_count(limit)}.",
      i = switch(what,
        items = "Pass a list or a data frame, with the size of the catalogue in {.arg n_items}.",
        bytes = "Read it in parts, and join them with {.fn c}. Only an uncompressed log in UTF-8 may
                 be larger.",
        "Use a sample of the users."
      )
    ), call = call)
  }
}

count_rows <- function(x) {
  length(x$start) - 1L
}

row_sizes <- function(x) {
  # The overhead of diff() would show in one user's recommendations.
  x$start[-1L] - x$start[-length(x$start)]
}

row_offsets <- function(sizes) {
  c(0L, cumsum(as.integer(sizes)))
}

# The rows that list each known item.
item_counts <- function(x) {
  tabulate(x$item, length(x$items))
}

entry_rows <- function(x) {
  rep.int(seq_len(count_rows(x)), row_sizes(x))
}

# Each entry's rank in its row. Tied entries share the rank of the first: 1, 2, 2, 4.
entry_ranks <- function(x) {
  place <- sequence(row_sizes(x))
  if (is.null(x$tied)) place else place[!x$tied][cumsum(!x$tied)]
}

# For each user that the weights stand for, the position in `users`.
user_rows <- function(x) {
  rows <- seq_len(count_stored_users(x))
  if (is.null(x$weight)) rows else rep.int(rows, x$weight)
}

# The users that each row stands for.
row_weights <- function(x) {
  x$weight %||% rep.int(1L, count_stored_users(x))
}

# Of at most `max_copies` of the users that each row stands for.
user_ids <- function(x, max_copies = Inf) {
  if (is.null(x$weight)) {
    return(x$users)
  }
  n_copies <- pmin(x$weight, max_copies)
  numbered_ids(x, rep.int(seq_along(n_copies), n_copies), sequence(n_copies))
}

numbered_ids <- function(x, rows, numbers) {
  paste(id_text(x$users)[rows], numbers, sep = "_")
}

# The positions of such ids among the users, found without writing out every user's id.
match_numbered_ids <- function(ids, x) {
  text <- tidy_text(id_text(ids))
  row <- match_ids(sub("_[1-9]\\d*$", "", text), id_text(x$users))
  number <- first_groups(text, "_([1-9]\\d*)$")[, 1]
  as.integer(ifelse(number <= x$weight[row], row_offsets(x$weight)[row] + number, NA))
}

# `rows` are positions in `users`. Each of those comes with all of their lists.
take_rows <- function(x, rows, users = x$users[rows], weight = x$weight[rows],
                      call = caller_env()) {
  if (!has_tasks(x)) {
    return(take_lists(x, rows, users = users, weight = weight, call = call))
  }
  lists <- locate_rows(x$user_start, rows, call)
  take_lists(
    x, lists$entries,
    users = users, weight = weight, task = x$task[lists$entries], user_start = lists$start,
    call = call
  )
}

# The lists in `rows`, with an empty one for NA. `...` must say whose they then are.
take_lists <- function(x, rows, ..., call) {
  taken <- locate_rows(x$start, rows, call)
  update_orderings(
    x, ...,
    item = x$item[taken$entries], start = taken$start, tied = x$tied[taken$entries],
    events = take_events(x$events, rows, call), draw = x$draw[rows] %in% TRUE
  )
}

# The positions of the `entries` of some rows, and the offsets at which those rows then `start`.
locate_rows <- function(start, rows, call) {
  from <- start[rows]
  sizes <- start[rows + 1L] - from
  if (anyNA(rows)) from[is.na(rows)] <- sizes[is.na(rows)] <- 0L
  check_input_size(sum(as.double(sizes)), "entries", call)
  list(entries = sequence(sizes, from = from + 1L), start = row_offsets(sizes))
}

# The users at the given positions, each in a row of their own.
take_users <- function(x, positions, call = caller_env()) {
  if (is.null(x$weight)) {
    return(take_rows(x, positions, call = call))
  }
  n_before <- row_offsets(x$weight)
  rows <- findInterval(positions - 1L, n_before)
  take_rows(x, rows, numbered_ids(x, rows, positions - n_before[rows]), weight = NULL, call = call)
}

expand_weights <- function(x, call = caller_env()) {
  if (is.null(x$weight)) {
    return(x)
  }
  check_input_size(sum(as.double(x$weight) * user_sizes(x)), "entries", call)
  take_users(x, seq_len(length(x)), call)
}

# Builds orderings from explicit rankings, given as entries in any order. `row` and `item` are
# positions in `users` and `items`.
orderings_from_ranks <- function(row, item, rank, users, items, call, origin = x_origin) {
  rows <- cpp_sort_into_rows(row, item, as.double(rank), length(users), length(items))
  check_no_repeat(rows$repeated, users, items, origin, call)
  new_orderings(rows$item, rows$start, items, tied = rows$tied, users = users)
}

check_no_repeat <- function(repeated, users, items, origin, call) {
  if (!is.null(repeated)) {
    cli::cli_abort(c(
      "User {.val {id_text(users[repeated$row])}} ({describe_rows(repeated$row, origin)} of
       {origin$name}) ranks item {.val {id_text(items[repeated$item])}} twice.",
      i = "Keep one of the two. For repeat purchases, pass a log.",
      i = ballots_advice
    ), call = call)
  }
}
