# The posterior of a handful of users, worked out in plain R with none of the package's code.
# A user is a vector of items, or a list of tied groups.

all_partitions <- function(n) {
  partitions <- list(1L)
  for (i in seq_len(n - 1)) {
    grow <- function(labels) lapply(seq_len(max(labels) + 1), function(label) c(labels, label))
    partitions <- unlist(lapply(partitions, grow), recursive = FALSE)
  }
  partitions
}

permutations <- function(items) {
  if (length(items) <= 1) {
    return(list(items))
  }
  starting_with <- function(i) lapply(permutations(items[-i]), function(rest) c(items[i], rest))
  unlist(lapply(seq_along(items), starting_with), recursive = FALSE)
}

strict_orders <- function(user) {
  orders <- list(integer())
  for (group in as.list(user)) {
    extend <- function(start) lapply(permutations(group), function(rest) c(start, rest))
    orders <- unlist(lapply(orders, extend), recursive = FALSE)
  }
  orders
}

# The user's probability under each row of `weights`.
pl_probability <- function(user, weights, subsets = FALSE) {
  total <- 0
  for (order in strict_orders(user)) {
    left <- if (subsets) order else seq_len(ncol(weights))
    chance <- rep(1, nrow(weights))
    for (item in order) {
      chance <- chance * weights[, item] / rowSums(weights[, left, drop = FALSE])
      left <- setdiff(left, item)
    }
    total <- total + chance
  }
  total
}

prior_weights <- function(n, n_items, beta) {
  weights <- matrix(pmax(rgamma(n * n_items, beta), 1e-300), n)
  weights / rowSums(weights)
}

# The marginal probability of each set of users, indexed by its bit mask, by Monte Carlo.
set_evidence <- function(users, n_items, beta, subsets, n_draws) {
  weights <- prior_weights(n_draws, n_items, beta)
  products <- list(1)
  for (user in users) {
    products <- c(products, lapply(products, `*`, pl_probability(user, weights, subsets)))
  }
  vapply(products[-1], mean, 0)
}

partition_prior <- function(sizes, alpha, n_clusters) {
  normaliser <- exp(lgamma(alpha) - lgamma(alpha + sum(sizes)))
  if (is.null(n_clusters)) {
    return(normaliser * alpha^length(sizes) * prod(gamma(sizes)))
  }
  labellings <- choose(n_clusters, length(sizes)) * factorial(length(sizes))
  normaliser * labellings * prod(gamma(sizes + alpha / n_clusters) / gamma(alpha / n_clusters))
}

# The joint probability of each partition and the data.
enumerate_joint <- function(users, n_items, alpha, beta, subsets = FALSE, n_clusters = NULL,
                            n_draws = 3e5) {
  evidence <- set_evidence(users, n_items, beta, subsets, n_draws)
  partitions <- all_partitions(length(users))
  joint <- vapply(partitions, function(labels) {
    masks <- tapply(2^(seq_along(labels) - 1), labels, sum)
    partition_prior(tabulate(labels), alpha, n_clusters) * prod(evidence[masks])
  }, 0)
  stats::setNames(joint, partition_keys(do.call(rbind, partitions)))
}

# One number per row, the same for rows that group the users alike.
partition_keys <- function(draws) {
  pairs <- utils::combn(ncol(draws), 2)
  together <- draws[, pairs[1, ], drop = FALSE] == draws[, pairs[2, ], drop = FALSE]
  as.integer(together %*% 2^(seq_len(ncol(pairs)) - 1))
}

sample_partitions <- function(x, ..., kernel = list(), iter = 25000) {
  control <- utils::modifyList(dppl_control(), kernel)
  quiet_fit(x, ..., chains = 2, iter = iter, warmup = 10, control = control)
}

top_lists <- list(c(1, 2, 3), c(1, 2), c(3, 1, 4), c(2, 1, 3), 3)

total_variation <- function(fit, joint) {
  sampled <- tabulate(match(partition_keys(partition_draws(fit)), names(joint)), length(joint))
  sum(abs(sampled / sum(sampled) - joint / sum(joint))) / 2
}

is_long_run <- function() {
  nzchar(Sys.getenv("DPPL_LONG_TESTS"))
}

skip_unless_long <- function() {
  testthat::skip_if_not(is_long_run(), "DPPL_LONG_TESTS is not set")
}
