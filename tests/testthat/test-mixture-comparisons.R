# Draws by items, for one cluster.
weights_in <- function(fit, cluster = 1, items = NULL) {
  draws <- unclass(posterior::as_draws_matrix(weight_draws(fit, items)))
  draws[, startsWith(colnames(draws), paste0("weight[", cluster, ",")), drop = FALSE]
}

# Items by ranks, from every ranking of four items.
enumerate_ranks <- function(weights) {
  table <- matrix(0, 4, 4)
  for (ranking in permutations(1:4)) {
    cells <- cbind(ranking, 1:4)
    table[cells] <- table[cells] + mean(pl_probability(ranking, weights))
  }
  table
}

four_items <- list(1:4, c(1, 3, 2), c(2, 1), c(1, 2, 4), 3, c(1, 4))

test_that("pairs and ranks agree with enumeration", {
  withr::local_seed(1)
  fit <- quiet_fit(four_items, n_clusters = 1, iter = 200)
  weights <- weights_in(fit)
  expect_equal(rank_probs(fit)$probability, c(t(enumerate_ranks(weights))))
  pairs <- pairwise_probs(fit, level = 0.8)
  expect_named(pairs, c("item", "other", "probability", "lower", "upper"))
  chances <- weights[, pairs$item] / (weights[, pairs$item] + weights[, pairs$other])
  expect_equal(pairs$probability, colMeans(chances), ignore_attr = TRUE)
  expect_equal(pairs$lower, apply(chances, 2, quantile, 0.1), tolerance = 0.01, ignore_attr = TRUE)
})

test_that("personal weights are integrated out of pairs and ranks", {
  withr::local_seed(2)
  control <- dppl_control(kappa_prior = c(log(0.7), 1e-3))
  fit <- quiet_fit(four_items, n_clusters = 1, personal = TRUE, iter = 200, control = control)
  weights <- weights_in(fit)
  own <- personal_weights(weights, rep(seq_len(nrow(weights)), 100), 0.7)
  expect_lt(max(abs(rank_probs(fit)$probability - c(t(enumerate_ranks(own))))), 0.005)
  pairs <- pairwise_probs(fit)
  chances <- colMeans(own[, pairs$item] / (own[, pairs$item] + own[, pairs$other]))
  expect_lt(max(abs(pairs$probability - chances)), 0.005)
})

test_that("all users' ranks are those that a new user's rankings have", {
  withr::local_seed(3)
  sim <- simulate_pl_mixture(200, weights = rbind(c(8, 4, 2, 1), c(1, 1, 4, 9)), list_length = 3)
  fit <- quiet_fit(sim$orderings, iter = 200)
  rankings <- permutations(1:4)
  chances <- exp(predict(fit, rankings, type = "log_lik"))
  expected <- tapply(rep(chances, each = 4), list(rep(1:4, 24), unlist(rankings)), sum)
  expect_lt(max(abs(rank_probs(fit)$probability - c(expected))), 0.01)

  by_cluster <- rank_probs(regroup(fit, names = c("a", "b")), 1:3, by = "cluster")
  expect_equal(levels(by_cluster$cluster), c("a", "b"))
  expect_equal(c(tapply(by_cluster$probability, by_cluster[c(1, 3)], sum)), rep(1, 6))
  fit <- quiet_fit(sim$orderings, n_clusters = 2, iter = 200)
  by_cluster <- pairwise_probs(fit, c(1, 4), by = "cluster")$probability[c(1, 3)]
  by_user <- pairwise_probs(fit, c(1, 4), by = "user")
  expected <- predict(fit, type = "prob") %*% c(by_cluster, 0.5)
  expect_lt(mean(abs(by_user$probability[by_user$item == 1] - expected)), 0.02)
})

test_that("the draws, the weights and their ranks agree", {
  withr::local_seed(4)
  fit <- quiet_fit(three_groups()$orderings, iter = 100)
  draws <- weight_draws(fit)
  expect_s3_class(draws, "draws")
  expect_equal(posterior::nchains(draws), 4)
  expect_equal(mean(draws$`share[2]`), summary(fit)$clusters$share[2], tolerance = 0.02)
  weights <- weights_in(fit, 2)
  table <- coef(fit)
  table <- table[table$cluster == 2, ]
  expect_lt(max(abs(colMeans(weights)[table$item] - table$weight)), 0.01)
  ranks <- apply(apply(-weights, 1, rank), 1, quantile, c(0.025, 0.975))[, table$item]
  expect_lte(max(abs(t(ranks) - table[c("rank_lower", "rank_upper")])), 1)
  expect_equal(coef(fit, n = 2)$rank_upper[3:4], table$rank_upper[1:2])

  against <- coef(fit, ref = table$item[2], n = 3)
  expected <- colMeans(log(weights / weights[, table$item[2]]))[table$item[1:3]]
  expect_lt(max(abs(against$weight[against$cluster == 2] - expected)), 0.03)
  expect_equal(unlist(against[5, 3:5]), c(weight = 0, lower = 0, upper = 0))
})

test_that("a weight's interval allows for the uncertain shares of its cluster's components", {
  withr::local_seed(9)
  fit <- quiet_fit(rep(list(1:3, 4:2), c(300, 100)), n_clusters = 2, iter = 200)
  first <- coef(regroup(fit, 1))[1, ]
  expect_equal(c(first$lower, first$upper), qbeta(c(0.025, 0.975), 300, 100), tolerance = 0.015)
})

two_leagues <- as_orderings(
  rep(list(c("a", "b"), c("b", "c"), c("a", "c"), c("c", "a"), c("y", "x"), "lone"), 20),
  unranked = "unknown"
)

