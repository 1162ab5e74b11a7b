# The data of a fit, and the limits on it.

fit_limits <- list(users = 1e8, lists = 1e8, entries = 5e8)

# `.tasks` says whether the model takes several lists per user.
read_fit_data <- function(x, ..., .tasks = FALSE, .limits = fit_limits, .call = caller_env()) {
  # Before the conversion, which would copy lists that may share their memory.
  if (is_plain_list(x)) check_fit_size(sum(as.double(lengths(x))), "entries", .limits, .call)
  data <- as_orderings(x, ...)
  if (!.tasks) check_no_tasks(data, .call)
  n_entries <- count_entries(data)
  if (n_entries == 0) {
    cli::cli_abort("There is nothing to fit: no user lists any item.", call = .call)
  }
  check_fit_size(length(data), "users", .limits, .call)
  if (has_tasks(data)) check_fit_size(count_lists(data), "lists", .limits, .call)
  check_fit_size(n_entries, "entries", .limits, .call)
  data
}

check_fit_size <- function(size, what, limits, call) {
  if (size > limits[[what]]) {
    cli::cli_abort(c(
      "The data has {format_count(size)} {what}; a fit takes at most
       {format_count(limits[[what]])}.",
      i = "Fit a sample of the users, and pass the others as {.arg new_data} when you use the fit."
    ), call = call)
  }
}

count_entries <- function(data) {
  sum(as.double(user_sizes(data)) * (data$weight %||% 1))
}

count_lists <- function(data) {
  sum(as.double(list_counts(data)) * (data$weight %||% 1))
}

# What writing out counted rows may add. A few numbers in `weights` could otherwise fill the memory.
expansion_limits <- list(users = 1e6, entries = 2e7)

# For a function that needs a row for each user.
expand_counts <- function(data, call = caller_env()) {
  added <- c(
    users = length(data) - count_stored_users(data),
    entries = count_entries(data) - length(data$item)
  )
  what <- names(which(added > unlist(expansion_limits)))[1]
  if (!is.na(what)) {
    cli::cli_abort(c(
      "This function needs a row per user, and writing out the counts in {.arg weights} would add
       {format_count(added[[what]])} {what}; the limit is
       {format_count(expansion_limits[[what]])}.",
      i = "Use smaller counts, or a sample of the users: {.code x[sample(length(x), 1e5)]}.",
      i = "{.fn dppl_fit} takes the counts as they are."
    ), call = call)
  }
  expand_weights(data, call)
}
