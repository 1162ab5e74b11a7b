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

test_that("the estimate sees through switched labels and noise, and joins twins", {
  set.seed(2)
  truth <- rep(1:3, c(100, 60, 40))
  noisy <- replicate(40, simplify = FALSE, {
    sample(3)[ifelse(runif(200) < 0.15, sample(3, 200, replace = TRUE), truth)]
  })
  estimate <- cpp_estimate_partition(noisy, truth, 1)
  expect_equal(estimate$label, truth)
  expect_equal(mean(estimate$probability), 0.9, tolerance = 0.02)

  twins <- replicate(40, ifelse(truth == 1 & runif(200) < 0.5, 4L, truth), simplify = FALSE)
  expect_equal(cpp_estimate_partition(twins, truth, 1)$label, truth)
})

test_that("partitions are named by user", {
  fit <- quiet_fit(list(ann = 1:2, bob = 2:1, cy = integer()), iter = 5)
  expect_named(partition(fit), c("ann", "bob", "cy"))
  expect_equal(colnames(partition_draws(fit)), c("ann", "bob", "cy"))
  expect_type(partition_draws(fit), "integer")
  expect_error(partition(1:3), "dppl_fit")
})
