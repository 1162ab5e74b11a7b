#' What each group likes
#'
#' Each cluster's item weights, with credible intervals. A weight is the chance that a user of the
#' cluster lists that item first, so a cluster's weights sum to 1 over the catalogue.
#'
#' In each draw, a cluster's weights are the average of its components', by their sizes: see
#' [regroup()]. Items are ordered by `weight` or, to find what sets a cluster apart, by
#' `weight * log(lift)`.
#'
#' @param object,x A fit from [dppl_fit()].
#' @param n The most items per cluster, up to 100,000. With more labelled items than that, a cluster
#'   shows only items that its users list.
#' @param by `"weight"` or `"distinctive"`.
#' @param level The probability inside each interval.
#' @param conf.int,conf.level For `tidy()`: whether to give the intervals, and their `level`.
#' @param ... Must be empty for `coef()`; `tidy()` passes it to `coef()`.
#' @return `coef()`: a data frame with the columns `cluster`, `item`, `weight` (the posterior mean),
#'   `lower`, `upper` and `lift` (the weight over that among all users). `tidy()`: the same, with
#'   the middle three named `estimate`, `conf.low` and `conf.high`.
#' @examples
#' fit <- dppl_fit(dublin_west[1:1000], n_clusters = 3, iter = 100)
#' coef(fit, n = 3)
#' tidy(fit, n = 2, by = "distinctive")
#' @export
coef.dppl_fit <- function(object, n = 1000, by = c("weight", "distinctive"), level = 0.95, ...) {
  rlang::check_dots_empty()
  object <- check_fit(object)
  posterior <- mixture_posterior(object)
  rows <- cpp_cluster_weights(
    posterior, check_count(n, max = 1e5), rlang::arg_match(by) == "distinctive",
    check_number(level, 0, 1), default_threads()
  )
  rows$cluster <- cluster_labels(object, rows$cluster)
  rows$item <- object$data$items[rows$item]
  list2DF(rows)
}

#' @rdname coef.dppl_fit
#' @export
tidy.dppl_fit <- function(x, ..., conf.int = TRUE, conf.level = 0.95) { # nolint: object_name_linter.
  tidy_coef(x, conf.int, conf.level, ...)
}
