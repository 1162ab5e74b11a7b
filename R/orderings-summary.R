#' @rdname orderings-print
#' @export
summary.orderings <- function(object, n = 6, ...) {
  check_count(n, min = 0)
  lists <- without_tasks(object)
  sizes <- row_sizes(lists)
  weight <- as.double(row_weights(lists))
  entry_weight <- rep.int(weight, sizes)
  listed <- users_by_item(lists, seq_along(lists$item))
  first <- users_by_item(lists, entry_ranks(lists) == 1L)
  top <- utils::head(order(-listed, -first), min(n, sum(listed > 0)))
  top_items <- list2DF(list(item = lists$items[top], users = listed[top], first = first[top]))
  if (has_tasks(object)) names(top_items)[2] <- "lists"
  tied <- lists$tied %||% logical(length(entry_weight))
  list_length <- if (length(sizes) > 0) {
    c(min = min(sizes), mean = sum(entry_weight) / sum(weight), max = max(sizes))
  } else {
    c(min = 0, mean = 0, max = 0)
  }
  events <- summarise_events(object)
  structure(
    list(
      n_users = length(object),
      n_lists = sum(weight),
      n_items = object$n_items,
      n_listed = sum(listed > 0),
      n_entries = sum(entry_weight),
      n_tied = sum(entry_weight[which(tied | c(tied[-1], FALSE))]),
      n_draws = sum(weight[lists$draw]),
      n_empty = sum((user_sizes(object) == 0) * as.double(object$weight %||% 1)),
      list_length = list_length,
      unranked = object$unranked,
      n_repeats = events$n_repeats,
      period = events$period,
      top_items = top_items
    ),
    class = "summary.orderings"
  )
}

summarise_events <- function(x) {
  events <- x$events
  if (length(events$time) == 0) {
    return(list(n_repeats = 0, period = NULL))
  }
  n_repeats <- as.double(row_sizes(events) - row_sizes(x))
  list(
    n_repeats = sum(n_repeats * (x$weight[list_users(x)] %||% 1)),
    period = if (events$kind != "number") typed_times(range(events$time), events$kind)
  )
}

# For each item, how many users have it among the chosen `entries`.
users_by_item <- function(x, entries) {
  item <- x$item[entries]
  if (is.null(x$weight)) {
    return(as.double(tabulate(item, length(x$items))))
  }
  users <- double(length(x$items))
  weight <- as.double(x$weight)[entry_rows(x)[entries]]
  users[unique(item)] <- rowsum(weight, item, reorder = FALSE)
  users
}

#' @export
print.summary.orderings <- function(x, ...) {
  sizes <- vapply(round(x$list_length, 1), format_count, character(1))
  writeLines(c(
    describe_orderings(x$n_users, x$n_lists, x$n_items, x$unranked),
    describe_events(x),
    sprintf(
      "Items per %s: %s to %s, mean %s", if (x$n_lists > x$n_users) "list" else "user",
      sizes[["min"]], sizes[["max"]], sizes[["mean"]]
    ),
    if (x$n_draws > 0) paste("Draws:", format_count(x$n_draws)),
    if (x$n_empty > 0) paste("Users with no items:", format_count(x$n_empty)),
    sprintf("Entries: %s, of which %s in ties", format_count(x$n_entries), format_count(x$n_tied)),
    paste("Items that some user lists:", format_count(x$n_listed))
  ))
  if (nrow(x$top_items) > 0) {
    shown <- x$top_items
    shown$item <- id_text(shown$item)
    shown[-1] <- lapply(shown[-1], format_count)
    writeLines("Most listed:")
    print(shown, row.names = FALSE)
  }
  invisible(x)
}
