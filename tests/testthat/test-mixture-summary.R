set.seed(1)
groups <- three_groups(1000)
fit <- quiet_fit(groups$orderings, n_clusters = 3, iter = 100)

test_that("weights come back, with intervals that cover them, though chains label differently", {
  first_user <- matrix(partition_draws(fit)[, which(groups$cluster == 2)[1:20]], ncol = 20)
  expect_gt(length(unique(c(first_user))), 1)
  weights <- merge(coef(fit), groups$weights, by = c("cluster", "item"))
  truth <- weights$weight.y / 10.16
  expect_equal(nrow(weights), 36)
  expect_lt(max(abs(weights$weight.x - truth)), 0.06)
  expect_gt(mean(weights$lower < truth & truth < weights$upper), 0.8)
  expect_equal(c(rowsum(weights$weight.x, weights$cluster)), rep(1, 3))
})

test_that("one choice each gives the Dirichlet posterior's intervals", {
  single <- quiet_fit(list(1, 2, 3), weights = c(30, 10, 5), n_clusters = 1, beta = 1, iter = 100)
  shape <- c(31, 11, 6)
  top <- coef(single, n = 2, level = 0.8)
  expect_equal(top$weight, shape[1:2] / 48, tolerance = 0.01)
  expect_equal(top$lower, qbeta(0.1, shape, 48 - shape)[1:2], tolerance = 0.04)
  expect_equal(top$upper, qbeta(0.9, shape, 48 - shape)[1:2], tolerance = 0.04)
})

test_that("distinctive items leave out what everyone likes", {
  own <- rbind(c(10, 3, 0.01, 1), c(10, 0.01, 3, 1))
  sim <- simulate_pl_mixture(600, weights = own, list_length = 3)
  two <- quiet_fit(sim$orderings, n_clusters = 2)
  expect_equal(coef(two, n = 1)$item, c(1, 1))
  expect_setequal(coef(two, n = 1, by = "distinctive")$item, 2:3)
})

test_that("a huge catalogue gives a short table, and leaves the random stream alone", {
  huge <- quiet_fit(simulate_pl_mixture(200, list_length = 10)$orderings, iter = 10)
  before <- .Random.seed
  expect_equal(nrow(coef(huge, n = 7)), 35)
  expect_identical(coef(huge), coef(huge))
  expect_identical(.Random.seed, before)
})

test_that("the summary and the tidiers agree with the partition", {
  tables <- summary(fit)
  expect_equal(tables$clusters$size, tabulate(partition(fit)))
  expect_equal(tables$clusters$share, tabulate(groups$cluster) / 1000, tolerance = 0.02)
  expect_equal(tables$n_clusters, data.frame(n_clusters = 3L, probability = 1))
  expect_equal(tidy(fit)$estimate, coef(fit)$weight)
  expect_equal(glance(fit)[1:3], data.frame(n_users = 1000L, n_items = 12, n_clusters = 3L))
  users <- augment(fit)
  expect_equal(users$.cluster, unname(partition(fit)))
  expect_equal(users$.probability, augment(fit, groups$orderings)$.probability, tolerance = 0.01)
})

test_that("print-outs lead with the largest clusters, and keep ids as text", {
  expect_output(print(fit, n_clusters = 2), "1,000 users, 12 items, 3 clusters.*1 smaller cluster")
  expect_output(print(summary(fit)), "Cluster 1: share 5")
  odd <- quiet_fit(list(c("{x}", "%s"), c("{x}", "a\nb")), n_clusters = 1, iter = 1, chains = 1)
  expect_output(print(odd), "{x}", fixed = TRUE)
  expect_output(print(summary(odd)), "a\\nb", fixed = TRUE)
})

test_that("draws reach the posterior package", {
  draws <- posterior::as_draws_df(fit)
  expect_equal(posterior::variables(draws), c("log_lik", "n_clusters", "alpha", "beta"))
  expect_equal(c(posterior::nchains(draws), posterior::niterations(draws)), c(4, 100))
  expect_equal(draws$beta[101:200], fit$chains[[2]]$trace$beta)
  rhat <- as.double(posterior::summarise_draws(fit, "rhat")$rhat)
  expect_equal(diagnostics(fit)$rhat[1:4], rhat)
})

test_that("chains that disagree are reported", {
  for (chain in 1:2) fit$chains[[chain]]$trace$log_lik <- fit$chains[[chain]]$trace$log_lik - 20
  expect_output(print(fit), "chains\\s+disagree")
  expect_false(glance(fit)$converged)
})
