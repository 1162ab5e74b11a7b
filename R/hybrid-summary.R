#' How well a recommender did in validation
#'
#' `print()` shows how well a fit predicted the events that it held out for tuning. `summary()` adds
#' standard errors and a breakdown by the length of the history, and `plot()` draws that breakdown.
#'
#' The figures are NDCG at 10, which runs from 0 to 1: see [score_recommendations()]. For new items,
#' they compare three recommenders:
#' * the fit itself ("with order");
#' * the same model when it is not told in which order, or in which baskets, a user took their items
#'   ("without order");
#' * a list of bestsellers, which are recent ones if the fit uses dates.
#'
#' The gap between the first two shows how much the order of events helps in this data. If the log
#' has re-orders, a second table compares the fit with a list of each user's own most-bought items.
#'
#' The figures are cross-validated, but a few settings were chosen on the same users. For a test on
#' data that the fit has never seen, use [split_histories()].
#'
#' @param x,object A fit from [hybrid_fit()], or for `print()` also its summary.
#' @param ... Must be empty, except for `print()`.
#' @return `summary()` returns a list of data frames. In `validation`, each `question` has its
#'   `n_users`, the mean NDCG `with_order`, `without_order` and of `popularity`, and the `gain` from
#'   order with its paired standard error `gain_se`. `by_length` gives the same for groups of users
#'   whose histories have from `shortest` to `longest` items. `reorders` gives the NDCG
#'   `with_repeats` and that of `most_bought`, and is `NULL` for a log without re-orders.
#'
#'   `plot()` returns a ggplot object.
#'
#'   `glance()` gives one row with `n_users`, `n_items`, the ridge's `penalty`, and the figures of
#'   `validation` for the next visit, or for the open basket if the data has no visits to test.
#'
#'   `tidy()` gives the coefficients of the ranking's conditional logit, which [hybrid_fit()]
#'   describes. A row has the `question`, the `signal`, its `view` and its `power` of 1 or 2.
#'   `weight` is the coefficient for a history of middling length. `by_length` is what the longest
#'   history adds to it, and `by_basket` is what the largest last basket adds. `repeats` marks the
#'   rows that rank re-orders. The signals are correlated, so one coefficient says little by itself.
#' @examples
#' fit <- hybrid_fit(retail[retail$user < 12800, ])
#' summary(fit)
#' plot(fit)
#' glance(fit)
#' head(tidy(fit))
#' @export
summary.hybrid_fit <- function(object, ...) {
  rlang::check_dots_empty()
  object <- check_fit(object, "hybrid_fit")
  users <- object$validation
  # Up to four groups of about equal size.
  cuts <- unique(stats::quantile(users$n_items, 1:3 / 4, type = 1, names = FALSE))
  group <- findInterval(users$n_items, cuts[!is.na(cuts)], left.open = TRUE)
  users$shortest <- stats::ave(users$n_items, group, FUN = function(n) min(n, Inf))
  users$longest <- stats::ave(users$n_items, group, FUN = function(n) max(n, 0))
  structure(
    list(
      validation = mean_ndcg(users, "question"),
      by_length = mean_ndcg(users, c("question", "shortest", "longest")),
      reorders = mean_reorder_ndcg(object$reorder_validation), heading = describe_hybrid(object),
      has_order = has_order(event_log(object$data)),
      uses_calendar = object$signals$has_calendar
    ),
    class = "summary.hybrid_fit"
  )
}

compared_models <- c(
  with_order = "With order", without_order = "Without order", popularity = "Popularity"
)

# With the calendar, the baseline is what sold lately.
model_titles <- function(summary) {
  titles <- compared_models
  if (isTRUE(summary$uses_calendar)) titles[["popularity"]] <- "Recent bestsellers"
  if (summary$has_order) titles else titles[-1]
}

question_titles <- c(next_visit = "Next visit", open_basket = "Open basket")

# The `gain` is that of the first of the `models` over the second.
mean_ndcg <- function(users, by, models = names(compared_models)) {
  key <- do.call(paste, users[by])
  first <- which(!duplicated(key))
  first <- first[do.call(order, unname(users[first, by, drop = FALSE]))]
  over_groups <- function(values, f) {
    groups <- split(seq_along(key), factor(key, key[first]))
    unname(vapply(groups, function(rows) f(values[rows], users$weight[rows]), 0))
  }
  gain <- users[[models[1]]] - users[[models[2]]]
  data.frame(
    users[first, by, drop = FALSE],
    n_users = over_groups(gain, function(values, weights) sum(weights)),
    lapply(users[models], over_groups, stats::weighted.mean),
    gain = over_groups(gain, stats::weighted.mean), gain_se = over_groups(gain, standard_error),
    row.names = NULL
  )
}

