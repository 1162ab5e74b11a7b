distance_to_truth <- function(seed, ..., fit_with = list(iter = 30, chains = 2)) {
  set.seed(seed)
  sim <- simulate_pl_mixture(...)
  fit <- do.call(quiet_fit, c(list(sim$orderings), fit_with))
  variation_of_information(partition(fit), sim$cluster)
}

test_that("short lists of a few hundred users give their clusters", {
  for (overlap in c("disjoint", "same_end")) {
    for (epsilon in c(0, 1e-5)) {
      distance <- distance_to_truth(1, 300, list_length = 10, overlap = overlap, epsilon = epsilon)
      expect_lt(distance, 0.03)
    }
  }
})

test_that("clusters that share their favourite items are told apart", {
  expect_lt(distance_to_truth(2, 2000, list_length = 40, overlap = "same_start"), 0.03)
  # Long, noisy lists, of which the search sees only a sample.
  noisy <- distance_to_truth(2, 4000, n_clusters = 2, epsilon = 1e-5, overlap = "same_start")
  expect_equal(noisy, 0)
})

test_that("many clusters, very unequal clusters and a single cluster are found", {
  expect_lt(distance_to_truth(3, 2000, n_clusters = 50, list_length = 20), 0.03)
  unequal <- c(80, 14, 4, 1.5, 0.5)
  expect_equal(distance_to_truth(4, 2000, list_length = 20, proportions = unequal), 0)
  expect_equal(distance_to_truth(5, 1000, n_clusters = 1, list_length = 20, epsilon = 1e-5), 0)
})

test_that("a finite mixture finds the clusters too, and never has more than it may", {
  fit_with <- list(n_clusters = 5, iter = 30)
  expect_equal(distance_to_truth(6, 500, list_length = 20, fit_with = fit_with), 0)
  fit <- quiet_fit(three_groups()$orderings, n_clusters = 2, iter = 50)
  expect_equal(max(partition_draws(fit)), 2)
})

test_that("baskets with no order and subset rankings give their clusters", {
  set.seed(7)
  sim <- simulate_pl_mixture(600, list_length = 15)
  baskets <- quiet_fit(as.data.frame(sim$orderings), time = NULL, iter = 30)
  expect_equal(variation_of_information(partition(baskets), sim$cluster), 0)

  own <- rbind(2^(1:10), 2^(10:1))
  sim <- simulate_pl_mixture(400, weights = own, list_length = 10)
  subsets <- lapply(as.list(sim$orderings), function(items) items[items %in% sample(10, 6)])
  fit <- quiet_fit(subsets, unranked = "unknown", iter = 100)
  # Some subsets come out in an order that suits the other cluster, so the bar is the oracle.
  probabilities <- vapply(subsets, pl_probability, double(2), weights = own, subsets = TRUE)
  oracle <- variation_of_information(max.col(t(probabilities)), sim$cluster)
  expect_lt(variation_of_information(partition(fit), sim$cluster), oracle + 0.03)
})

test_that("the paper's experiment is met at full size with default settings", {
  skip_unless_long()
  for (overlap in c("disjoint", "same_start", "same_end")) {
    distance <- distance_to_truth(8, list_length = 30, overlap = overlap, fit_with = list())
    expect_lt(distance, 0.03)
  }
  unequal <- distance_to_truth(
    9, list_length = 10, epsilon = 1e-5, proportions = c(60, 25, 10, 4, 1), fit_with = list()
  )
  expect_lt(unequal, 0.03)
})

test_that("groups that overlap heavily stay apart, though no voter's group is sure", {
  set.seed(1)
  weights <- rbind(1:5, 5:1, c(1, 3, 9, 3, 1))
  sim <- simulate_pl_mixture(2e4, weights = weights, list_length = 3)
  fit <- quiet_fit(sim$orderings, iter = 100)
  first_choices <- coef(fit, n = 1)
  expect_setequal(first_choices$item[1:3], c(1, 3, 5))
})
