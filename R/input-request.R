# A request is what the user says of the data, whatever its form: the catalogue, `unranked` and the
# weights. It also holds the call in whose name errors are raised.

# `unranked` is NULL in the result when it was left at its default, so that the data's own holds.
new_request <- function(n_items, items, unranked, weights, call) {
  readings <- c("below", "unknown")
  list(
    n_items = check_count(n_items, max = input_limits$catalogue, allow_null = TRUE, call = call),
    items = if (!is.null(items)) check_distinct_ids(items, "The labels in `items`", call),
    unranked = if (!identical(unranked, readings)) check_choice(unranked, readings, call = call),
    weights = weights,
    call = call
  )
}

# `stated` is what was said of `x` before this request.
apply_request <- function(x, request, stated = character()) {
  call <- request$call
  given <- c(if (!is.null(request$unranked)) "unranked", if (!is.null(request$n_items)) "n_items")
  x$stated <- intersect(c("unranked", "n_items"), c(stated, given))
  if (!is.null(request$items)) {
    x <- set_items(x, request$items, call)
  }
  if (!is.null(request$n_items)) {
    if (request$n_items < length(x$items)) {
      cli::cli_abort(c(
        "{.arg n_items} is {format_count(request$n_items)}, but there are
         {format_count(length(x$items))} known items.",
        i = "Give the size of the whole catalogue, or leave {.arg n_items} out."
      ), call = call)
    }
    x$n_items <- as.double(request$n_items)
  }
  x$unranked <- request$unranked %||% x$unranked
  if (x$unranked == "unknown" && count_repeats(x) > 0) {
    stop_repeats(x, call)
  }
  if (x$unranked == "below" && !is.null(x$draw)) {
    cli::cli_abort('Drawn pairs need {.code unranked = "unknown"}.', call = call)
  }
  if (!is.null(request$weights)) {
    x <- set_weights(x, request$weights, call)
  }
  x
}

set_items <- function(x, items, call) {
  if (identical(items, x$items)) {
    return(x)
  }
  number <- match_ids(x$items, items)
  item <- number[x$item]
  entry <- match(NA, item)
  if (!is.na(entry)) {
    cli::cli_abort(c(
      "User {.val {id_text(x$users[list_users(x)][entry_rows(x)[entry]])}} lists item
       {.val {id_text(x$items[x$item[entry]])}}, which is not in {.arg items}.",
      i = "Add the {length(unique(x$item[is.na(item)]))} missing label{?s} to {.arg items}, or
           leave that argument out."
    ), call = call)
  }
  # A size that was stated before still holds; one that only counted the labels does not.
  n_items <- max(length(items), if (x$n_items > length(x$items)) x$n_items)
  recode_items(x, number, items, n_items = n_items)
}
