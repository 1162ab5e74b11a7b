#' Summarise a factorisation
#'
#' `print()` shows the largest features and their top items. `summary()` adds the parameters, the
#' intervals, and the items that set each feature apart. `coef()` and `tidy()` give the weights of
#' the items, and `glance()` describes the fit in one row.
#'
#' An item's weight is its share of a feature, so a feature's weights sum to 1 over the items seen.
#' Items are ordered by `weight`. To find what sets a feature apart, order them by
#' `weight * log(lift)`, with `by = "distinctive"`.
#'
#' Only the features that the chains reproduce are reported, largest first; see [ccrm_fit()]. Each
#' is averaged over the chains that have it. An interval is that of a gamma distribution with the
#' mean and the variance of all kept sweeps, and it includes the differences between the chains. It
#' is `NA` if there are fewer than ten draws.
#'
#' @param object,x A fit from [ccrm_fit()], or for `print()` also its summary.
#' @param n,n_items The most items per feature, up to 100,000.
#' @param n_features The most features to print. The others are only counted.
#' @param by `"weight"` or `"distinctive"`.
#' @param level The probability inside each interval.
#' @param conf.int,conf.level For `tidy()`: whether to give the intervals, and their `level`.
#' @param ... Must be empty, but `tidy()` passes it to `coef()`.
#' @return `coef()`: a data frame with the columns `feature`, `item`, `weight` (the posterior mean),
#'   `lower`, `upper` and `lift` (the weight over that in all features together). `tidy()`: the
#'   same, with the middle three named `estimate`, `conf.low` and `conf.high`.
#'
#'   `summary()`: a list. The data frame `features` has each reported feature's `share` of the
#'   links, with `lower` and `upper`, and its `support`, which is the share of the chains that have
#'   it. `remainder` is the share of the links that the reported features leave. `top_items` and
#'   `distinctive_items` are from `coef()`, and `diagnostics` is from [diagnostics()]. A link that
#'   the model is nearly sure of counts more than once in these shares, since they divide its rate.
#'
#'   `glance()`: `n_users`, `n_items`, `n_links`, `rank`, the posterior means of `alpha`, `sigma`
#'   and `log_lik`, the columns on the run that [glance.dppl_fit()] has, `n_features` (the number
#'   reported) and `remainder`.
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
      features = feature_table(object, level), remainder = remainder_of(object),
      diagnostics = diagnostics(object), level = level,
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
  check_number(level, 0, 1)
  rows <- cpp_feature_items(
    list(draws = chain_means(object), matches = object$matches), check_count(n, max = 1e5),
    rlang::arg_match(by) == "distinctive"
  )
  moments <- pool_moments(Map(item_moments, fit_states(object), object$matches, list(rows)))
  bounds <- lapply(gamma_interval(moments, level, count_kept_sweeps(object)), pmin, 1)
  rows$item <- object$data$items[rows$item]
  list2DF(c(rows[c("feature", "item", "weight")], bounds, rows["lift"]))
}

#' @rdname summary.ccrm_fit
#' @export
tidy.ccrm_fit <- function(x, ..., conf.int = TRUE, # nolint: object_name_linter.
                          conf.level = 0.95) { # nolint: object_name_linter.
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
    rank = as.integer(x$settings$rank), means[c("alpha", "sigma", "log_lik")], glance_run(x),
    n_features = count_features(x), remainder = remainder_of(x)
  )
}

feature_table <- function(fit, level) {
  share <- mean_shares(fit)
  draws <- share_draws(fit)
  variance <- vapply(draws, function(x) {
    means <- colMeans(x)
    within <- colMeans(x^2) - means^2
    pool_moments(Map(list, mean = means, variance = pmax(within, 0)))$variance
  }, 0)
  n_draws <- min(lengths(draws), Inf)
  bounds <- gamma_interval(list(mean = share, variance = variance), level, n_draws)
  data.frame(
    feature = seq_along(share), share = share, lapply(bounds, pmin, 1),
    support = vapply(draws, ncol, 0L) / length(fit$chains)
  )
}

#' @rdname summary.ccrm_fit
#' @export
print.ccrm_fit <- function(x, n_features = 10, ...) {
  x <- check_fit(x, "ccrm_fit")
  shares <- mean_shares(x)
  shown <- utils::head(seq_along(shares), check_count(n_features))
  left <- paste(column_of("Feature", shown), column_of("Share", percent(shares[shown])), "")
  writeLines(c(
    describe_factorisation(x), "",
    if (length(shown) > 0) with_top_items(left, "Top items", coef.ccrm_fit(x, n = 5)),
    describe_other_features(shares, shown, remainder_of(x)), "", describe_run(x)
  ))
  invisible(x)
}

#' @rdname summary.ccrm_fit
#' @export
print.summary.ccrm_fit <- function(x, n_features = 10, ...) {
  shown <- utils::head(x$features, check_count(n_features))
  titles <- sprintf(
    "Feature %d: share %s", shown$feature, with_interval(shown$share, shown$lower, shown$upper)
  )
  print_summary(x, titles, describe_other_features(x$features$share, shown$feature, x$remainder))
}

describe_other_features <- function(shares, shown, remainder) {
  n_others <- length(shares) - length(shown)
  c(
    if (n_others > 0) {
      others <- count_of(n_others, "smaller feature")
      paste("... and", others, "with", percent(sum(shares[-shown])), "of the links")
    },
    if (remainder > 0) {
      paste("Remainder:", percent(remainder), "of the links, in features that are not reproduced")
    }
  )
}

describe_factorisation <- function(fit) {
  sigma <- mean_and_interval(trace_matrices(fit)$sigma)
  tail <- if (sigma[["lower"]] > 0) {
    ": the catalogue grows as a power of the users"
  } else if (sigma[["upper"]] < 0) {
    ": the catalogue looks finite"
  }
  rank <- fit$settings$rank
  c(
    "Power-law binary matrix factorisation",
    paste0(
      count_of(length(fit$data), "user"), ", ", count_of(length(fit$data$items), "item"), ", ",
      count_of(length(fit$data$item), "link"), ", ", count_of(rank, "feature"),
      if (isTRUE(fit$settings$is_rank_capped)) " (the most allowed)",
      if (count_features(fit) < rank) paste0(", ", count_features(fit), " reproduced")
    ),
    paste0(do.call(sprintf, c("sigma %.2f [%.2f, %.2f]", as.list(sigma))), tail)
  )
}
