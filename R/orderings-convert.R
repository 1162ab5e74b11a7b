#' Turn orderings into a data frame or a list
#'
#' Weights are written out: a row of weight `w` gives `w` users. [as_orderings()] reads both results
#' back, the data frame with `time = "rank"`. Neither holds `unranked` or the unlisted items.
#'
#' @param x An `orderings` object.
#' @param row.names,optional,... Ignored.
#' @return `as.data.frame()` gives the columns `user`, `item` and `rank`. Tied items share a rank,
#'   as in 1, 2, 2, 4. A user with no items has no row.
#'
#'   `as.list()` gives an element per user, named by id: a vector of items, best first, or, for a
#'   user with a tie, a list of groups of tied items.
#' @examples
#' x <- as_orderings(list(ann = c("tea", "jam"), bob = list("jam", c("bread", "tea"))))
#' as.data.frame(x)
#' as.list(x)
#' @name orderings-convert
NULL

#' @rdname orderings-convert
#' @export
as.data.frame.orderings <- function(x, row.names = NULL, # nolint: object_name_linter.
                                    optional = FALSE, ...) {
  x <- expand_weights(x)
  list2DF(list(user = x$users[entry_rows(x)], item = x$items[x$item], rank = entry_ranks(x)))
}

#' @rdname orderings-convert
#' @export
as.list.orderings <- function(x, ...) {
  items <- x$items[x$item]
  row <- entry_rows(x)
  rows <- split_by_number(items, row, count_rows(x))
  if (!is.null(x$tied)) {
    has_tie <- tabulate(row[x$tied], count_rows(x)) > 0
    grouped <- which(has_tie[row])
    opens_group <- !x$tied[grouped]
    groups <- split_by_number(items[grouped], cumsum(opens_group), sum(opens_group))
    rows[has_tie] <- split_by_number(groups, row[grouped][opens_group], count_rows(x))[has_tie]
  }
  stats::setNames(rows[user_rows(x)], names(x))
}

# As split() into the parts 1, ..., n, without the cost of finding a factor's levels.
split_by_number <- function(values, part, n) {
  unname(split(values, structure(part, levels = as.character(seq_len(n)), class = "factor")))
}

split_by_sizes <- function(values, sizes) {
  split_by_number(values, rep.int(seq_along(sizes), sizes), length(sizes))
}

# Without this, unlist() would return the fields of the class.
#' @method unlist orderings
#' @export
unlist.orderings <- function(x, recursive = TRUE, use.names = TRUE) { # nolint: object_name_linter.
  items <- unlist(as.list(x), recursive, use.names)
  # unlist() keeps only the bits of 64-bit integers.
  if (is_integer64(x$items) && is.double(items)) class(items) <- "integer64"
  items
}
