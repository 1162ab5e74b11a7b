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
  last_ranks <- c(0, entry_ranks(x))[x$start[-1] + 1]
  list(
    "The item is first" = colMeans(ranks == 1),
    "The item ends the list" = colMeans(ranks == last_ranks), "The item is listed" = diag(both),
    "A pair is listed" = both[upper.tri(both)],
    "A pair has this order" = ahead[row(both) != col(both)]
  )
}

# What each of those statistics is about.
check_labels <- function(items) {
  items <- short_labels(items, 12)
  pairs <- function(link) outer(items, items, paste, sep = link)
  is_pair <- outer(seq_along(items), seq_along(items), `-`)
  c(rep(items, 3), pairs(" & ")[is_pair < 0], pairs(" > ")[is_pair != 0])
}

check_points <- function(fit, n_items, nsim) {
  data <- expand_weights(fit$data)
  most_listed <- utils::head(order(-item_counts(data)), n_items)
  place <- match(seq_along(data$items), most_listed)
  observed <- check_statistics(data, place)
  replicates <- replicate(nsim, unlist(check_statistics(simulate.dppl_fit(fit)[[1]], place)))
  points <- data.frame(
    statistic = factor(rep(names(observed), lengths(observed)), names(observed)),
    label = check_labels(data$items[most_listed]), observed = unlist(observed, use.names = FALSE),
    t(apply(replicates, 1, mean_and_interval)), row.names = NULL
  )
  points$residual <- points$observed - points$mean
  points$is_missed <- points$observed < points$lower | points$observed > points$upper
  # What the design fixes, such as which items a subset holds, checks nothing.
  is_free <- stats::ave(points$upper > points$lower | points$is_missed, points$statistic, FUN = any)
  droplevels(if (any(is_free)) points[is_free, ] else points)
}

plot_check <- function(fit, n_items, nsim) {
  points <- check_points(fit, n_items, nsim)
  misses <- split(points$is_missed, points$statistic)
  titles <- sprintf("%s\n%d of %d missed", names(misses), vapply(misses, sum, 0), lengths(misses))
  points$panel <- factor(points$statistic, names(misses), titles)
  worst <- points[points$is_missed, ]
  worst <- worst[order(-abs(worst$residual)), ]
  worst <- worst[stats::ave(worst$residual, worst$panel, FUN = seq_along) <= 3, ]
  ggplot2::ggplot(points, ggplot2::aes(.data$mean, .data$residual)) +
    ggplot2::geom_hline(yintercept = 0, colour = "grey55") +
    ggplot2::geom_linerange(
      ggplot2::aes(ymin = .data$lower - .data$mean, ymax = .data$upper - .data$mean),
      colour = "grey70"
    ) +
    ggplot2::geom_point(ggplot2::aes(colour = .data$is_missed), size = 1) +
    ggplot2::geom_text(
      ggplot2::aes(label = .data$label), worst,
      size = 2.4, hjust = "inward", vjust = -0.7, check_overlap = TRUE
    ) +
    ggplot2::facet_wrap("panel", scales = "free") +
    ggplot2::scale_colour_manual(values = c("FALSE" = ink, "TRUE" = "#C8401E"), guide = "none") +
    ggplot2::scale_x_continuous(labels = percent_labels, n.breaks = 4) +
    ggplot2::scale_y_continuous(labels = percent_labels, expand = ggplot2::expansion(0.12)) +
    ggplot2::labs(
      x = "Share of users in the replicates", y = "Share in the data, less that in the replicates",
      caption = paste0(
        sum(points$is_missed), " of ", nrow(points), " points lie outside the lines, which hold ",
        "95% of ", count_of(nsim, "replicate"), "."
      )
    ) +
    plot_theme()
}
