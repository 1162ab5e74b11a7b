#' Turn rankings or a purchase log into orderings
#'
#' @param x A list of vectors, one per user, best first; or an `orderings` object.
#' @param ... Must be empty.
#' @param n_items The size of the catalogue, when it holds more than the known items.
#' @param items The labels of the catalogue, when it holds more than the items seen.
#' @param unranked What a list says of the items that it leaves out: they rank `"below"` it, or
#'   their place is `"unknown"`.
#' @param weights Whole counts, one per row: a row of weight `w` stands for `w` users.
#' @return An `orderings` object.
#' @examples
#' as_orderings(list(ann = c("tea", "jam"), bob = "jam"))
#' @export
as_orderings <- function(x, ..., n_items = NULL, items = NULL, unranked = c("below", "unknown"),
                         weights = NULL) {
  call <- rlang::current_env()
  rlang::check_required(x)
  settings <- check_settings(n_items, items, unranked, call)
  data <- convert_input(x, ..., call = call)
  apply_settings(data, settings, weights, call)
}

convert_input <- function(x, ..., call) {
  rlang::check_dots_empty(call = call)
  if (inherits(x, "orderings")) {
    return(x)
  }
  if (!is.list(x) || is.data.frame(x)) {
    stop_argument(x, "a list of vectors", "x", call)
  }
  orderings_from_list(x, call)
}
