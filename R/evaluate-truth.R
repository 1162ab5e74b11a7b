# What recommendations are scored against.

# The tested `users` with their training `histories`, all `items` with the training part's first,
# and the pairs that those users go on to take (`wanted`), as keys.
held_out_truth <- function(split, repeats, call) {
  if (!is_plain_list(split) || !all(c("train", "test") %in% names(split))) {
    stop_argument(split, "a list with the elements `train` and `test`", "split", call)
  }
  parts <- lapply(split[c("train", "test")], function(part) {
    expand_counts(distinct_events(check_no_tasks(as_orderings(part), call)), call)
  })
  train <- parts$train
  test <- parts$test
  is_new <- is.na(match_ids(test$items, train$items))
  truth <- list(
    train = train, test = test, repeats = repeats, users = test$users,
    items = combine_ids(list(train$items, test$items[is_new]))
  )
  is_again <- keys_of(test, truth) %in% keys_of(train, truth)
  if (repeats && count_repeats(train) > 0 && !any(is_again)) {
    cli::cli_warn(c(
      "The test part holds no re-order, so every recommended one counts as a miss.",
      i = "Give {.code repeats = TRUE} to {.fn split_histories} too."
    ))
  }
  is_wanted <- repeats | !is_again
  truth$users <- test$users[unique(entry_rows(test)[is_wanted])]
  if (length(truth$users) == 0) {
    cli::cli_abort(c(
      "The test part holds nothing that the training part lacks.",
      i = if (length(test$item) > 0) "To score re-orders, set {.code repeats = TRUE}."
    ), call = call)
  }
  # Users who are new in the test part have an empty history.
  truth$histories <- take_rows(train, match_ids(truth$users, train$users), truth$users, call = call)
  truth$wanted <- setdiff(keys_of(test, truth), if (!repeats) keys_of(train, truth))
  truth
}

# One number for a user and an item, which are positions in the truth's ids.
pair_key <- function(user, item, truth) {
  user + as.double(length(truth$users)) * (item - 1)
}

count_by_user <- function(keys, truth) {
  tabulate((keys - 1) %% length(truth$users) + 1, length(truth$users))
}

# By entry. With `keep_all`, the entries of other users and items are there as NA.
keys_of <- function(x, truth, keep_all = FALSE) {
  user <- match_ids(x$users, truth$users)[entry_rows(x)]
  keys <- pair_key(user, match_ids(x$items, truth$items)[x$item], truth)
  if (keep_all) keys else keys[!is.na(keys)]
}

# `data` is a fit's. It has seen a test item if it has the pair more often than the training part.
check_no_leak <- function(data, truth, call) {
  if (has_tasks(data)) {
    return()
  }
  data <- expand_counts(data, call)
  count_wanted <- function(x) {
    tabulate(match(keys_of(event_lists(x), truth), truth$wanted), length(truth$wanted))
  }
  n_leaked <- sum(count_wanted(data) > count_wanted(truth$histories))
  if (n_leaked > 0 && has_same_users(data, truth)) {
    cli::cli_abort(c(
      "The fit has seen {format_count(n_leaked)} of the test items, so its scores would mislead.",
      i = "Fit the training part alone."
    ), call = call)
  }
}

# Equal ids can be other people, as when two samples both count their users from 1. The same people
# nearly all begin with their training histories, or have their test items at the very same times.
has_same_users <- function(data, truth) {
  shared <- which(!is.na(match_ids(truth$users, data$users)))
  share_found <- function(x, value_of) {
    row <- match_ids(x$users, truth$users)[entry_rows(x)]
    found <- vctrs::vec_in(
      data.frame(key = keys_of(x, truth, TRUE), value = value_of(x)),
      data.frame(key = keys_of(data, truth, TRUE), value = value_of(data))
    )
    mean(!shared %in% row[!found])
  }
  if (share_found(truth$histories, entry_ranks) >= evaluate_options$min_same_users) {
    return(TRUE)
  }
  if (!has_dates(data) || !has_dates(truth$test)) {
    return(FALSE)
  }
  data <- update_orderings(event_lists(data), events = data$events)
  test <- update_orderings(event_lists(truth$test), events = truth$test$events)
  share_found(test, function(x) x$events$time) >= evaluate_options$min_same_times
}
