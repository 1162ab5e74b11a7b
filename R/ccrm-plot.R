#' Plot a factorisation
#'
#' @details
#' * `"features"`: the largest features' top items, with 95% intervals.
#' * `"tastes"`: a bar for each of up to 300 evenly spaced users, divided by the user's shares of
#'   the features, as in [augment()][augment.ccrm_fit]. Users are sorted by their strongest feature.
#' * `"degrees"`: how many items have at least so many users, and how many users have at least so
#'   many items, on log-log axes. The band holds 95% of the replicates from
#'   [simulate()][simulate.ccrm_fit].
#' * `"growth"`: the items seen against the users, taken in random order, on log-log axes and with
#'   the same band. It runs on into the [forecast][forecast_items] for ten times the users.
#' * `"trace"`: the chains, for each quantity of [diagnostics()].
#'
#' @param x A fit from [ccrm_fit()].
#' @param type Which picture to draw.
#' @param n_features For `"features"` and `"tastes"`, the most features to show.
#' @param n_items For `"features"`, the number of items to show in each.
#' @param nsim For `"degrees"` and `"growth"`, the number of replicates.
#' @param ... Must be empty.
#' @return A ggplot object.
#' @examples
#' fit <- ccrm_fit(simulate_ccrm(n_users = 150, rank = 2)$orderings, rank = 2, iter = 50)
#' plot(fit)
#' plot(fit, "degrees", nsim = 5)
#' @export
plot.ccrm_fit <- function(x, type = c("features", "degrees", "growth", "trace", "tastes"), ...,
                          n_features = 6, n_items = 8, nsim = 40) {
  rlang::check_dots_empty()
  x <- check_fit(x, "ccrm_fit")
  check_count(n_features)
  check_count(n_items, max = 200)
  check_count(nsim, max = 1e4)
  type <- rlang::arg_match(type)
  if (type %in% c("features", "tastes") && count_features(x) == 0) {
    cli::cli_abort(c(
      "The chains reproduce no feature, so there is none to plot.",
      i = "Fit a lower {.arg rank}, or leave it out."
    ))
  }
  switch(type,
    features = plot_profiles(
      coef.ccrm_fit(x, n_items), mean_shares(x), n_features, length(x$data$items), total = 1
    ) + ggplot2::labs(x = "Share of the feature"),
    tastes = plot_tastes(x, n_features),
    degrees = plot_degrees(x, nsim),
    growth = plot_growth(x, nsim),
    trace = plot_trace(x)
  )
}

plot_tastes <- function(fit, n_features, n_users = 300) {
  shown <- seq_len(min(n_features, count_features(fit)))
  shares <- fitted_user_shares(fit, spaced(length(fit$data), n_users))[, shown, drop = FALSE]
  strongest <- strongest_feature(shares)
  shares <- shares[order(strongest, -apply(shares, 1, max)), , drop = FALSE]
  top <- coef.ccrm_fit(fit, n = 1)[shown, ]
  labels <- paste0(shown, ": ", short_labels(top$item, 30))
  colours <- grDevices::hcl.colors(length(shown), "Dark 3")
  if (length(shown) < fit$settings$rank) {
    shares <- cbind(shares, pmax(1 - rowSums(shares), 0))
    labels <- c(labels, "All others")
    colours <- c(colours, "grey85")
  }
  bars <- data.frame(user = c(row(shares)), feature = factor(c(col(shares))), share = c(shares))
  ggplot2::ggplot(bars, ggplot2::aes(.data$user, .data$share, fill = .data$feature)) +
    ggplot2::geom_col(width = 1, position = ggplot2::position_stack(reverse = TRUE)) +
    ggplot2::scale_fill_manual("Feature and its top item", values = colours, labels = labels) +
    ggplot2::scale_x_continuous(count_of(nrow(shares), "user"), breaks = NULL, expand = c(0, 0)) +
    ggplot2::scale_y_continuous("The user's shares", labels = percent_labels, expand = c(0, 0)) +
    plot_theme()
}

degrees_of <- function(data) {
  list(items = item_counts(data), users = row_sizes(data))
}

log_spaced <- function(max_value) {
  unique(round(exp(seq(0, log(max_value), length.out = 40))))
}

# `statistic` takes degrees_of() some data. Returns its values in the data and over the replicates.
against_replicates <- function(fit, nsim, statistic) {
  replicates <- replicate(nsim, statistic(degrees_of(simulate.ccrm_fit(fit)[[1]])))
  observed <- statistic(degrees_of(fit$data))
  data.frame(observed, t(apply(matrix(replicates, length(observed)), 1, mean_and_interval)))
}

plot_degrees <- function(fit, nsim) {
  grid <- lapply(degrees_of(fit$data), function(degrees) log_spaced(max(degrees)))
  curves <- against_replicates(fit, nsim, function(degrees) {
    at_least <- function(values, bounds) length(values) - findInterval(bounds - 1, sort(values))
    unlist(Map(at_least, degrees, grid), use.names = FALSE)
  })
  curves$x <- unlist(grid)
  curves$side <- rep(c("Items, by their users", "Users, by their items"), lengths(grid))
  plot_band(curves, nsim) +
    ggplot2::facet_wrap("side", scales = "free") +
    ggplot2::labs(x = "Degree", y = "Number with at least that degree")
}

plot_growth <- function(fit, nsim) {
  n_users <- length(fit$data)
  grid <- log_spaced(n_users)
  curves <- against_replicates(fit, nsim, function(degrees) {
    n_items <- tabulate(degrees$items)
    degree <- which(n_items > 0)
    is_missed <- outer(degree, grid, function(d, n) stats::dhyper(0, d, n_users - d, n))
    colSums(n_items[degree] * (1 - is_missed))
  })
  curves$x <- grid
  forecast <- forecast_items(fit, round(n_users * (10^seq(0, 1, 0.1) - 1)))
  forecast[-1] <- forecast[-1] + length(fit$data$items)
  forecast$x <- n_users + forecast$n_users
  plot_band(curves, nsim) +
    ggplot2::geom_ribbon(data = forecast, fill = ink, alpha = 0.25) +
    ggplot2::geom_line(ggplot2::aes(y = .data$new_items), forecast, colour = ink, linetype = 2) +
    ggplot2::labs(x = "Users", y = "Items seen (dashed: the forecast)")
}

plot_band <- function(curves, nsim) {
  # A count of 0 has no place on a log axis.
  bounds <- c("mean", "lower", "upper")
  curves[bounds] <- lapply(curves[bounds], pmax, min(curves$observed, 1) / 2)
  ggplot2::ggplot(curves, ggplot2::aes(.data$x, ymin = .data$lower, ymax = .data$upper)) +
    ggplot2::geom_ribbon(fill = ink, alpha = 0.25) +
    ggplot2::geom_line(ggplot2::aes(y = .data$mean), colour = ink) +
    ggplot2::geom_point(ggplot2::aes(y = .data$observed), size = 1) +
    ggplot2::scale_x_log10(labels = count_labels) +
    ggplot2::scale_y_log10(labels = count_labels) +
    ggplot2::labs(
      caption = paste0("Points: the data. Band: 95% of ", count_of(nsim, "replicate"), ".")
    ) +
    plot_theme() +
    ggplot2::theme(plot.margin = ggplot2::margin(6, 18, 6, 6))
}

count_labels <- function(x) {
  vapply(x, format_count, "")
}
