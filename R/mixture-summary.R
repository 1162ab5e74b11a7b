#' Summarise a mixture fit
#'
#' `print()` shows the largest clusters and their first choices. `summary()` adds how sure each
#' figure is, what sets each cluster apart, and the posterior of the number of components. A
#' cluster has one size wherever it is shown: its posterior mean share of the population.
#'
#' A fit with one cluster prints as a league table, with 95% intervals of each item's weight and
#' rank. It shows all items if there are at most 100, and otherwise the leading 30.
#'
#' @param object,x A fit from [dppl_fit()], or for `print()` also its summary.
#' @param n_items The number of items to give per cluster.
#' @param n_clusters The most clusters to print. Those under 1% of the users are only counted.
#' @param level The probability inside each interval.
#' @param ... Must be empty for `summary()`.
#' @return `summary()` returns a list of data frames, for all clusters:
#'   * `clusters`: each cluster's posterior mean `share`, with `lower` and `upper`; the `size` that
#'     [partition()] gives it; and `certainty`, those users' mean probability of being in it.
#'   * `top_items`, `distinctive_items`: as [coef()][coef.dppl_fit] gives them.
#'   * `league`: with one cluster, the league table.
#'   * `n_clusters`: the posterior `probability` of each number of components, however small.
#'   * `diagnostics`: as [diagnostics()] gives them.
#' @examples
#' fit <- dppl_fit(dublin_west[1:1000], n_clusters = 3, iter = 200)
#' fit
#' summary(fit)
#' summary(fit)$clusters
#' @export
summary.dppl_fit <- function(object, n_items = 3, level = 0.95, ...) {
  rlang::check_dots_empty()
  object <- check_fit(object)
  check_count(n_items, max = 1e5)
  check_number(level, 0, 1)
  structure(
    list(
      top_items = cluster_weights(object, n_items, "weight", level),
      distinctive_items = cluster_weights(object, n_items, "distinctive", level),
      clusters = cluster_table(object, level), n_clusters = n_clusters_table(object),
      diagnostics = diagnostics(object), level = level,
      league = if (object$clusters$n == 1) league_table(object, level = level),
      n_known = length(object$data$items), heading = describe_mixture(object),
      run = describe_caveats(object)
    ),
    class = "summary.dppl_fit"
  )
}

cluster_table <- function(fit, level = 0.95) {
  share <- t(apply(fit$clusters$share, 2, mean_and_interval, level))
  users <- user_clusters(fit)
  label <- factor(users$label, seq_len(fit$clusters$n))
  data.frame(
    cluster = cluster_labels(fit), size = tabulate(label, fit$clusters$n), share = share[, "mean"],
    share[, -1, drop = FALSE], certainty = c(tapply(users$probability, label, mean)),
    row.names = NULL
  )
}

n_clusters_table <- function(fit) {
  counts <- tabulate(trace_matrices(fit)$n_clusters)
  data.frame(n_clusters = which(counts > 0), probability = counts[counts > 0] / sum(counts))
}

#' @rdname summary.dppl_fit
#' @export
print.dppl_fit <- function(x, n_clusters = 10, ...) {
  x <- check_fit(x)
  check_count(n_clusters)
  table <- if (x$clusters$n == 1) {
    describe_league(league_table(x), length(x$data$items))
  } else {
    describe_clusters(x, n_clusters)
  }
  writeLines(c(describe_mixture(x), "", table, "", describe_caveats(x)))
  invisible(x)
}

describe_clusters <- function(fit, n_clusters) {
  clusters <- cluster_table(fit)
  shown <- leading_groups(clusters$share, n_clusters)
  left <- paste(
    column_of("Cluster", short_labels(as.character(clusters$cluster[shown]), 20)),
    format(c("Share", with_interval(clusters$share, clusters$lower, clusters$upper)[shown])), ""
  )
  weights <- cluster_weights(fit, 5)
  weights <- weights[!is.na(weights$weight) & (weights$set %||% 1) %in% 1, ]
  c(
    with_top_items(left, if (fit$settings$personal) "Weights" else "First choices", weights),
    describe_rest(clusters$share, shown, "cluster", "users")
  )
}

describe_caveats <- function(fit) {
  c(strwrap(describe_sets(fit$data), getOption("width")), describe_doubt(fit), describe_run(fit))
}

#' @rdname summary.dppl_fit
#' @export
print.summary.dppl_fit <- function(x, n_clusters = 10, ...) {
  if (!is.null(x$league)) {
    return(print_summary(x, NULL, paste(describe_league(x$league, x$n_known), collapse = "\n")))
  }
  clusters <- x$clusters
  shown <- leading_groups(clusters$share, check_count(n_clusters))
  titles <- paste0(
    group_titles("Cluster", clusters$cluster), ": share ",
    with_interval(clusters$share, clusters$lower, clusters$upper),
    ifelse(is.na(clusters$certainty), "", paste(", certainty", percent(clusters$certainty)))
  )
  print_summary(x, titles[shown], describe_rest(clusters$share, shown, "cluster", "users"))
}

# One cluster is certain by construction, however much the draws doubt it.
describe_doubt <- function(fit) {
  if (fit$clusters$n > 1 || !is.null(fit$settings$n_grouped)) {
    return(NULL)
  }
  sketches <- stored_draws(fit, "sketches")
  is_split <- vapply(sketches[spaced(length(sketches), 256)], function(sketch) {
    share <- c(floats_from_bits(as.matrix(sketch$share)))
    position <- floats_from_bits(matrix(sketch$position, ncol = length(share)))
    distance <- sqrt(colSums((position - position[, which.max(share)])^2))
    sum(share[distance >= cpp_min_cluster_distance()]) >= 0.2
  }, NA)
  if (mean(is_split) >= 0.25) {
    strwrap(paste(
      "There may be a second cluster: in", percent(mean(is_split)), "of the draws, a fifth of the",
      "users or more have other weights than the largest component. regroup() can show it."
    ), getOption("width"))
  }
}

describe_mixture <- function(fit) {
  max_components <- fit$settings$max_components
  model <- if (max_components == 0) {
    "Dirichlet-process mixture of Plackett-Luce models"
  } else if (max_components == 1) {
    "Plackett-Luce model"
  } else {
    paste("Mixture of up to", max_components, "Plackett-Luce models")
  }
  c(
    paste0(model, if (fit$settings$sampler == "paper") ", by the paper's sampler"),
    paste0(
      count_of(length(fit$data), "user"),
      if (has_tasks(fit$data)) paste(" with", count_of(count_lists(fit$data), "list")), ", ",
      count_of(fit$data$n_items, "item"), ", ",
      count_of(fit$clusters$n, "cluster"), "; ", describe_unranked(fit$data$unranked)
    ),
    describe_panel(fit)
  )
}
