#' How much order mattered to a recommender
#'
#' A fit scores three recommenders on its own validation split: itself, itself with every history
#' made into one basket, and popularity. The gap between the first two is what order and baskets
#' add in this data. `print()` gives these figures, `summary()` adds their errors and how they vary
#' with the length of the history, and `plot()` draws them.
#'
#' The figures are NDCG at 10, as [score_recommendations()] defines it. Each user is scored by
#' weights that were fitted to the others. A few settings were chosen on these same users, so use
#' [split_histories()] for a test that the fit has never seen.
#'
#' @param x,object A fit from [hybrid_fit()], or for `print()` also its summary.
#' @param ... Must be empty, except for `print()`.
#' @return `summary()` returns a list with two data frames. In `validation`, each `question` has its
#'   `n_users`, the mean NDCG `with_order`, `without_order` and of `popularity`, and the `gain` from
#'   order with its paired standard error `gain_se`. `by_length` gives the same for groups of users
#'   whose histories have from `shortest` to `longest` items.
#'
#'   `plot()` returns a ggplot object.
#'
#'   `glance()` gives one row with `n_users`, `n_items`, the ridge's `penalty`, and the figures of
#'   `validation` for the blend that [recommend()][recommend.hybrid_fit] uses by default.
#'
#'   `tidy()` gives each blend's weights: the `question`, the `signal` and its `view`, its `power`
#'   of 1 or 2, the `weight` for a middling history, and its change from there to the longest
#'   history (`by_length`) and to the largest last basket (`by_basket`). The signals overlap, so one
#'   weight says little by itself.
#' @examples
#' fit <- hybrid_fit(retail[retail$user < 13000, ])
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
      heading = describe_hybrid(object), has_order = has_order(object$data)
    ),
    class = "summary.hybrid_fit"
  )
}

compared_models <- c(
  with_order = "With order", without_order = "Without order", popularity = "Popularity"
)
question_titles <- c(next_visit = "Next visit", open_basket = "Open basket")

mean_ndcg <- function(users, by) {
  key <- do.call(paste, users[by])
  first <- which(!duplicated(key))
  first <- first[do.call(order, unname(users[first, by, drop = FALSE]))]
  over_groups <- function(values, f) unname(vapply(split(values, factor(key, key[first])), f, 0))
  gain <- users$with_order - users$without_order
  data.frame(
    users[first, by, drop = FALSE],
    n_users = over_groups(gain, length), lapply(users[names(compared_models)], over_groups, mean),
    gain = over_groups(gain, mean), gain_se = over_groups(gain, standard_error), row.names = NULL
  )
}

describe_hybrid <- function(fit) {
  n_ridge <- fit$signals$ridge$n_columns
  rank <- fit$signals$latent$n_columns
  n_neighbours <- sum(vapply(fit$signals[c("together", "after")], function(x) max(x$start), 0))
  c(
    paste0(
      "Order-aware recommender: ", count_of(length(fit$data), "user"), ", ",
      count_of(length(fit$items), "item")
    ),
    paste(collapse = ", ", c(
      count_of(n_neighbours, "link"), count_of(rank, "latent feature"),
      if (n_ridge > 0) {
        paste("a ridge on", count_of(n_ridge, "item"), "with penalty", signif(fit$penalty, 3))
      }
    ))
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
  if (nrow(overall) == 0) {
    return(c(summary$heading, "", "No history was long enough to tune on."))
  }
  lengths <- summary$by_length
  by_length <- lapply(overall$question[detailed], function(question) {
    rows <- lengths[lengths$question == question, ]
    title <- paste0(question_titles[[question]], ", by items")
    c("", ndcg_lines(rows, title, length_labels(rows), summary$has_order, TRUE))
  })
  labels <- question_titles[overall$question]
  c(
    summary$heading, "",
    ndcg_lines(overall, "Validation NDCG@10", labels, summary$has_order, detailed),
    unlist(by_length), "", order_verdicts(summary)
  )
}

length_labels <- function(rows) {
  ifelse(rows$shortest == rows$longest, rows$longest, paste(rows$shortest, "to", rows$longest))
}

ndcg_lines <- function(rows, title, labels, has_order, with_gain) {
  shown <- if (has_order) compared_models else compared_models[-1]
  figures <- Map(function(name, column) column_of(name, sprintf("%.3f", column)), shown,
                 rows[names(shown)])
  if (has_order && with_gain) {
    figures$gain <- column_of("Gain (SE)", sprintf("%+.3f (%.3f)", rows$gain, rows$gain_se))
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

#' @rdname summary.hybrid_fit
#' @export
plot.hybrid_fit <- function(x, ...) {
  rlang::check_dots_empty()
  summary <- summary(x)
  rows <- summary$by_length
  if (nrow(rows) == 0) {
    cli::cli_abort("There is nothing to plot: no history was long enough to tune on.")
  }
  shown <- if (summary$has_order) compared_models else compared_models[-1]
  rows$length <- stats::reorder(length_labels(rows), rows$longest)
  rows$panel <- order_verdicts(summary)[match(rows$question, summary$validation$question)]
  points <- rows[rep(seq_len(nrow(rows)), length(shown)), ]
  points$ndcg <- unlist(rows[names(shown)])
  points$model <- factor(rep(shown, each = nrow(rows)), shown)
  points$margin <- ifelse(points$model == compared_models[["with_order"]], 2 * points$gain_se, NA)
  colours <- stats::setNames(c(ink, "#9DBFE0", "grey75"), compared_models)
  ggplot2::ggplot(points, ggplot2::aes(.data$length, .data$ndcg, fill = .data$model)) +
    ggplot2::geom_col(position = "dodge", width = 0.8) +
    ggplot2::geom_linerange(
      ggplot2::aes(ymin = .data$ndcg - .data$margin, ymax = .data$ndcg + .data$margin),
      position = ggplot2::position_dodge(0.8), na.rm = TRUE
    ) +
    ggplot2::facet_wrap("panel", ncol = 1) +
    ggplot2::scale_fill_manual(NULL, values = colours) +
    ggplot2::labs(
      x = "Items in the history", y = "Validation NDCG@10",
      caption = if (summary$has_order) "Lines span two standard errors of the gain, each way."
    ) +
    plot_theme() +
    ggplot2::theme(legend.position = "top", panel.grid.major.x = ggplot2::element_blank())
}

#' @rdname summary.hybrid_fit
#' @export
glance.hybrid_fit <- function(x, ...) {
  rlang::check_dots_empty()
  x <- check_fit(x, "hybrid_fit")
  default <- summary(x)$validation[1, c(names(compared_models), "gain", "gain_se")]
  data.frame(
    n_users = length(x$data), n_items = length(x$items), penalty = x$penalty, default,
    row.names = NULL
  )
}

#' @rdname summary.hybrid_fit
#' @export
tidy.hybrid_fit <- function(x, ...) {
  check_no_intervals(...)
  x <- check_fit(x, "hybrid_fit")
  features <- list2DF(cpp_ranking_features())
  tables <- lapply(names(x$blends), function(question) {
    blend <- x$blends[[question]]
    coefficients <- matrix(blend$ranking * blend$inverse_temperature, nrow(features))
    colnames(coefficients) <- c("weight", "by_length", "by_basket")
    data.frame(question, features, coefficients)
  })
  do.call(rbind, tables)
}
