set.seed(1)
ballots <- dublin_west[sample(length(dublin_west), 800)]
fit <- dppl_fit(ballots)

test_that("real ballots give a few clusters, which converge and replicate", {
  expect_true(glance(fit)$converged)
  expect_true(glance(fit)$n_clusters %in% 2:6)
  expect_gt(mean(posterior::as_draws_df(fit)$n_clusters), 3 * glance(fit)$n_clusters)
  again <- regroup(dppl_fit(ballots), glance(fit)$n_clusters)
  expect_lt(variation_of_information(partition(again), partition(fit)), 0.3)
})

test_that("the diagnostics hold every share and leading weight that is reported", {
  table <- diagnostics(fit)
  tables <- summary(fit)
  shares <- table[startsWith(table$variable, "share["), ]
  expect_equal(shares$mean, tables$clusters$share)
  weights <- table[startsWith(table$variable, "weight["), ]
  top <- tables$top_items
  expect_equal(weights$variable, sprintf("weight[%d,%s]", top$cluster, top$item))
  expect_equal(weights$mean, top$weight, tolerance = 0.03)
  expect_equal(glance(fit)$rhat, max(shares$rhat, weights$rhat))

  for (chain in 1:2) fit$chains[[chain]]$trace$n_clusters[] <- 500L
  expect_true(glance(fit)$converged)
  expect_output(print(fit), "Not\\s+settled.*number\\s+of\\s+components")
})

test_that("a cluster has one share, wherever it is shown", {
  share <- percent(summary(fit)$clusters$share[1])
  expect_output(print(fit), paste(" 1", share))
  expect_output(print(summary(fit)), paste("Cluster 1: share", share))
  expect_equal(levels(plot(fit)$data$panel)[1], sprintf("Cluster 1 (%s)", share))
})

test_that("regroup() gives any number of clusters, and changes no prediction", {
  before <- .Random.seed
  for (n in c(1, 2, 5, 9)) {
    other <- regroup(fit, n)
    clusters <- summary(other)$clusters
    expect_equal(clusters$cluster, seq_len(n))
    expect_equal(c(sum(clusters$share), sum(clusters$size)), c(1, 800))
    expect_false(is.unsorted(rev(clusters$share)))
    expect_identical(recommend(other, ballots[1:5]), recommend(fit, ballots[1:5]))
    # The draws agree with the memberships, which pool the users of each list.
    draws <- partition_draws(other, "clusters")
    users <- augment(other)
    expect_equal(mean(t(draws) == users$.cluster), mean(users$.probability), tolerance = 0.01)
  }
  expect_identical(regroup(other), fit)
  expect_identical(.Random.seed, before)
  expect_equal(glance(quiet_update(other, iter = 5))$n_clusters, 9)
})

test_that("names reach every answer, and stay text", {
  names <- c("{left}", "%s")
  named <- regroup(fit, 2, names)
  as_named <- function(numbers) factor(names[numbers], names)
  plain <- regroup(fit, 2)
  expect_identical(regroup(plain, names = names), named)
  expect_equal(unname(partition(named)), as_named(partition(plain)))
  expect_equal(coef(named)$cluster, as_named(coef(plain)$cluster))
  expect_equal(augment(named)$.cluster, as_named(augment(plain)$.cluster))
  expect_equal(augment(named, ballots[1:9])$.cluster, as_named(predict(plain, ballots[1:9])))
  expect_equal(colnames(predict(named, ballots[1:2], type = "prob")), c(names, "new"))
  expect_true("share[%s]" %in% diagnostics(named)$variable)
  expect_output(print(named), "{left}", fixed = TRUE)
  expect_output(print(summary(named)), "%s: share.*\n  Top items")
  expect_match(levels(plot(named)$data$panel)[1], "{left} (", fixed = TRUE)
  expect_message(quiet_update(named, iter = 1), "name them again")
})

test_that("bad numbers and names are refused", {
  expect_error(regroup(fit, 0), "n_clusters")
  expect_error(regroup(fit, 1000), "n_clusters")
  for (names in list("a", c("a", "a"), c("a", NA), c("a", "new"), 1:2)) {
    expect_error(regroup(fit, 2, names), "2 distinct strings")
  }
})

test_that("the picture of the splits accounts for everyone at each number", {
  nodes <- plot(fit, "splits", n_clusters = 4)$data
  expect_equal(c(rowsum(nodes$share, nodes$n_clusters)), rep(1, 4))
  expect_equal(nodes$share[nodes$n_clusters == 3], summary(regroup(fit, 3))$clusters$share)
})

test_that("two overlapping groups are two clusters, even where one has no sure member", {
  set.seed(2)
  weights <- rbind(c(8, 4, 2, 1, 1, 1), c(3, 1, 1, 5, 4, 1))
  sim <- simulate_pl_mixture(400, weights = weights, list_length = 3)
  for (n_clusters in list(NULL, 2)) {
    clusters <- summary(dppl_fit(sim$orderings, n_clusters = n_clusters))$clusters
    expect_equal(nrow(clusters), 2)
    expect_true(all(clusters$lower < 0.5 & 0.5 < clusters$upper & clusters$certainty < 0.95))
  }
  same_lists <- quiet_fit(list(1:2), weights = 50, alpha = 20, n_clusters = 2, iter = 100)
  expect_equal(summary(same_lists)$clusters$size, c(50, 0))
  expect_output(print(summary(same_lists)), "Cluster 2: share")
})

test_that("one cluster says so if the draws doubt it", {
  set.seed(5)
  few <- quiet_fit(list(1:2, 2:1, c(1, 3), c(3, 2), c(2, 3), c(3, 1)), iter = 400)
  expect_equal(glance(few)$n_clusters, 1)
  expect_output(print(few), "may be a second cluster")
  sure <- quiet_fit(rep(list(1:3), 200), n_items = 100, iter = 400)
  expect_false(any(grepl("second cluster", capture.output(print(sure)))))
  twins <- quiet_fit(list(1:3), weights = 1e4, alpha = 5, iter = 400)
  expect_false(any(grepl("second cluster", capture.output(print(twins)))))
})

test_that("one group stays one, and twenty overlapping groups stay twenty", {
  set.seed(3)
  one <- simulate_pl_mixture(3000, weights = rbind(6:1), list_length = 3)
  expect_equal(glance(dppl_fit(one$orderings))$n_clusters, 1)
  many <- simulate_pl_mixture(4000, weights = matrix(rgamma(600, 0.4), 20), list_length = 6)
  expect_equal(glance(quiet_fit(many$orderings, chains = 2, iter = 60))$n_clusters, 20)
})

test_that("components are matched one to one, whatever their order in each draw", {
  set.seed(4)
  bits <- function(x) readBin(writeBin(as.double(x), raw(), size = 4), "integer", length(x))
  for (case in 1:20) {
    n <- sample(2:5, 1)
    positions <- replicate(2, matrix(runif(3 * n), 3), simplify = FALSE)
    sketches <- lapply(positions, function(position) {
      list(share = bits(rep(1 / n, n)), position = bits(position), item = NULL, weight = integer())
    })
    clusters <- cpp_group_components(sketches, 1, 100, -1, 1)$of_component
    cost <- function(order) sum((positions[[1]] - positions[[2]][, order])^2)
    best <- min(vapply(permutations(seq_len(n)), cost, 0))
    expect_equal(cost(match(clusters[[1]], clusters[[2]])), best)
  }
})
