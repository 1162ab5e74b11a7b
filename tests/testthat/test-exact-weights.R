# Posterior moments of three items' weights, by quadrature over the simplex.
simplex_moments <- function(users, beta, subsets = FALSE) {
  nodes <- (seq_len(400) - 0.5) / 400
  grid <- expand.grid(a = qbeta(nodes, beta, 2 * beta), b = qbeta(nodes, beta, beta))
  weights <- cbind(grid$a, (1 - grid$a) * grid$b, (1 - grid$a) * (1 - grid$b))
  likelihood <- Reduce(`*`, lapply(users, pl_probability, weights, subsets))
  colSums(cbind(weights, weights^2) * likelihood) / sum(likelihood)
}

# The chain's own weights, which a fit does not keep.
sampled_moments <- function(users, beta, sampler, n = 40000, ...) {
  data <- as_orderings(users, items = 1:3, ...)
  model <- list(max_components = 1, alpha = 1, beta = beta, sampler = sampler, personal = FALSE)
  settings <- mixture_settings(model, dppl_control(), data)
  weights <- cpp_trace_weights(data, settings, draw_seeds(1), n)
  colMeans(cbind(weights, weights^2))
}

test_that("Algorithm 2 agrees with numerical integration", {
  set.seed(21)
  for (user in list(2, c(3, 1))) {
    error <- sampled_moments(list(user), 0.7, "paper") - simplex_moments(list(user), 0.7)
    expect_lt(max(abs(error)), 0.006)
  }
})

users <- list(c(1, 2), 1, c(3, 1), c(1, 3), 1)

test_that("Algorithm 3 agrees with numerical integration, with and without an unlisted item", {
  set.seed(22)
  for (lists in list(users, list(1, c(2, 1), c(1, 2)))) {
    error <- sampled_moments(lists, 0.7, "paper") - simplex_moments(lists, 0.7)
    expect_lt(max(abs(error)), 0.006)
  }
})

test_that("the comparison catches a biased beta", {
  set.seed(23)
  error <- sampled_moments(users, 0.85, "paper") - simplex_moments(users, 0.7)
  expect_gt(max(abs(error)), 0.006)
})

test_that("the latent times agree with numerical integration, with ties and subsets too", {
  set.seed(24)
  tied <- c(users, list(list(2:3), list(3, 1:2)))
  expect_lt(max(abs(sampled_moments(tied, 0.7, "default") - simplex_moments(tied, 0.7))), 0.006)
  subsets <- list(c(1, 2), c(2, 3), list(1:2, 3), list(3, 1:2), c(1, 3))
  error <- sampled_moments(subsets, 0.7, "default", unranked = "unknown") -
    simplex_moments(subsets, 0.7, subsets = TRUE)
  expect_lt(max(abs(error)), 0.006)
})

test_that("exposures stay accurate when lists exhaust the mass", {
  # With a tiny beta, each stick of Algorithm 2 leaves about a tenth, so the last times of these
  # lists are near 1e40. The first item's weight, given the times, has a known mean.
  set.seed(25)
  fit <- quiet_fit(list(1:40), n_items = 1000, beta = 4e-4, iter = 3000, chains = 1)
  expect_gt(max(fit$chains[[1]]$state$snapshot$exposure), 1e20)
  expect_equal(coef(fit, n = 1)$weight, (1 + 4e-4) / (1 + 0.4), tolerance = 0.12)
  twice <- quiet_fit(list(1:40, 1:40), n_items = 1000, beta = 4e-4, n_clusters = 1, iter = 3000)
  exposure <- twice$chains[[1]]$state$snapshot[c("item", "exposure")]
  expect_false(is.unsorted(exposure$exposure[order(exposure$item)], strictly = TRUE))
  expect_gt(min(exposure$exposure), 0)
})