test_that("items that were never compared are not ranked against each other", {
  withr::local_seed(5)
  expect_message(
    fit <- dppl_fit(two_leagues, n_clusters = 1),
    "2 sets that were never compared.*not ranked: lone"
  )
  table <- coef(fit)
  expect_equal(table$set, c(1, 1, 1, 2, 2, NA))
  expect_equal(c(tapply(table$weight, table$set, sum)), c(1, 1), ignore_attr = TRUE)
  expect_equal(table$rank_upper[4:6], c(1, 2, NA))
  expect_equal(coef(fit, n = 4)$item, table$item[1:4])
  expect_equal(sum(!is.na(coef(fit, ref = "x")$weight)), 2)
  expect_error(coef(fit, ref = "lone"), "nobody compared")

  pairs <- pairwise_probs(fit, c("a", "b", "x", "lone"))
  expect_equal(is.na(pairs$probability), !paste(pairs$item, pairs$other) %in% c("a b", "b a"))
  ranks <- rank_probs(fit, c("a", "y", "x", "lone"))
  expect_equal(ranks$rank, c(1, 1, 2, 1, 2, NA))
  expect_equal(
    colMeans(weights_in(fit, 1, c("y", "lone"))), c(table$weight[4], NA), tolerance = 0.02,
    ignore_attr = TRUE
  )
  expect_false("lone" %in% recommend(fit)$item)
  expect_output(print(fit), "Set Rank Item.*never compared")
  for (type in c("profiles", "pairwise")) expect_no_error(ggplot2::ggplot_build(plot(fit, type)))
})

test_that("a fit in which nothing was compared says so", {
  fit <- suppressMessages(dppl_fit(list("a", "b"), unranked = "unknown", n_clusters = 1, iter = 5))
  expect_true(all(is.na(coef(fit)$weight)))
  expect_output(print(summary(fit)), "Never compared")
  expect_equal(nrow(pairwise_probs(fit)), 0)
  expect_equal(nrow(rank_probs(fit)), 0)
  expect_error(plot(fit), "nothing to plot")
})

test_that("one cluster is a league table", {
  withr::local_seed(6)
  sim <- simulate_pl_mixture(100, weights = t(20:1), list_length = 5)
  fit <- quiet_fit(sim$orderings, n_clusters = 1, iter = 50)
  for (lines in list(capture.output(fit), capture.output(summary(fit)))) {
    expect_length(grep("^ *[0-9]+ [0-9]+ .*%", lines), 20)
    expect_false(any(grepl("Cluster 1|lift", lines)))
  }
  expect_equal(nrow(plot(fit)$data), 20)
})

test_that("a table of games is one cluster, unless another model is asked for", {
  withr::local_seed(8)
  games <- as_pairs(simulate_pairs(matrix(1:6, 300, 6, byrow = TRUE), 1))
  expect_output(print(quiet_fit(games, iter = 20)), "^Plackett-Luce model")
  expect_output(print(quiet_fit(games, alpha = 1, iter = 20)), "^Dirichlet-process")
})

test_that("a huge catalogue defaults to its leading items", {
  withr::local_seed(7)
  sim <- simulate_pl_mixture(300, n_items = 1e6, list_length = 10)
  fit <- quiet_fit(sim$orderings, chains = 1, iter = 10)
  expect_equal(nrow(pairwise_probs(fit)), 30 * 29)
  expect_equal(nrow(rank_probs(fit)), 30 * 30)
  expect_equal(ncol(weights_in(fit)), 30)
  expect_equal(nrow(plot(fit, "league")$data), 30)
})

test_that("bad requests are errors that name them", {
  fit <- quiet_fit(four_items, iter = 5)
  expect_error(pairwise_probs(fit, c(1, 9)), '"9", which is no item')
  expect_error(rank_probs(fit, integer()), "1 to 500 items")
  expect_error(rank_probs(fit, by = "user"), "must be one of")
  expect_error(coef(fit, ref = 1:2), "one item")
  expect_error(weight_draws(1), "dppl_fit")
})

test_that("a user's weights are the clusters', by the user's chance of being in each", {
  withr::local_seed(8)
  sim <- simulate_pl_mixture(300, weights = rbind(c(8, 4, 2, 1), c(1, 1, 4, 9)), list_length = 3)
  fit <- quiet_fit(sim$orderings, n_clusters = 2, iter = 200)
  own <- coef(fit, by = "user")
  expect_named(own, c("user", "item", "weight", "lower", "upper"))
  table_of <- function(rows) tapply(rows$weight, rows[1:2], sum)
  expected <- predict(fit, type = "prob")[, 1:2] %*% table_of(coef(fit))
  expect_lt(mean(abs(table_of(own) - expected)), 0.005)
  expect_equal(tidy(fit, by = "user", n = 1)$estimate, unname(apply(table_of(own), 1, max)))
})

test_that("personal weights follow each user's own lists, within each compared set", {
  withr::local_seed(9)
  pairs <- data.frame(
    user = rep(c("ann", "bob"), each = 21), winner = rep(c("a", "x", "b", "y"), c(20, 1, 20, 1)),
    loser = rep(c("b", "y", "a", "x"), c(20, 1, 20, 1))
  )
  fit <- quiet_fit(pairs, format = "pairs", user = "user", iter = 100)
  own <- coef(fit, by = "user")
  expect_equal(c(tapply(own$weight, own[c("user", "set")], sum)), rep(1, 4))
  expect_equal(own$item[c(1, 5)], c("a", "b"))
  against <- coef(fit, by = "user", ref = "b")
  expect_equal(sign(against$weight), c(1, 0, 0, -1))
  wide <- quiet_fit(list(1:501, 501:1), chains = 1, iter = 2)
  expect_error(coef(wide, by = "user"), "up to 500 items")
})
