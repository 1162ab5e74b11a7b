#' @rdname orderings-print
#' @export
summary.orderings <- function(object, n = 6, ...) {
  check_count(n, min = 0)
  sizes <- row_sizes(object)
  weight <- as.double(object$weight %||% rep.int(1L, length(sizes)))
  entry_weight <- rep.int(weight, sizes)
  listed <- users_by_item(object, seq_along(object$item))
  first <- users_by_item(object, entry_ranks(object) == 1L)
  top <- utils::head(order(-listed, -first), min(n, sum(listed > 0)))
  tied <- object$tied %||% logical(length(entry_weight))
  list_length <- if (length(sizes) > 0) {
    c(min = min(sizes), mean = sum(entry_weight) / sum(weight), max = max(sizes))
  } else {
    c(min = 0, mean = 0, max = 0)
  }
  events <- summarise_events(object)
  structure(
    list(
      n_users = length(object),
      n_items = object$n_items,
      n_listed = sum(listed > 0),
      n_entries = sum(entry_weight),
      n_tied = sum(entry_weight[which(tied | c(tied[-1], FALSE))]),
      n_empty = sum(weight[sizes == 0]),
      list_length = list_length,
      unranked = object$unranked,
      n_repeats = events$n_repeats,
      period = events$period,
      top_items = list2DF(list(item = object$items[top], users = listed[top], first = first[top]))
    ),
    class = "summary.orderings"
  )
}

summarise_events <- function(x) {
  events <- x$events
  if (length(events$time) == 0) {
    return(list(n_repeats = 0, period = NULL))
  }
  list(
    n_repeats = sum(as.double(row_sizes(events) - row_sizes(x)) * (x$weight %||% 1)),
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
    describe_orderings(x$n_users, x$n_items, x$unranked),
    describe_events(x),
    sprintf("Items per user: %s to %s, mean %s", sizes[["min"]], sizes[["max"]], sizes[["mean"]]),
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
