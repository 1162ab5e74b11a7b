source(system.file("experiments", "paper-grid.R", package = "dppl"), local = TRUE)

test_that("the oracle's scores are the lists' log probabilities", {
  set.seed(1)
  sim <- simulate_pl_mixture(6, 9, n_clusters = 2, n_liked = 3, list_length = 4, epsilon = 0.1)
  weights <- matrix(0.1, 2, 9)
  weights[cbind(sim$weights$cluster, sim$weights$item)] <- sim$weights$weight
  chances <- t(vapply(as.list(sim$orderings), pl_probability, double(2), weights))
  expect_equal(exp(oracle_scores(sim)), chances, ignore_attr = TRUE)
})

test_that("a grid goes on from its file, and every method finds well separated clusters", {
  file <- withr::local_tempfile()
  small <- cases("test", n_users = 1000)
  first <- run_cases(small, 1, file)
  both <- run_cases(small, 2, file)
  expect_equal(both[1:3, ], first)
  expect_equal(both$run, rep(1:2, each = 3))
  expect_equal(both$vi, rep(0, 6))
})

test_that("the shipped results hold every run of the script's cases", {
  for (part in list(list("figure", figure_cases(), 10), list("table", table_cases(), 3))) {
    shipped <- read.csv(system.file("experiments", paste0(part[[1]], ".csv"), package = "dppl"))
    keys <- row_keys(part[[2]], names(part[[2]]))
    expect_equal(sort(row_keys(shipped, names(part[[2]]))), sort(rep(keys, part[[3]])))
  }
})