mean_reorder_ndcg <- function(users) {
  if (!is.null(users)) mean_ndcg(users, "question", c("with_repeats", "most_bought"))
}

describe_hybrid <- function(fit) {
  signals <- fit$signals
  n_ridge <- signals$ridge$n_columns
  rank <- signals$latent$n_columns
  n_tokens <- length(signals$sequence$items)
  n_neighbours <- sum(vapply(signals[neighbour_signals], function(x) max(x$start), 0))
  n_repeats <- count_repeats(fit$data)
  parts <- c(
    count_of(n_neighbours, "link"), if (rank > 0) count_of(rank, "latent feature"),
    if (n_ridge > 0) {
      paste("a ridge on", count_of(n_ridge, "item"), "with penalty", signif(fit$penalty, 3))
    },
    if (n_tokens > 0) paste("a sequence model of", count_of(n_tokens, "item")),
    if (signals$has_calendar) paste("sales up to", .Date(floor(signals$sales$dates)))
  )
  c(
    paste0(
      "Order-aware recommender: ", count_of(length(fit$data), "user"), ", ",
      count_of(length(fit$items), "item"),
      if (n_repeats > 0) paste(",", count_of(n_repeats, "re-order")),
      if (fit$settings$aim == "next") "; aimed at the very next item or basket"
    ),
    strwrap(paste(parts, collapse = ", "), 100)
  )
}

#' @rdname summary.hybrid_fit
#' @export
print.hybrid_fit <- function(x, ...) {
  writeLines(describe_validation(summary(x), detailed = FALSE))
  invisible(x)
}

#' @rdname summary.hybrid_fit
#' @export
print.summary.hybrid_fit <- function(x, ...) {
  writeLines(describe_validation(x, detailed = TRUE))
  invisible(x)
}

describe_validation <- function(summary, detailed) {
  overall <- summary$validation
  reorders <- summary$reorders
  with_repeats <- if (!is.null(reorders)) {
    shown <- c(with_repeats = "This fit", most_bought = "Own most-bought")
    labels <- question_titles[reorders$question]
    c("", ndcg_lines(reorders, "With re-orders", labels, shown, detailed))
  }
  if (nrow(overall) == 0) {
    return(c(summary$heading, with_repeats %||% c("", "No history was long enough to tune on.")))
  }
  shown <- model_titles(summary)
  lengths <- summary$by_length
  by_length <- lapply(overall$question[detailed], function(question) {
    rows <- lengths[lengths$question == question, ]
    title <- paste0(question_titles[[question]], ", by items")
    c("", ndcg_lines(rows, title, length_labels(rows), shown, summary$has_order))
  })
  labels <- question_titles[overall$question]
  c(
    summary$heading, "",
    ndcg_lines(overall, "Validation NDCG@10", labels, shown, summary$has_order && detailed),
    with_repeats, unlist(by_length), "",
    "NDCG@10 scores the first 10 recommendations against held-out items, from 0 to 1.",
    order_verdicts(summary)
  )
}

length_labels <- function(rows) {
  ifelse(rows$shortest == rows$longest, rows$longest, paste(rows$shortest, "to", rows$longest))
}

ndcg_lines <- function(rows, title, labels, shown, with_gain) {
  figures <- Map(function(name, column) column_of(name, sprintf("%.3f", column)), shown,
                 rows[names(shown)])
  if (with_gain) {
    # Adding zero turns -0 into 0.
    gain <- sprintf("%+.3f (%.3f)", round(rows$gain, 3) + 0, rows$gain_se)
    figures$gain <- column_of("Gain (SE)", gain)
  }
  left <- list(format(c(title, labels)), column_of("Users", format_count(rows$n_users)))
  do.call(paste, c(left, unname(figures), sep = "  "))
}

# A sentence per question.
order_verdicts <- function(summary) {
  if (!summary$has_order) {
    return("The data has no order to use.")
  }
  rows <- summary$validation
  is_clear <- rows$n_users >= hybrid_options$min_verdict_users &
    rows$gain > hybrid_options$min_verdict_z * rows$gain_se & rows$without_order > 0
  effect <- paste0(
    "adds ", percent(rows$gain / rows$without_order), " (standard error ",
    percent(rows$gain_se / rows$without_order), ")"
  )
  effect[!is_clear] <- "gives no clear gain"
  paste0(question_titles[rows$question], ": order ", effect, ".")
}
