set.seed(1)
groups <- three_groups()
fit <- quiet_fit(groups$orderings, iter = 100)
users <- list(c(1, 2, 3), c(1, 2), c(3, 1, 4), c(2, 1))

probability <- function(fit, lists, ...) {
  unname(exp(predict(fit, lists, type = "log_lik", ...)))
}

test_that("the predictive agrees with enumeration, for unseen items and ties too", {
  set.seed(2)
  for (new in list(c(2, 1), c(5, 6), list(c(1, 5), 2))) {
    exact <- sum(enumerate_joint(c(users, list(new)), 6, alpha = 1.5, beta = 0.4)) /
      sum(enumerate_joint(users, 6, alpha = 1.5, beta = 0.4))
    estimates <- replicate(12, {
      probability(quiet_fit(users, n_items = 6, alpha = 1.5, beta = 0.4, iter = 250), list(new))
    })
    expect_equal(mean(estimates) / exact, 1, tolerance = 0.06)
  }
})

test_that("probabilities sum to 1 over the lists of each length", {
  for (n_clusters in list(NULL, 2)) {
    small <- quiet_fit(users, n_items = 5, n_clusters = n_clusters, beta = 0.02, iter = 50)
    for (length in 1:5) expect_equal(sum(probability(small, all_lists(5, length))), 1)
  }
  large <- quiet_fit(users, n_items = 40, iter = 50)
  expect_equal(sum(probability(large, all_lists(40, 2))), 1)
  expect_equal(probability(large, list(integer())), 1)
  subsets <- quiet_fit(users, unranked = "unknown", iter = 50)
  expect_equal(sum(probability(subsets, permutations(c(1, 2, 4)))), 1)
})

test_that("a tie has the summed probability of its orders", {
  set.seed(3)
  fits <- list(
    fit, quiet_fit(groups$orderings, n_items = 5000, iter = 20),
    quiet_fit(groups$orderings, unranked = "unknown", iter = 20),
    quiet_fit(list(1:6, 1:6, c(2, 1, 3:6)), items = 1:12, beta = 0.01, iter = 20)
  )
  for (model in fits) {
    for (case in 1:8) {
      items <- sample(12, sample(2:6, 1))
      tied <- unname(split(items, cumsum(runif(length(items)) < 0.3)))
      summed <- sum(probability(model, strict_orders(tied)))
      expect_equal(probability(model, list(tied)) / summed, 1)
    }
  }
  expect_equal(probability(fit, list(list(3, 1, c(2, 4:12)))), probability(fit, list(c(3, 1))))
})

test_that("among many clusters, a list has the probability that all of them give it", {
  set.seed(4)
  sim <- simulate_pl_mixture(1200, 1e4, n_clusters = 40, n_liked = 12, list_length = 10)
  many <- quiet_fit(sim$orderings, chains = 1, iter = 1, warmup = 10)
  last <- many$chains[[1]]$state$snapshot
  expect_gte(length(last$size), 40)
  # The mean weights of the one draw, and a uniform row for a new cluster.
  cluster <- rep(seq_along(last$size), last$n_cells)
  weights <- matrix(last$beta / (last$prior_rate + last$pool_exposure), length(last$size), 1e4)
  weights[cbind(cluster, many$data$items[last$item])] <-
    (last$beta + last$count) / (last$prior_rate[cluster] + last$exposure)
  shares <- c(last$size, last$alpha) / (1200 + last$alpha)
  for (new in list(1:10, 1, c(1, 13, 25), 5000:5009, list(1:3, 4, 5, 6, 7), c(1:8, 20, 9000))) {
    expected <- sum(shares * pl_probability(new, rbind(weights, 1)))
    expect_equal(predict(many, list(new), type = "log_lik")[[1]], log(expected))
  }
})

test_that("a basket of hundreds has its closed form under equal weights", {
  flat <- quiet_fit(list(1:2), n_items = 2000, beta = 1e9, iter = 2)
  for (size in c(3, 300, 1990)) {
    basket <- list(list(seq_len(size)))
    expect_equal(predict(flat, basket, type = "log_lik")[[1]], -lchoose(2000, size))
  }
})

test_that("new users land in their clusters, and odd ones in a new cluster", {
  new <- list(a = 1:3, b = 5:7, c = 9:11, nobody = integer())
  expect_equal(predict(fit, new), c(a = 1L, b = 2L, c = 3L, nobody = 1L))
  probabilities <- predict(fit, new, type = "prob")
  expect_equal(dimnames(probabilities), list(names(new), c(seq_len(max(partition(fit))), "new")))
  expect_equal(unname(rowSums(probabilities)), rep(1, 4))
  shares <- tabulate(groups$cluster) / 300
  expect_equal(unname(probabilities["nobody", 1:3]), shares, tolerance = 0.05)

  roomy <- quiet_fit(groups$orderings, n_items = 1000, iter = 30)
  expect_gt(predict(roomy, list(501:505), type = "prob")[, "new"], 0.9)
  expect_equal(predict(fit), predict(fit, groups$orderings))
  expect_length(predict(fit, list()), 0)
})

test_that("ids match across types, and unseen items are counted when there is no room", {
  numbers <- quiet_fit(list(c(1e5, 2), c(1e5, 3)), iter = 20)
  expect_equal(probability(numbers, list("100000")), probability(numbers, list(100000L)))
  expect_message(left <- probability(numbers, list(c("{x}", "2", "{y}"))), "2 items.*\\{x\\}")
  expect_equal(left, probability(numbers, list(2)))
  expect_named(predict(numbers, list(a = 2), weights = 2), c("a_1", "a_2"))
  expect_error(predict(numbers, newdata = list(2)), "newdata")
})

test_that("pointwise log-likelihoods add up to the trace, and loo takes them", {
  values <- pointwise_log_lik(fit)
  expect_equal(ncol(values), 300)
  expect_equal(mean(rowSums(values)), glance(fit)$log_lik, tolerance = 0.005)
  skip_if_not_installed("loo")
  elpd <- function(fit) suppressWarnings(loo::loo(fit))$estimates["elpd_loo", "Estimate"]
  expect_lt(elpd(fit), sum(predict(fit, type = "log_lik")))
  expect_gt(elpd(fit), elpd(quiet_fit(groups$orderings, n_clusters = 1, iter = 100)) + 100)
})
