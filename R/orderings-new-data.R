# New histories in the terms of a fit's data.

# New data is read as the fit's was, unless its own `unranked` was stated.
read_new_data <- function(new_data, data, ...) {
  is_stated <- inherits(new_data, "orderings") && "unranked" %in% as_orderings(new_data)$stated
  if (is_stated || "unranked" %in% ...names() || is_comparison(list(...)[["format"]])) {
    return(as_orderings(new_data, ...))
  }
  as_orderings(new_data, ..., unranked = data$unranked)
}

# The histories with the fit's item numbers. Items that the fit has no label for take the numbers
# after its last, while the model scores them and the catalogue has room. `items` then holds
# numbers, not labels.
histories_for <- function(data, new_data, ..., scores_unseen = TRUE, takes_tasks = scores_unseen,
                          call = caller_env()) {
  if (is.null(new_data)) {
    rlang::check_dots_empty(call = call)
    return(data)
  }
  x <- read_new_data(new_data, data, ...)
  if (!takes_tasks) check_no_tasks(x, call)
  n_known <- length(data$items)
  number <- match_ids(x$items, data$items)
  unseen <- which(is.na(number) & item_counts(x) > 0)
  if (n_known + length(unseen) <= if (scores_unseen) data$n_items else n_known) {
    number[unseen] <- n_known + seq_along(unseen)
  } else {
    cli::cli_inform(c(
      "Left out {length(unseen)} item{?s} that the fit never saw, such as
       {.val {id_text(x$items[unseen[1]])}}.",
      i = if (scores_unseen) "To score them, fit with an {.arg n_items} that has room for them."
    ))
  }
  numbers <- seq_len(max(n_known, number, na.rm = TRUE))
  recode_items(x, number, numbers, n_items = data$n_items)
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
