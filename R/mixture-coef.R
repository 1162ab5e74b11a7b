#' What each group likes
#'
#' Each cluster's item weights, with credible intervals. A weight is the chance that a user of the
#' cluster lists that item first, so a cluster's weights sum to 1 over the catalogue.
#'
#' In each draw, a cluster's weights are the average of its components', by their shares: see
#' [regroup()]. Items are ordered by `weight` or, to find what sets a cluster apart, by
#' `weight * log(lift)`. With personal weights, these are the weights that the members' own vary
#' around.
#'
#' `by = "user"` gives each fitted user's weights instead, given that user's own lists and
#' covariates: the individual scores of a MaxDiff study. They sum to 1 over the labelled items, of
#' which there may be 500. An item that nobody compared is left out.
#'
#' The rank interval says how sure an item's place in its cluster's order is. In a catalogue of over
#' 1,000 items, ranks are counted among the leading 1,000, or `n` if that is more.
#'
#' In subset rankings, the data says nothing about items that were never compared with each other,
#' even through other items. Weights then sum to 1 within each connected set of items, ranks hold
#' within it, and a column `set` numbers the sets, largest first. An item that nobody compared comes
#' last, with `NA`.
#'
#' @param object,x A fit from [dppl_fit()].
#' @param n The most items per cluster or user, up to 100,000. With more labelled items than that, a
#'   cluster shows only items that its users list.
#' @param by `"weight"` or `"distinctive"` for the order of each cluster's items, or `"user"`.
#' @param level The probability inside each interval.
#' @param ref The id of an item. `weight`, `lower` and `upper` are then log weights against it: the
#'   log odds that an item beats `ref`.
#' @param conf.int,conf.level For `tidy()`: whether to give the intervals, and their `level`.
#' @param ... Must be empty for `coef()`; `tidy()` passes it to `coef()`.
#' @return `coef()`: a data frame with the columns `cluster`, `item`, `weight` (the posterior mean),
#'   its interval `lower` to `upper`, `lift` (the weight over that among all users), and the
#'   interval `rank_lower` to `rank_upper`. `tidy()`: the same, with the weight and its interval
#'   named `estimate`, `conf.low` and `conf.high`. With `by = "user"`, the first column is `user`,
#'   and there are no lifts or ranks.
#' @examples
#' fit <- dppl_fit(dublin_west[1:1000], n_clusters = 3, iter = 100)
#' coef(fit, n = 3)
#' tidy(fit, n = 2, by = "distinctive")
#' @export
coef.dppl_fit <- function(object, n = 1000, by = c("weight", "distinctive", "user"), level = 0.95,
                          ..., ref = NULL) {
  rlang::check_dots_empty()
  object <- check_fit(object)
  check_count(n, max = 1e5)
  by <- rlang::arg_match(by)
  check_number(level, 0, 1)
  if (!is.null(ref)) {
    if (length(ref) != 1) stop_argument(ref, "the id of one item", "ref", rlang::current_env())
    ref <- item_numbers(ref, object$data, "ref", rlang::current_env())
  }
  if (by == "user") {
    return(weights_by_user(object, n, level, ref))
  }
  cluster_weights(object, n, by, level, wants_ranks = TRUE, ref = ref)
}

# The table of coef(), whose ranks take time. `ref` is an item's number.
cluster_weights <- function(fit, n, by = "weight", level = 0.95, wants_ranks = FALSE, ref = NULL,
                            call = caller_env()) {
  sets <- compared_sets(fit$data)
  wanted <- comparable_sets(sets, ref, call)
  n_left <- n - cumsum(c(0, tabulate(as.integer(sets))[wanted]))
  wanted <- wanted[n_left[seq_along(wanted)] > 0]
  threads <- default_threads(call)
  parts <- map_sets(mixture_posterior(fit), sets, wanted, function(posterior, members, set) {
    rows <- cpp_cluster_weights(
      posterior, n_left[match(set, wanted, 1)], by == "distinctive", level, wants_ranks,
      if (is.null(ref)) 0L else match(ref, members), threads
    )
    list2DF(replace(rows, "item", list(members[rows$item])))
  })
  unknown <- utils::head(which(!sets %in% wanted), max(n_left[length(n_left)], 0))
  rows <- vctrs::vec_rbind(!!!parts, unknown_weights(unknown, fit$clusters$n))
  rows <- vctrs::vec_slice(rows, order(rows$cluster))
  if (!wants_ranks) rows[c("rank_lower", "rank_upper")] <- NULL
  if (count_sets(sets) > 1) rows$set <- sets[rows$item]
  rows$cluster <- cluster_labels(fit, rows$cluster)
  rows$item <- fit$data$items[rows$item]
  rows
}

# The table of coef() for each fitted user.
weights_by_user <- function(fit, n, level, ref, call = caller_env()) {
  n_known <- length(fit$data$items)
  if (n_known > mixture_options$max_compared_items) {
    cli::cli_abort(c(
      "Each user's weights are given for up to {mixture_options$max_compared_items} items, and the
       fit has {format_count(n_known)}.",
      i = "{.fn recommend} gives each user's best items."
    ), call = call)
  }
  check_result_size(5 * length(fit$data) * n_known, "Fit a sample of the users.", call)
  sets <- compared_sets(fit$data) %||% rep(1L, n_known)
  cases <- prediction_cases(fit, fit$data, fit$covariates, call)
  threads <- default_threads(call)
  rows <- vctrs::vec_rbind(!!!lapply(comparable_sets(sets, ref, call), function(set) {
    items <- which(sets == set)
    place <- if (is.null(ref)) 0L else match(ref, items)
    table <- cpp_user_weights(cases$posterior, cases$lists, items, place, level, threads)
    best <- order(ceiling(seq_along(table$weight) / length(items)), -table$weight)
    best <- utils::head(matrix(best, length(items)), n)[, cases$of_user, drop = FALSE]
    item <- items[(best - 1) %% length(items) + 1]
    vctrs::data_frame(user = c(col(best)), item = item, list2DF(lapply(table, `[`, c(best))))
  }))
  rows <- vctrs::vec_slice(rows, order(rows$user))
  if (count_sets(sets) > 1) rows$set <- sets[rows$item]
  rows$user <- user_ids(fit$data)[rows$user]
  rows$item <- fit$data$items[rows$item]
  rows
}

unknown_weights <- function(items, n_clusters) {
  vctrs::data_frame(
    cluster = rep(seq_len(n_clusters), each = length(items)), item = rep(items, n_clusters),
    weight = NA_real_, lower = NA_real_, upper = NA_real_, lift = NA_real_,
    rank_lower = NA_integer_, rank_upper = NA_integer_
  )
}

#' @rdname coef.dppl_fit
#' @export
tidy.dppl_fit <- function(x, ..., conf.int = TRUE, # nolint: object_name_linter.
                          conf.level = 0.95) { # nolint: object_name_linter.
  tidy_coef(x, conf.int, conf.level, ...)
}
