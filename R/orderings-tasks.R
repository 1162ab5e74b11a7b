# Several lists per user. Where some user has them, `orderings` has two more fields:
#
#   task        per row, an id that tells it from the user's other lists
#   user_start  0-based offsets of each user's rows, which are adjacent, and the total at the end
#
# `users` and `weight` then have one entry per user, and every user has at least one row.
# count_rows(), row_sizes() and entry_rows() go on speaking of lists, while user_rows() and
# take_rows() speak of positions in `users`.

has_tasks <- function(x) {
  !is.null(x$user_start)
}

# The users, with a weighted one counted once.
count_stored_users <- function(x) {
  length(x$user_start %||% x$start) - 1L
}

# Each stored user's number of lists, and of entries.
list_counts <- function(x) {
  if (has_tasks(x)) diff(x$user_start) else rep.int(1L, count_rows(x))
}

user_sizes <- function(x) {
  if (has_tasks(x)) diff(x$start[x$user_start + 1L]) else row_sizes(x)
}

# Each list's position in `users`.
list_users <- function(x) {
  rep.int(seq_len(count_stored_users(x)), list_counts(x))
}

# The same lists, each as a user of its own.
without_tasks <- function(x) {
  if (!has_tasks(x)) {
    return(x)
  }
  weight <- x$weight[list_users(x)]
  update_orderings(x, users = seq_len(count_rows(x)), weight = weight, user_start = NULL)
}

# Gives list i to `users[user[i]]`, and an empty list to a user without one. Without `task`, each
# user's lists are numbered.
with_tasks <- function(x, user, users, task, call) {
  lacking <- which(tabulate(user, length(users)) == 0)
  rows <- c(seq_along(user), rep(NA, length(lacking)))[order(c(user, lacking))]
  counts <- pmax(tabulate(user, length(users)), 1L)
  take_lists(
    x, rows,
    users = users, task = task[rows] %||% sequence(counts), user_start = row_offsets(counts),
    call = call
  )
}

# For each list, the first that equals it. A draw is not the same as a pair of unknown order.
first_equal_lists <- function(x) {
  first <- cpp_first_equal_rows(without_tasks(x))
  if (is.null(x$draw)) {
    return(first)
  }
  key <- ifelse(x$draw, -first, first)
  match(key, key)
}

check_no_tasks <- function(x, call = caller_env(), source = "") {
  if (has_tasks(x)) {
    user <- which.max(list_counts(x) > 1) # nolint: object_usage_linter.
    cli::cli_abort(c(
      "User {.val {id_text(x$users[user])}}{source} has {list_counts(x)[user]} lists, but this
       function takes one list per user.",
      i = "{.fn dppl_fit} takes several. For a user's purchases, leave {.arg task} out: their times
           tell the baskets apart."
    ), call = call)
  }
  x
}
