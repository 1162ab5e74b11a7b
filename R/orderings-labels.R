#' List and rename the items
#'
#' `levels()` gives the labels of the items. Assign to it to rename them before a fit, for example
#' to replace the codes in a survey export, or to shorten the names of candidates.
#'
#' @param x An `orderings` object.
#' @param value The new labels. Either give one for each item, in the order of `levels(x)`, or name
#'   each by the old label that it replaces. No two items may get the same label.
#' @return `levels()` returns the labels, in the type that the data's ids have.
#' @examples
#' x <- as_orderings(list(ann = c(2, 1), bob = c(3, 2)))
#' levels(x)
#' levels(x) <- c("1" = "tea", "2" = "jam", "3" = "egg")
#' x
#'
#' levels(dublin_west) <- sub(" [(].*", "", levels(dublin_west))
#' levels(dublin_west)
#' @name orderings-labels
NULL

#' @rdname orderings-labels
#' @export
levels.orderings <- function(x) {
  x$items
}

#' @rdname orderings-labels
#' @export
`levels<-.orderings` <- function(x, value) {
  call <- rlang::current_env()
  labels <- if (is.null(names(value))) {
    check_labels_in_order(value, x$items, call)
  } else {
    replace_named_labels(x$items, value, call)
  }
  x$items <- check_distinct_ids(labels, "The new labels", call)
  x
}

check_labels_in_order <- function(value, items, call) {
  if (length(value) != length(items)) {
    stop_argument(value, paste("one label for each of the", length(items), "items"), "value", call)
  }
  # A file's codes are text, and so are sorted as 1, 10, 11, 2.
  is_coded <- is.character(items) && setequal(items, seq_along(items))
  if (is_coded && is.unsorted(as.integer(items))) {
    cli::cli_abort(c(
      "The new labels may be in the order of the codes, or in that of {.fn levels}:
       {.val {utils::head(items, 4)}}, and so on.",
      i = "Name each by its code, as in {.code setNames(labels, seq_along(labels))}."
    ), call = call)
  }
  value
}

replace_named_labels <- function(items, value, call) {
  old <- check_distinct_ids(names(value), "The names of `value`", call)
  positions <- match_ids(old, items)
  if (anyNA(positions)) {
    cli::cli_abort("There is no item {.val {old[is.na(positions)][1]}} to rename.", call = call)
  }
  kept <- setdiff(seq_along(items), positions)
  combine_ids(list(items[kept], value))[order(c(kept, positions))]
}
