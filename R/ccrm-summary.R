#' Summarise a factorisation
#'
#' `print()` shows the largest features and their top items. `summary()` adds the parameters, how
#' sure each figure is, and what sets each feature apart. `coef()` and `tidy()` give the weights of
#' the items, and `glance()` the fit in one row.
#'
#' An item's weight is its share of a feature, so a feature's weights sum to 1 over the items seen.
#' Items are ordered by `weight` or, to find what sets a feature apart, by `weight * log(lift)`.
#'
#' The features are those of the chain that fits best, largest first. Labels may switch between
#' chains and draws, so two features are averaged only if each is the other's closest. Intervals are
#' `NA` if the fit stores fewer than ten draws of the weights.
#'
#' @param object,x A fit from [ccrm_fit()], or for `print()` also its summary.
#' @param n,n_items The most items per feature, up to 100,000.
#' @param n_features The most features to print. Those under 1% of the links are only counted.
#' @param by `"weight"` or `"distinctive"`.
#' @param level The probability inside each interval.
#' @param conf.int,conf.level For `tidy()`: whether to give the intervals, and their `level`.
#' @param ... Must be empty, but `tidy()` passes it to `coef()`.
#' @return `coef()`: a data frame with the columns `feature`, `item`, `weight` (the posterior mean),
#'   `lower`, `upper` and `lift` (the weight over that in all features together). `tidy()`: the
#'   same, with the middle three named `estimate`, `conf.low` and `conf.high`.
#'
#'   `summary()`: a list of data frames. `features` has each one's `share` of the links, with
#'   `lower` and `upper`, and its `support`: the share of the draws that have it. `top_items` and
#'   `distinctive_items` are from `coef()`, and `diagnostics` from [diagnostics()].
#'
#'   `glance()`: `n_users`, `n_items`, `n_links`, `rank`, the posterior means of `alpha`, `sigma`
#'   and `log_lik`, and the columns on the run that [glance.dppl_fit()] has.
#' @examples
#' sim <- simulate_ccrm(n_users = 300, rank = 2)
#' fit <- ccrm_fit(sim$orderings, iter = 200)
#' fit
#' summary(fit)
#' coef(fit, n = 3)
#' glance(fit)
#' @export
summary.ccrm_fit <- function(object, n_items = 3, level = 0.95, ...) {
  rlang::check_dots_empty()
  object <- check_fit(object, "ccrm_fit")
  check_count(n_items, max = 1e5)
  structure(
    list(
      top_items = coef.ccrm_fit(object, n_items, "weight", level),
      distinctive_items = coef.ccrm_fit(object, n_items, "distinctive", level),
      features = feature_table(object, level), diagnostics = diagnostics(object), level = level,
      heading = describe_factorisation(object), run = describe_run(object)
    ),
    class = "summary.ccrm_fit"
  )
}

#' @rdname summary.ccrm_fit
#' @export
coef.ccrm_fit <- function(object, n = 1000, by = c("weight", "distinctive"), level = 0.95, ...) {
  rlang::check_dots_empty()
  object <- check_fit(object, "ccrm_fit")
  rows <- cpp_feature_items(
    matched_estimates(object), matched_draws(object), check_count(n, max = 1e5),
    rlang::arg_match(by) == "distinctive", check_number(level, 0, 1)
  )
  rows[c("lower", "upper")] <- interval_around(object, rows$weight, rows)
  rows$item <- object$data$items[rows$item]
  list2DF(rows)
}

#' @rdname summary.ccrm_fit
#' @export
tidy.ccrm_fit <- function(x, ..., conf.int = TRUE, conf.level = 0.95) { # nolint: object_name_linter.
  tidy_coef(x, conf.int, conf.level, ...)
}

#' @rdname summary.ccrm_fit
#' @export
glance.ccrm_fit <- function(x, ...) {
  rlang::check_dots_empty()
  x <- check_fit(x, "ccrm_fit")
  means <- lapply(trace_matrices(x), mean)
  data.frame(
    n_users = length(x$data), n_items = length(x$data$items), n_links = length(x$data$item),
    rank = count_features(x), means[c("alpha", "sigma", "log_lik")], glance_run(x)
  )
}

mean_feature_shares <- function(fit) {
  shares <- rowMeans(feature_shares(matched_estimates(fit)), na.rm = TRUE)
  shares / sum(shares)
}

feature_table <- function(fit, level) {
  share <- mean_feature_shares(fit)
  drawn <- feature_shares(matched_draws(fit))
  bounds <- as.data.frame(t(apply(drawn, 1, function(x) mean_and_interval(x[!is.na(x)], level))))
  data.frame(
    feature = seq_along(share), share = share, interval_around(fit, share, bounds),
    support = rowMeans(!is.na(drawn))
  )
}

#' @rdname summary.ccrm_fit
#' @export
print.ccrm_fit <- function(x, n_features = 10, ...) {
  x <- check_fit(x, "ccrm_fit")
  shares <- mean_feature_shares(x)
  shown <- leading_groups(shares, check_count(n_features))
  left <- paste(column_of("Feature", shown), column_of("Share", percent(shares[shown])), "")
  writeLines(c(
    describe_factorisation(x), "", with_top_items(left, "Top items", coef.ccrm_fit(x, n = 5)),
    describe_rest(shares, shown, "feature", "links"), "", describe_run(x)
  ))
  invisible(x)
}

#' @rdname summary.ccrm_fit
#' @export
print.summary.ccrm_fit <- function(x, n_features = 10, ...) {
  features <- x$features
  shown <- leading_groups(features$share, check_count(n_features))
  titles <- paste0(
    "Feature ", features$feature, ": share ",
    with_interval(features$share, features$lower, features$upper), ", in ",
    percent(features$support), " of the draws"
  )
  print_summary(x, titles[shown], describe_rest(features$share, shown, "feature", "links"))
}

describe_factorisation <- function(fit) {
  sigma <- mean_and_interval(trace_matrices(fit)$sigma)
  tail <- if (sigma[["lower"]] > 0) {
    ": the catalogue grows as a power of the users"
  } else if (sigma[["upper"]] < 0) {
    ": the catalogue looks finite"
  }
  ranks <- range(chain_ranks(fit))
  c(
    "Power-law binary matrix factorisation",
    paste0(
      count_of(length(fit$data), "user"), ", ", count_of(length(fit$data$items), "item"), ", ",
      count_of(length(fit$data$item), "link"), ", ", count_of(count_features(fit), "feature"),
      if (ranks[1] < ranks[2]) sprintf(" (the chains chose %d to %d)", ranks[1], ranks[2]),
      if (fit$settings$learns_rank && ranks[1] == fit$settings$max_rank) " (the most allowed)"
    ),
    paste0(do.call(sprintf, c("sigma %.2f [%.2f, %.2f]", as.list(sigma))), tail)
  )
}
