# Each way of moving users: all lists rare, all common, some of each, and splits and merges alone.
kernels <- list(
  rare = list(common_count = 1000, split_merge = 0),
  common = list(common_count = 1, split_merge = 0, leapfrog_steps = 0),
  mixed = list(common_count = 2, leapfrog_steps = 0),
  split_merge = list(single_moves = FALSE, split_merge = 3)
)

expect_kernels_exact <- function(joint, x, ...) {
  for (name in names(kernels)) {
    iter <- if (name == "split_merge") 50000 else 30000
    fit <- sample_partitions(x, ..., kernel = kernels[[name]], iter = iter)
    testthat::expect_lt(total_variation(fit, joint), 0.02, label = paste("The error of", name))
  }
}

test_that("top lists follow the enumerated posterior", {
  set.seed(1)
  joint <- enumerate_joint(top_lists, n_items = 6, alpha = 1.5, beta = 0.4)
  expect_kernels_exact(joint, top_lists, n_items = 6, alpha = 1.5, beta = 0.4)
  fit <- sample_partitions(top_lists, n_items = 6, alpha = 1.5, beta = 0.4, sampler = "paper")
  expect_lt(total_variation(fit, joint), 0.02)
})

test_that("moves among a sample of the unrelated clusters follow the enumerated posterior", {
  set.seed(9)
  users <- list(c(1, 2), c(3, 4), 5, c(6, 1), integer())
  for (unranked in c("below", "unknown")) {
    joint <- enumerate_joint(users, 7, alpha = 4, beta = 0.7, subsets = unranked == "unknown")
    fit <- sample_partitions(
      users,
      n_items = 7, unranked = unranked, alpha = 4, beta = 0.7,
      kernel = c(kernels$rare, max_non_overlapping = 1)
    )
    expect_lt(total_variation(fit, joint), 0.02)
  }
})

test_that("the comparison catches a sampler with a biased prior or catalogue", {
  set.seed(2)
  joint <- enumerate_joint(top_lists, n_items = 6, alpha = 1.5, beta = 0.4)
  error_with <- function(...) total_variation(sample_partitions(top_lists, ...), joint)
  expect_gt(error_with(n_items = 6, alpha = 1.7, beta = 0.4), 0.02)
  expect_gt(error_with(n_items = 6, alpha = 1.5, beta = 0.6), 0.02)
  expect_gt(error_with(n_items = 7, alpha = 1.5, beta = 0.4), 0.02)
})

test_that("ties follow the enumerated posterior", {
  set.seed(3)
  users <- list(list(1:2, 3), list(1, 2:4), list(c(1, 3, 5)), c(2, 1), list(3, 1:2, 4:5))
  joint <- enumerate_joint(users, n_items = 5, alpha = 1, beta = 0.5)
  expect_kernels_exact(joint, users, alpha = 1, beta = 0.5)
})

test_that("subset rankings, pairs and their ties follow the enumerated posterior", {
  set.seed(4)
  users <- list(c(1, 2, 3), c(2, 1), list(1, c(2, 4)), list(c(3, 5), 1), c(1, 3, 2, 4))
  joint <- enumerate_joint(users, n_items = 6, alpha = 0.8, beta = 0.5, subsets = TRUE)
  expect_kernels_exact(joint, users, n_items = 6, unranked = "unknown", alpha = 0.8, beta = 0.5)
})

test_that("counts follow the enumerated posterior of the repeated rows", {
  set.seed(5)
  rows <- list(c(1, 2), list(3, 1:2), c(2, 4))
  joint <- enumerate_joint(rows[c(1, 1, 1, 2, 2)], n_items = 4, alpha = 1, beta = 0.5)
  expect_kernels_exact(joint, rows[1:2], weights = 3:2, n_items = 4, alpha = 1, beta = 0.5)
})

test_that("complete and empty lists follow the enumerated posterior", {
  skip_unless_long()
  set.seed(6)
  users <- list(1:4, c(1, 2, 4, 3), 4:1, integer(), c(2, 1, 3))
  joint <- enumerate_joint(users, n_items = 4, alpha = 0.7, beta = 0.15)
  expect_kernels_exact(joint, users, alpha = 0.7, beta = 0.15)
  fit <- sample_partitions(users, alpha = 0.7, beta = 0.15, sampler = "paper")
  expect_lt(total_variation(fit, joint), 0.02)
})

test_that("a finite mixture follows the enumerated posterior", {
  skip_unless_long()
  set.seed(7)
  joint <- enumerate_joint(top_lists, n_items = 5, alpha = 2, beta = 0.6, n_clusters = 3)
  expect_kernels_exact(joint, top_lists, n_items = 5, alpha = 2, beta = 0.6, n_clusters = 3)
  fit <- sample_partitions(
    top_lists, n_items = 5, alpha = 2, beta = 0.6, n_clusters = 3, sampler = "paper"
  )
  expect_lt(total_variation(fit, joint), 0.02)
})

test_that("random small problems follow the enumerated posterior", {
  skip_unless_long()
  set.seed(8)
  for (case in 1:6) {
    n_items <- sample(3:7, 1)
    subsets <- case %% 2 == 0
    users <- replicate(5, simplify = FALSE, {
      items <- sample.int(n_items, sample.int(min(n_items, 4), 1), prob = n_items:1)
      unname(split(items, cumsum(runif(length(items)) < 0.7)))
    })
    alpha <- runif(1, 0.3, 3)
    beta <- runif(1, 0.2, 2)
    expect_kernels_exact(
      enumerate_joint(users, n_items, alpha, beta, subsets), users,
      n_items = n_items, unranked = if (subsets) "unknown" else "below", alpha = alpha, beta = beta
    )
  }
})
