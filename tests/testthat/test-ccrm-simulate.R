item_degrees <- function(sim) {
  tabulate(sim$orderings$item, length(sim$orderings$items))
}

test_that("the number of items is Poisson with mean psi", {
  set.seed(1)
  for (rank in c(1, 4)) {
    for (sigma in c(-1.5, 0, 0.6)) {
      sim <- simulate_ccrm(200, rank, alpha = 3000, sigma = sigma, tau = 2, interest = 0.1)
      shape <- if (rank > 1) rep(0.3, rank)
      interest <- colSums(sim$gamma) / 2 / if (rank > 1) 0.3 else 1
      expected <- 3000 * 2^sigma * integrated_psi(sigma, shape, interest)
      expect_lt(abs(length(sim$orderings$items) - expected), 4 * sqrt(expected))
    }
  }
})

test_that("a tilted process has psi items, and the counts that the slope of psi gives", {
  set.seed(1)
  for (sigma in c(-3, 0.5)) {
    shape <- c(0.05, 0.7)
    parameter <- list(sigma = sigma, item_shape = shape, interest = c(900, 40), tilt = 0.05)
    psi <- integrated_psi(sigma, shape, parameter$interest, 0.05)
    parameter$alpha <- 2e4 / psi
    counts <- dppl:::draw_links(matrix(1, 5, 2), parameter)$counts
    expect_lt(abs(nrow(counts) - 2e4), 4 * sqrt(2e4))
    # With a millionth of the interest and the same tilt on weights, each count is another item.
    n_counts <- parameter$alpha * 1e6 * integrated_psi(sigma, shape, parameter$interest / 1e6, 5e4)
    expect_lt(abs(sum(counts) - n_counts), 4 * sqrt(sum(rowSums(counts)^2)))
  }
})

test_that("the degrees have the exact shares, for users who are all alike", {
  set.seed(1)
  n_users <- 30
  for (sigma in c(-1, 0.5)) {
    sim <- simulate_ccrm(n_users, 1, 2e4, sigma, interest = 0.5, activity_shape = 1e6)
    expected <- vapply(1:8, function(m) {
      probability <- function(x) dbinom(m, n_users, -expm1(-0.5 * x))
      density <- function(x) 2e4 * x^(-1 - sigma) * exp(-x) / gamma(1 - sigma)
      integrate(function(x) probability(x) * density(x), 0, Inf)$value
    }, 0)
    expect_lt(max(abs(tabulate(item_degrees(sim), 8) - expected) / sqrt(expected)), 4)
  }
})

test_that("with many users, the degrees tend to the power law at any rank", {
  set.seed(1)
  for (rank in c(1, 3)) {
    degrees <- item_degrees(simulate_ccrm(2e4, rank, alpha = 50, sigma = 0.6, interest = 0.5))
    limit <- 0.6 * gamma(1:4 - 0.6) / (factorial(1:4) * gamma(0.4))
    expect_lt(max(abs(tabulate(degrees, 4) / length(degrees) - limit)), 0.012)
  }
})

test_that("the links follow the true weights that come with them", {
  set.seed(1)
  sim <- simulate_ccrm(400, rank = 3, alpha = 100, tau = 3)
  probability <- -expm1(-tcrossprod(sim$gamma, sim$w))
  # Given that someone has the item.
  probability <- t(t(probability) / -expm1(-c(sim$w %*% colSums(sim$gamma))))
  has <- array(0, dim(probability))
  has[as.matrix(as.data.frame(sim$orderings)[c("user", "item")])] <- 1
  bin <- cut(probability, c(-1, 0.001, 0.01, 0.1, 0.5, 2))
  z <- tapply(has - probability, bin, sum) / sqrt(tapply(probability * (1 - probability), bin, sum))
  expect_lt(max(abs(z)), 4)
  expect_true(all(colSums(has) > 0))
})

test_that("a seed fixes the draw, and bad or huge requests are refused", {
  expect_identical(withr::with_seed(1, simulate_ccrm(50)), withr::with_seed(1, simulate_ccrm(50)))
  expect_equal(sum(lengths(simulate_ccrm(5, alpha = 1e-9)$orderings)), 0)
  expect_error(simulate_ccrm(sigma = 1), "`sigma` must be a number")
  expect_error(simulate_ccrm(tau = 0), "`tau` must be a number")
  expect_error(simulate_ccrm(intrest = 2), "must be empty")
  expect_error(simulate_ccrm(1e4, alpha = 1e9), "the limit is")
})

test_that("a fit's replicates have its users and about its size", {
  set.seed(1)
  sim <- simulate_ccrm(500, 2, alpha = 200, interest = 0.1)
  fit <- quiet_ccrm(sim$orderings, rank = 2, iter = 100)
  replicates <- simulate(fit, 20, seed = 1)
  expect_identical(replicates, simulate(fit, 20, seed = 1))
  expect_identical(names(replicates[[1]]), names(fit$data))
  n_items <- vapply(replicates, function(x) length(x$items), 0)
  expect_equal(mean(n_items), length(fit$data$items), tolerance = 0.05)
})
