# The regression on covariates, against importance sampling from its prior in plain R.

# Two clusters whose weights are as good as known.
known_weights <- rbind(c(6, 3, 1), c(1, 3, 6)) / 10

known_posterior <- function(kappa = NULL) {
  snapshot <- list(
    alpha = 1, beta = 1, size = c(600000L, 400000L), n_cells = c(3L, 3L), prior_rate = c(1, 1),
    pool_exposure = c(0, 0), item = rep(1:3, 2), count = as.integer(1e8 * t(known_weights)),
    exposure = rep(1e8, 6)
  )
  snapshot$kappa <- kappa
  list(
    n_items = 3, subsets = TRUE, n_known = 3, max_components = 2, seed = 1,
    snapshots = list(snapshot), clusters = list(1:2), n_clusters = 2, draws_per_snapshot = 20000
  )
}

expect_exact_regression <- function(kappa = NULL) {
  kinds <- list(list(c(1, 3), c(1, 2)), list(c(3, 1), c(3, 2)), list(c(1, 3), c(3, 2)))
  kind <- rep(c(1, 2, 3, 1, 2), c(9, 1, 2, 2, 7))
  x <- rep(c(-1, 1), c(12, 9))
  likelihood <- vapply(1:2, function(k) {
    own <- personal_weights(known_weights, rep(k, 2e5), kappa %||% Inf)
    vapply(kinds, function(lists) mean(lists_probability(lists, own, 1, TRUE)), 0)
  }, double(3))

  # The differences between the two clusters' coefficients.
  n <- 4e5
  variance <- 1 / (1 / (0.01^2 + (0.2 * rcauchy(n) * rcauchy(n))^2) + 1 / 5^2)
  slope <- rnorm(n, 0, sqrt(2 * variance))
  intercept <- rnorm(n, 0, sqrt(2) * 2.5)
  share <- function(x) plogis(log(1.5) + intercept + slope * x)
  evidence <- function(kind, x) {
    share(x) * likelihood[kind, 1] + (1 - share(x)) * likelihood[kind, 2]
  }
  weight <- Reduce(`*`, Map(evidence, kind, x))
  weight <- weight / sum(weight)

  data <- panel_orderings(kinds[kind], 3, "unknown")
  design <- list(values = rbind(1, x), term = c(0, 1), counts = rep(1, length(x)))
  draws <- cpp_regress_membership(known_posterior(kappa), data, design, 1, 1)
  shares <- matrix(cpp_adjusted_shares(design, list(t(c(-1, 1))), draws, 2, 1), ncol = 4)[, c(1, 3)]
  expected <- cbind(share(-1), share(1))
  testthat::expect_lt(max(abs(colMeans(shares) - colSums(weight * expected))), 0.012)
  spread <- sqrt(colSums(weight * expected^2) - colSums(weight * expected)^2)
  testthat::expect_lt(max(abs(apply(shares, 2, sd) / spread - 1)), 0.05)
  membership <- sum(weight * share(-1) * likelihood[3, 1] / evidence(3, -1))
  testthat::expect_lt(abs(draws$probabilities[2 * 11 - 1] - membership), 0.012)
}

test_that("the regression follows its exact posterior", {
  withr::local_seed(1)
  expect_exact_regression()
})

test_that("the regression follows its exact posterior with personal weights", {
  withr::local_seed(2)
  expect_exact_regression(kappa = 2)
})
