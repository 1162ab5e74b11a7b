entropy <- function(...) {
  shares <- c(table(...)) / length(..1)
  -sum(shares[shares > 0] * log(shares[shares > 0]))
}

test_that("the variation of information has its definition, and is a metric", {
  set.seed(1)
  for (case in 1:50) {
    n <- sample(40, 1)
    labels <- replicate(3, sample(sample(6, 1), n, replace = TRUE), simplify = FALSE)
    distance <- function(i, j) variation_of_information(labels[[i]], labels[[j]])
    expect_equal(
      distance(1, 2),
      2 * entropy(labels[[1]], labels[[2]]) - entropy(labels[[1]]) - entropy(labels[[2]])
    )
    expect_identical(variation_of_information(labels[[1]], letters[labels[[1]]]), 0)
    expect_lte(distance(1, 3), distance(1, 2) + distance(2, 3) + 1e-12)
  }
  expect_equal(variation_of_information(1:4, rep(1, 4), base = 2), 2)
  expect_equal(variation_of_information(c(a = 1, b = 1, c = 2), c(c = 5, a = 3, b = 3)), 0)
})

test_that("bad labels are refused", {
  expect_error(variation_of_information(1:2, 1:3), "2 labels")
  expect_error(variation_of_information(c(1, NA), 1:2), "missing")
  expect_error(variation_of_information(1, 1, base = 1), "base")
})

test_that("users who share a counted row are exchangeable in its draws", {
  set.seed(2)
  fit <- quiet_fit(list(1, 2), weights = c(1500, 500), alpha = 3, beta = 5, iter = 200)
  expect_lt(max(lengths(stored_draws(fit, "labels"))), 100)
  draws <- partition_draws(fit)
  sizes <- apply(draws, 1, function(labels) sum(tabulate(labels[1:1500])^2)) / 1500^2
  expect_equal(mean(draws[, 1:700] == draws[, 2:701]), mean(sizes), tolerance = 0.02)
  expect_equal(tabulate(draws[200, ]), fit$chains[[1]]$state$snapshot$size)
  expect_identical(partition_draws(fit), draws)

  larger <- quiet_update(fit, list(ann = 2), iter = 5)
  expect_equal(dim(partition_draws(larger)), c(20, 2001))
  expect_length(simulate(fit)[[1]], 2000)
})

test_that("a fit of counted rows is as small for ten million users as for ten thousand", {
  size_of <- function(count) {
    object.size(quiet_fit(list(1:3, 3:1, c(2, 1, 3)), weights = c(count, 4, 1), iter = 10))
  }
  expect_lt(size_of(1e7), 1.5 * size_of(1e4))
})

test_that("partitions are named by user", {
  fit <- quiet_fit(list(ann = 1:2, bob = 2:1, cy = integer()), iter = 5)
  expect_named(partition(fit), c("ann", "bob", "cy"))
  expect_equal(colnames(partition_draws(fit)), c("ann", "bob", "cy"))
  expect_type(partition_draws(fit), "integer")
  expect_error(partition(1:3), "dppl_fit")
})
