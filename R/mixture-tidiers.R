#' A fit in one row, or in a row per user
#'
#' @param x A fit from [dppl_fit()].
#' @param new_data Other users, in any form that [as_orderings()] takes.
#' @param ... Passed to [as_orderings()] with `new_data`, and otherwise empty.
#' @inheritParams predict.dppl_fit
#' @return `glance()`: one row with `n_users`, `n_items`, `n_clusters` (of [partition()]), the
#'   posterior means of `alpha`, `beta` and `log_lik`, `chains`, `iter`, `warmup`, the worst `rhat`
#'   and `ess_bulk` among the [diagnostics()] that must converge, and whether the run `converged`.
#'
#'   `augment()`: each `user`, the user's `.cluster`, and the `.probability` of being in it. For
#'   fitted users these are [partition()] and the share of draws that agree with it. For new users
#'   they come from [predict()][predict.dppl_fit].
#' @seealso [coef.dppl_fit()] for `tidy()`.
#' @examples
#' fit <- dppl_fit(dublin_west[1:500], n_clusters = 3, iter = 100)
#' glance(fit)
#' head(augment(fit))
#' @export
glance.dppl_fit <- function(x, ...) {
  rlang::check_dots_empty()
  x <- check_fit(x)
  means <- lapply(trace_matrices(x), mean)
  data.frame(
    n_users = length(x$data), n_items = x$data$n_items, n_clusters = x$clusters$n,
    means[c("alpha", "beta", "log_lik")], glance_run(x)
  )
}

#' @rdname glance.dppl_fit
#' @export
augment.dppl_fit <- function(x, new_data = NULL, ..., covariates = NULL) {
  x <- check_fit(x)
  if (is.null(new_data) && is.null(covariates)) {
    check_dots_unused(...)
    users <- user_clusters(x)
    return(user_table(x$data, cluster_labels(x, users$label), users$probability))
  }
  new_data <- read_new_data(new_data %||% users_without_lists(covariates), x$data, ...)
  probabilities <- predict.dppl_fit(x, new_data, type = "prob", covariates = covariates)
  cluster <- likeliest_column(probabilities)
  probability <- probabilities[cbind(seq_along(cluster), cluster)]
  user_table(new_data, cluster_labels(x, cluster), probability)
}

user_table <- function(data, cluster, probability) {
  list2DF(list(user = user_ids(data), .cluster = cluster, .probability = probability))
}
