# A variational bound on log p(lists, partition) for top lists of one length, at the best beta and
# with alpha = 1. It is plain R, so it judges partitions independently of the samplers.

sums_before <- function(values) {
  apply(values, 2, cumsum) - values
}

# `items` is stages by users.
cluster_evidence <- function(items, n_items, beta) {
  items[] <- match(items, unique(c(items)))
  picks <- tabulate(items)
  n_pooled <- n_items - length(picks)
  rate <- n_items * beta
  weights <- (beta + picks) / (rate + sum(picks))
  for (step in 1:4) {
    times <- 1 / (1 - sums_before(matrix(weights[items], nrow(items))))
    after <- rep(colSums(times), each = nrow(items)) - sums_before(times) - times
    exposure <- sum(times) - rowsum(c(after), c(items))[, 1]
    weights <- (beta + picks) / (rate + exposure)
    weights <- weights / (sum(weights) + n_pooled * beta / (rate + sum(times)))
  }
  sum(lgamma(beta + picks) - lgamma(beta) - (beta + picks) * log1p(exposure / rate)) -
    n_pooled * beta * log1p(sum(times) / rate) + sum(1 + log(times / rate)) + lgamma(ncol(items))
}

log_evidence <- function(x, labels) {
  items <- matrix(x$item, ncol = length(x))
  clusters <- lapply(split(seq_along(labels), labels), function(users) items[, users, drop = FALSE])
  bound <- function(log_beta) sum(vapply(clusters, cluster_evidence, 0, x$n_items, exp(log_beta)))
  stats::optimize(bound, log(c(1, 1e6) / x$n_items), maximum = TRUE, tol = 0.02)$objective
}
