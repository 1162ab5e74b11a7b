# The posterior predictive check: shares of users, in the data and in replicates of it.

# For the items 1, ..., n of `place`, which gives each known item's number or NA.
check_statistics <- function(x, place) {
  n <- max(place, na.rm = TRUE)
  item <- place[x$item]
  kept <- !is.na(item)
  ranks <- matrix(Inf, count_rows(x), n)
  ranks[cbind(entry_rows(x)[kept], item[kept])] <- entry_ranks(x)[kept]
  listed <- is.finite(ranks)
  ahead <- vapply(seq_len(n), function(j) colMeans(ranks < ranks[, j] & listed[, j]), double(n))
  both <- crossprod(listed) / nrow(ranks)
  list(
    "The item is first" = colMeans(ranks == 1), "The item is listed" = diag(both),
    "Both items of a pair are listed" = both[upper.tri(both)],
    "Both are listed, in this order" = ahead[row(both) != col(both)]
  )
}

plot_check <- function(fit, n_items, nsim) {
  data <- expand_weights(fit$data)
  listers <- item_counts(data)
  place <- match(seq_along(listers), utils::head(order(-listers), n_items))
  observed <- check_statistics(data, place)
  replicates <- replicate(nsim, unlist(check_statistics(simulate.dppl_fit(fit)[[1]], place)))
  points <- data.frame(
    statistic = factor(rep(names(observed), lengths(observed)), names(observed)),
    observed = unlist(observed, use.names = FALSE), t(apply(replicates, 1, mean_and_interval)),
    row.names = NULL
  )
  # What the design fixes, such as which items a subset holds, checks nothing.
  is_free <- stats::ave(points$upper > points$lower, points$statistic, FUN = any)
  if (any(is_free)) points <- points[is_free, ]
  ggplot2::ggplot(points, ggplot2::aes(.data$observed, .data$mean)) +
    ggplot2::geom_abline(colour = "grey55") +
    ggplot2::geom_blank(ggplot2::aes(.data$mean, .data$observed)) +
    ggplot2::geom_linerange(
      ggplot2::aes(ymin = .data$lower, ymax = .data$upper),
      colour = ink, alpha = 0.4
    ) +
    ggplot2::geom_point(colour = ink, size = 1) +
    ggplot2::facet_wrap("statistic", scales = "free") +
    ggplot2::scale_x_continuous(labels = percent_labels) +
    ggplot2::scale_y_continuous(labels = percent_labels) +
    ggplot2::labs(
      x = "Share of users in the data", y = "Share of users in the replicates",
      caption = paste0(
        "The ", max(place, na.rm = TRUE), " max_components listed items. Lines hold 95% of ",
        count_of(nsim, "replicate"), "."
      )
    ) +
    plot_theme()
}
