# New histories in the terms of a fit's data.

# New data is read as the fit's was, unless its own `unranked` was stated.
read_new_data <- function(new_data, data, ..., .call = caller_env()) {
  force(new_data)
  check_no_newdata(...names(), .call)
  if (is.atomic(new_data) && !is.object(new_data) && is.null(dim(new_data))) {
    cli::cli_abort(c(
      "Can't read {.arg new_data}: it must be a list, a data frame or a matrix, not a vector.",
      i = "Put one user's items in {.fn list}, and read a file with {.fn read_orderings}.",
      i = "{.fn recommend} picks fitted users by {.arg users}."
    ), call = .call)
  }
  rlang::try_fetch(
    if (states_unranked(new_data, list(...))) {
      as_orderings(new_data, ...)
    } else {
      as_orderings(new_data, ..., unranked = data$unranked)
    },
    error = function(error) {
      cli::cli_abort("Can't read {.arg new_data}.", parent = error, call = .call)
    }
  )
}

states_unranked <- function(x, arguments) {
  "unranked" %in% names(arguments) || is_comparison(arguments[["format"]]) ||
    (inherits(x, "orderings") && "unranked" %in% as_orderings(x)$stated)
}

# Base R spells the argument without the underscore.
check_no_newdata <- function(names, call) {
  if ("newdata" %in% names) {
    cli::cli_abort("There is no argument {.arg newdata}. Use {.arg new_data}.", call = call)
  }
}

misplaced_arguments <- c(
  user = "It names a column of {.arg new_data}. {.fn recommend} picks fitted users by
          {.arg users}.",
  repeats = "Only a fit from {.fn hybrid_fit} recommends re-orders."
)

# For `...` that would go to as_orderings() if there were new data.
check_dots_unused <- function(..., .call = caller_env()) {
  check_no_newdata(...names(), .call)
  advice <- misplaced_arguments[intersect(...names(), names(misplaced_arguments))]
  if (length(advice) > 0) {
    cli::cli_abort(
      c("There is no argument {.arg {names(advice)[1]}} here.", i = advice[[1]]),
      call = .call
    )
  }
  rlang::check_dots_empty(call = .call)
}

# The histories with the fit's item numbers. Items that the fit has no label for take the numbers
# after its last, while the model scores them and the catalogue has room. `items` then holds
# numbers, not labels.
histories_for <- function(data, new_data, ..., scores_unseen = TRUE, takes_tasks = scores_unseen,
                          call = caller_env()) {
  if (is.null(new_data)) {
    check_dots_unused(..., .call = call)
    return(data)
  }
  x <- read_new_data(new_data, data, ..., .call = call)
  if (!takes_tasks) check_no_tasks(x, call, " of `new_data`")
  n_known <- length(data$items)
  number <- match_ids(x$items, data$items)
  unseen <- which(is.na(number) & item_counts(x) > 0)
  if (n_known + length(unseen) <= if (scores_unseen) data$n_items else n_known) {
    number[unseen] <- n_known + seq_along(unseen)
  } else {
    advice <- if (scores_unseen) "To score them, fit with an `n_items` that has room for them."
    inform_unseen(x$items[unseen], "item", " of `new_data`", advice)
  }
  numbers <- seq_len(max(n_known, number, na.rm = TRUE))
  recode_items(x, number, numbers, n_items = data$n_items)
}

# cli would take 10 ms, several times as long as one user's recommendations.
inform_unseen <- function(ids, noun, source = "", advice = NULL) {
  rlang::inform(c(
    sprintf(
      "Left out %s%s that the fit never saw, such as %s.",
      count_of(length(ids), noun), source, encodeString(id_text(ids[1]), quote = '"')
    ),
    i = advice
  ))
}

# Equal lists have equal answers: the distinct `lists`, and which of them each user has. Users
# with events or several lists are all distinct.
distinct_lists <- function(x) {
  is_plain <- is.null(x$events) && !has_tasks(x)
  first <- if (is_plain) first_equal_lists(x) else seq_len(count_stored_users(x))
  is_first <- first == seq_along(first)
  lists <- if (all(is_first)) x else take_rows(x, which(is_first))
  of_row <- cumsum(is_first)[first]
  list(lists = update_orderings(lists, weight = NULL), of_user = of_row[user_rows(x)])
}
