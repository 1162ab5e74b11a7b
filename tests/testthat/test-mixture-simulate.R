test_that("simulated lists have their Plackett-Luce probabilities", {
  set.seed(1)
  own <- data.frame(cluster = 1, item = c(4, 2, 3), weight = c(3, 1, 0))
  sim <- simulate_pl_mixture(4e4, 5, weights = own, epsilon = 0.5, list_length = 3)
  lists <- Filter(function(items) !3 %in% items, all_lists(5, 3))
  expected <- vapply(lists, pl_probability, 0, weights = rbind(c(0.5, 1, 0, 3, 0.5)))
  drawn <- colSums(matrix(sim$orderings$items[sim$orderings$item], 3) * 10^(2:0))
  counts <- tabulate(match(drawn, vapply(lists, function(items) sum(items * 10^(2:0)), 0)), 24)
  expect_equal(sum(counts), 4e4)
  expect_gt(chisq.test(counts, p = expected)$p.value, 0.001)
})

test_that("the overlaps are the paper's", {
  liked <- function(overlap) {
    weights <- simulate_pl_mixture(1, n_liked = 4, list_length = 1, overlap = overlap)$weights
    expect_equal(weights$weight, rep(4:1 / 4, 5))
    matrix(weights$item, 4)
  }
  expect_equal(liked("disjoint"), matrix(1:20, 4))
  expect_equal(c(liked("same_start")), c(1:4, 1, 2, 5, 6, 7:10, 7, 8, 11, 12, 13:16))
  expect_equal(c(liked("same_end")), c(1:4, 5, 6, 3, 4, 7:10, 11, 12, 9, 10, 13:16))
})

test_that("lengths and shares are as asked, and impossible ones are refused", {
  set.seed(2)
  sim <- simulate_pl_mixture(3, list_length = c(2, 0, 5), proportions = c(0, 0, 1, 0, 0))
  expect_equal(unname(lengths(sim$orderings)), c(2, 0, 5))
  expect_equal(sim$cluster, rep(3, 3))
  expect_error(simulate_pl_mixture(list_length = 101), "only 100 items")
  expect_error(simulate_pl_mixture(n_items = 499), "at least 500")
  expect_error(simulate_pl_mixture(1e8), "entries")
  expect_error(simulate_pl_mixture(weights = rbind(c(1, -1))), "weights")
  expect_error(simulate_pl_mixture(proportions = 1:2), "proportions")
})

test_that("replicates keep the design and resemble the data", {
  set.seed(3)
  groups <- three_groups(1000)
  fit <- quiet_fit(groups$orderings, iter = 30)
  replicates <- simulate(fit, 2, seed = 1)
  expect_identical(simulate(fit, 2, seed = 1), replicates)
  expect_false(identical(replicates[[1]], replicates[[2]]))
  shares <- function(x) c(table(groups$cluster[entry_rows(x)], x$item)) / 1000
  expect_lt(max(abs(shares(replicates[[1]]) - shares(groups$orderings))), 0.06)

  users <- list(a = list(c("x", "y"), "z"), b = c("w", "x"))
  top <- simulate(quiet_fit(users, n_items = 1e6, beta = 1, iter = 5))[[1]]
  expect_equal(as.data.frame(top)[-2], as.data.frame(as_orderings(users))[-2])
  expect_match(as.data.frame(top)$item, "^unseen ")
  subsets <- simulate(quiet_fit(users, unranked = "unknown", iter = 5))[[1]]
  expect_setequal(unlist(subsets[["a"]]), c("x", "y", "z"))

  numbered <- simulate(quiet_fit(rep(list(c(2, 40)), 500), n_items = 40, beta = 1e6, iter = 2))[[1]]
  expect_setequal(numbered$items, 1:40)
})
