# Do the default intervals of a mixture cover the truth?
# Usage: Rscript bench/coverage.R [parts]
source("bench/common.R")

# Equal groups with Gamma(2) weights, and top lists of three. Each true group is compared with the
# nearest cluster, so groups that the fit has joined count against it.
cover_once <- function(seed, n_users, n_groups, n_items, n_clusters) {
  set.seed(seed)
  truth <- matrix(stats::rgamma(n_groups * n_items, 2), n_groups)
  truth <- truth / rowSums(truth)
  sim <- simulate_pl_mixture(n_users, weights = truth, list_length = 3)
  time <- seconds(fit <- suppressMessages(dppl_fit(sim$orderings, n_clusters = n_clusters)))
  weights <- coef(fit)
  weights <- split(weights[order(weights$item), ], weights$cluster[order(weights$item)])
  shares <- summary(fit)$clusters
  covers <- function(table, value) mean(table$lower <= value & value <= table$upper)
  covered <- apply(truth, 1, function(own) {
    nearest <- which.max(vapply(weights, function(table) sum(sqrt(table$weight * own)), 0))
    c(shares = covers(shares[nearest, ], 1 / n_groups), weights = covers(weights[[nearest]], own))
  })
  found <- nrow(shares)
  c(
    too_few = found < n_groups, too_many = found > n_groups, rowMeans(covered),
    weights_if_found = if (found == n_groups) mean(covered["weights", ]) else NA,
    converged = glance(fit)$converged, seconds = time
  )
}

cover <- function(n_users, n_groups, n_items = 6, n_clusters = NULL, seeds = 1:30) {
  runs <- vapply(seeds, cover_once, double(7), n_users, n_groups, n_items, n_clusters)
  data.frame(
    users = n_users, groups = n_groups, items = n_items, given = !is.null(n_clusters),
    data_sets = length(seeds), t(rowMeans(runs, na.rm = TRUE))
  )
}

# Two divisions of ten teams, with 5,000 games in each and 20 between them. The widths of the
# default intervals, over those of a run that is twenty times as long.
divisions <- function(seed) {
  set.seed(seed)
  strength <- stats::rgamma(20, 2)
  pairs <- rbind(
    t(replicate(5000, sample(10, 2))), t(replicate(5000, 10 + sample(10, 2))),
    cbind(sample(10, 20, TRUE), 10 + sample(10, 20, TRUE))
  )
  is_upset <- stats::runif(nrow(pairs)) > 1 / (1 + strength[pairs[, 2]] / strength[pairs[, 1]])
  pairs[is_upset, ] <- pairs[is_upset, 2:1]
  games <- as_orderings(pairs, format = "orderings", unranked = "unknown")
  time <- seconds(fit <- dppl_fit(games, n_clusters = 1))
  widths <- function(fit) {
    weights <- coef(fit)
    (weights$upper - weights$lower)[order(weights$item)]
  }
  ratios <- widths(fit) / widths(update(fit, iter = 20 * glance(fit)$iter))
  data.frame(seed = seed, seconds = time, narrowest = min(ratios), median = stats::median(ratios))
}

run_parts(list(
  small = function() show_table(list(cover(400, 1), cover(400, 2), cover(400, 2, n_clusters = 2))),
  large = function() {
    show_table(list(cover(4000, 1, seeds = 1:15), cover(4000, 3, n_items = 10, seeds = 1:15)))
  },
  divisions = function() show_table(lapply(1:5, divisions))
))
