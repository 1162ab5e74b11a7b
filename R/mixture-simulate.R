#' Simulate data from a fit
#'
#' Replicates the fit's data, for posterior predictive checks. Each replicate takes one stored draw
#' of the partition and the weights. Every user keeps the length and the pattern of ties of the real
#' list and, in subset rankings, its items. Personal weights are drawn anew, and so is which pairs
#' are drawn.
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
    posterior <- mixture_posterior(object, draw, draw_seeds(1))
    component <- labels_by_user(object, labels[draw])[[1]][list_users(data)]
    lists <- redraw_lists(data, cpp_draw_weights(posterior), component, posterior$snapshots[[1]])
    update_orderings(
      relabel_entries(without_tasks(data), lists$item, lists$rank),
      users = data$users, task = data$task, user_start = data$user_start, draw = lists$draw
    )
  })
}

# The `item` and `rank` of each entry, and which lists are a `draw`. `component` is by list.
redraw_lists <- function(data, weights, component, snapshot) {
  sizes <- row_sizes(data)
  is_top <- data$unranked == "below"
  lists <- list(rank = entry_ranks(data))
  if (is_top && is.null(snapshot$kappa)) {
    lists$item <- draw_lists(weights, weights$other, data$n_items, component, sizes)
    return(lists)
  }

  # A list is the order in which the items on offer arrive, after exponential times.
  n_offered <- if (is_top) rep(data$n_items, length(sizes)) else sizes
  row <- rep.int(seq_along(sizes), n_offered)
  item <- if (is_top) sequence(n_offered) else data$item
  cell <- vctrs::vec_match(
    data.frame(cluster = component[row], item), list2DF(weights[c("cluster", "item")])
  )
  weight <- ifelse(is.na(cell), weights$other[component[row]], weights$weight[cell])
  if (!is.null(snapshot$kappa)) {
    own <- vctrs::vec_group_id(data.frame(user = list_users(data)[row], item))
    weight <- weight * stats::rgamma(attr(own, "n"), snapshot$kappa)[own]
  }
  time <- stats::rexp(length(row)) / weight
  arrivals <- order(row, time)
  lists$item <- item[arrivals][sequence(n_offered) <= sizes[row]]
  if (!is.null(snapshot$theta)) {
    lists <- with_drawn_pairs(lists, data, time[arrivals], snapshot$theta)
  }
  lists
}

# A pair is drawn unless its second item takes `theta` times as long as its first.
with_drawn_pairs <- function(lists, data, time, theta) {
  pairs <- which(row_sizes(data) == 2)
  pairs <- pairs[data$draw[pairs] | !data$tied[data$start[pairs] + 2]]
  second <- data$start[pairs] + 2
  is_drawn <- time[second] < theta * time[second - 1]
  lists$rank[second] <- 2 - is_drawn
  lists$draw <- replace(data$draw, pairs, is_drawn)
  lists
}

# `data` with other entries. Numbers past its labels are the catalogue's unlabelled items.
relabel_entries <- function(data, numbers, ranks) {
  n_known <- length(data$items)
  is_unlabelled <- numbers > n_known
  unlabelled <- sort(unique(numbers[is_unlabelled]))
  numbers[is_unlabelled] <- n_known + match(numbers[is_unlabelled], unlabelled)
  items <- combine_ids(list(data$items, spare_labels(data, unlabelled - n_known)))
  rows <- orderings_from_ranks(
    entry_rows(data), as.integer(numbers), ranks, data$users, items, caller_env()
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
