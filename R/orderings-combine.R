#' @rdname orderings-subset
#' @export
c.orderings <- function(...) {
  call <- rlang::current_env()
  parts <- unname(Filter(Negate(is.null), list(...)))
  check_combinable(parts, call)
  parts <- lapply(parts, migrate_orderings, "...", call)
  field <- function(name) lapply(parts, function(part) unclass(part)[[name]])
  # Weighted rows number their users, so weights stay only if no plain id would change by it.
  if (any(vapply(field("weight"), is.null, logical(1)))) {
    parts <- lapply(parts, expand_weights, call = call)
  }
  check_input_size(sum(vapply(parts, length, double(1))), "users", call)

  users <- combine_users(field("users"), call)
  items <- combine_items(field("items"), call)
  combined <- new_orderings(
    integer(), 0L, items,
    n_items = max(length(items), unlist(field("n_items"))), weight = unlist(field("weight")),
    users = users, unranked = parts[[1]]$unranked, stated = Reduce(union, field("stated"))
  )
  combined <- orderings_with_events(combined, combine_events(parts, items, call))
  update_orderings(
    combined,
    task = combine_ids(lapply(parts, function(part) part$task %||% list_counts(part))),
    user_start = row_offsets(unlist(lapply(parts, list_counts))),
    draw = unlist(lapply(parts, function(part) part$draw %||% logical(count_rows(part))))
  )
}

combine_events <- function(parts, items, call) {
  events <- lapply(parts, events_of)
  sizes <- unlist(lapply(events, row_sizes))
  check_input_size(sum(as.double(sizes)), "entries", call)
  kinds <- unlist(lapply(events, function(part) if (length(part$item) > 0) part$kind))
  kind <- c(intersect(c("number", "datetime", "date"), kinds), "number")[1]
  times <- lapply(events, function(part) part$time)
  if (kind == "number" && any(kinds != "number")) {
    cli::cli_inform("Only some parts have dates, so the result keeps just the order of events.")
    times <- lapply(parts, function(part) as.double(entry_ranks(event_lists(part))))
  }
  item <- Map(function(part, events) match_ids(part$items, items)[events$item], parts, events)
  list(item = unlist(item), start = row_offsets(sizes), time = unlist(times), kind = kind)
}

check_combinable <- function(parts, call) {
  other <- match(FALSE, vapply(parts, inherits, logical(1), what = "orderings"))
  if (!is.na(other)) {
    cli::cli_abort(c(
      "Can't combine orderings with argument {other}, which is {.cls {class(parts[[other]])}}.",
      i = "Convert it with {.fn as_orderings} first."
    ), call = call)
  }
  if (length(unique(lapply(parts, function(part) part$unranked))) > 1) {
    cli::cli_abort(c(
      "Can't combine orderings that differ in {.arg unranked}.",
      i = "Give them one reading with {.code as_orderings(x, unranked = )}."
    ), class = "dppl_combine", call = call)
  }
}

combine_users <- function(parts, call) {
  users <- combine_ids(parts)
  again <- anyDuplicated(users)
  if (again == 0) {
    return(users)
  }
  if (all(vapply(parts, function(ids) identical(ids, seq_along(ids)), logical(1)))) {
    cli::cli_inform("Each part counts from 1, so the rows are numbered anew, 1 to {length(users)}.")
    return(seq_along(users))
  }
  cli::cli_abort(c(
    "User {.val {id_text(users[again])}} is in more than one part.",
    i = "To keep them apart, rename them with {.code names(x) <- }. To join their histories,
         combine the logs before {.fn as_orderings}."
  ), class = "dppl_combine", call = call)
}

combine_items <- function(parts, call) {
  if (length(unique(parts)) == 1) {
    return(parts[[1]])
  }
  encode_ids(combine_ids(parts), "Item ids", call)$labels
}
