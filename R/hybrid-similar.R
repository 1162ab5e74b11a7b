#' Find the items that go with an item
#'
#' For each item, the others that users take together with it, as for a shelf of "customers also
#' bought".
#'
#' `score` measures how often the two items are in one basket or close together in a history. It
#' allows for how popular each is, so a bestseller is not similar to everything. It runs from 0 to
#' 1, and is lower for items with few users. An item has at most `n_links` similar items (see
#' [hybrid_control()]), and none if its users took nothing else.
#'
#' @param fit A fit from [hybrid_fit()].
#' @param items The ids of the items, or `NULL` for all. An id that the fit never saw is left out,
#'   with a message.
#' @param n The number of similar items to give for each.
#' @return A data frame with the columns `item`, `other`, `rank` and `score`, most similar first.
#' @seealso [recommend_users()]
#' @examples
#' fit <- hybrid_fit(retail[retail$user < 12800, ])
#' similar_items(fit, "PINK REGENCY TEACUP AND SAUCER", n = 3)
#' @export
similar_items <- function(fit, items = NULL, n = 10) {
  fit <- check_fit(fit, "hybrid_fit")
  check_count(n)
  if (!"together" %in% fit$settings$signals) {
    cli::cli_abort("The fit has no signal {.val together}, by which items are compared.")
  }
  labels <- fit$data$items
  positions <- if (is.null(items)) {
    sort(fit$items)
  } else {
    known_items(items, labels, "items", "item", rlang::current_env())
  }
  positions <- positions[!is.na(fit$numbers[positions])]
  best <- cpp_similar_items(fit$signals, fit$numbers[positions], n)
  list2DF(list(
    item = labels[rep.int(positions, best$n)], other = labels[fit$items[best$item]],
    rank = sequence(best$n), score = best$score
  ))
}
