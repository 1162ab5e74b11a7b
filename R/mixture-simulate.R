#' Simulate data from a fit
#'
#' Replicates the fit's data, for posterior predictive checks. Each replicate takes one stored draw
#' of the partition and the weights. Every user keeps the length and the pattern of ties of the real
#' list and, in subset rankings, its items.
#'
#' @param object A fit from [dppl_fit()].
#' @param nsim The number of replicates.
#' @param seed `NULL`, or a number for [set.seed()]. The session's random stream is then left as
#'   it was. The result has the attribute `"seed"`, as [stats::simulate()] describes.
#' @param ... Must be empty.
#' @return A list of `nsim` [orderings][as_orderings]. Catalogue items without a label get the
#'   unused numbers if all labels are item numbers, and otherwise the labels `"unseen 1"` and so on.
#' @examples
#' fit <- dppl_fit(dublin_west[1:500], iter = 50)
#' simulate(fit, seed = 1)[[1]]
#' @export
simulate.dppl_fit <- function(object, nsim = 1, seed = NULL, ...) {
  rlang::check_dots_empty()
  object <- check_fit(object)
  data <- expand_weights(object$data)
  labels <- stored_draws(object, "labels")[shared_places(object, "labels", "snapshots")]
  replicate_draws(object, length(labels), nsim, seed, function(draw) {
    weights <- cpp_draw_weights(mixture_posterior(object, draw, draw_seeds(1)))
    redraw <- if (data$unranked == "below") redraw_top_lists else redraw_subsets
    relabel_entries(data, redraw(data, weights, labels_by_user(object, labels[draw])[[1]]))
  })
}

redraw_top_lists <- function(data, weights, cluster) {
  draw_lists(weights, weights$other, data$n_items, cluster, row_sizes(data))
}

redraw_subsets <- function(data, weights, cluster) {
  row <- entry_rows(data)
  key <- function(cluster, item) as.double(cluster) * (max(data$item, weights$item) + 1) + item
  cell <- match(key(cluster[row], data$item), key(weights$cluster, weights$item))
  weight <- ifelse(is.na(cell), weights$other[cluster[row]], weights$weight[cell])
  data$item[order(row, stats::rexp(length(row)) / weight)]
}

# `data` with other entries. Numbers past its labels are the catalogue's unlabelled items.
relabel_entries <- function(data, numbers) {
  n_known <- length(data$items)
  is_unlabelled <- numbers > n_known
  unlabelled <- sort(unique(numbers[is_unlabelled]))
  numbers[is_unlabelled] <- n_known + match(numbers[is_unlabelled], unlabelled)
  items <- combine_ids(list(data$items, spare_labels(data, unlabelled - n_known)))
  rows <- orderings_from_ranks(
    entry_rows(data), as.integer(numbers), entry_ranks(data), data$users, items, caller_env()
  )
  update_orderings(rows, n_items = data$n_items, unranked = data$unranked)
}

spare_labels <- function(data, ranks) {
  if (is.object(data$items) || !are_counts(data$items) || max(data$items) > data$n_items) {
    labels <- make.unique(c(id_text(data$items), paste("unseen", id_text(ranks), recycle0 = TRUE)))
    return(labels[-seq_along(data$items)])
  }
  n_spare_below <- sort(data$items) - seq_along(data$items)
  labels <- ranks + findInterval(ranks - 1, n_spare_below)
  if (is.integer(data$items) && data$n_items <= .Machine$integer.max) as.integer(labels) else labels
}
