test_that("every chain of a finite mixture finds the same, best mode", {
  ballots <- dublin_west[seq(1, length(dublin_west), 6)]
  means <- vapply(1:3, function(seed) {
    set.seed(seed)
    colMeans(trace_matrices(quiet_fit(ballots, n_clusters = 6, iter = 150))$log_lik)
  }, double(4))
  expect_lt(diff(range(means)), 10)
})

test_that("a chain that is far behind restarts from the best, and the fit says so", {
  set.seed(1)
  lists <- rep(list(1:3, 4:6, 7:9), c(300, 200, 20))
  fit <- quiet_fit(lists, n_clusters = 2, beta = 1, iter = 50)
  # In this chain, the two large groups share a component.
  fit$chains[[3]]$state <- mixture_start(fit, rep(1:2, c(500, 20)))
  fit$chains[[3]]$state$tuning$has_searched <- TRUE
  pooled <- suppressMessages(update(fit, iter = 40, warmup = 10))
  expect_gt(diff(range(colMeans(trace_matrices(pooled)$log_lik))), 100)

  restarted <- update(pooled, warmup = 60)
  expect_true(glance(restarted)$converged)
  expect_equal(summary(restarted)$clusters$share, c(300, 220) / 520, tolerance = 0.02)
  expect_output(print(restarted), "chains?\\s+fell\\s+far\\s+behind")
})

test_that("modes of like mass are a warning, and end the run", {
  # Three equal groups in two clusters: each chain joins some pair, and the traces cannot tell.
  set.seed(3)
  lists <- rep(list(1:3, 4:6, 7:9), 700)
  expect_warning(fit <- dppl_fit(lists, n_clusters = 2, beta = 1, chains = 8), "about equally well")
  expect_false(glance(fit)$converged)
  expect_lt(glance(fit)$iter, 2000)
})

test_that("two divisions that seldom meet get intervals of their true width", {
  # Team 1 against team 2, and 3 against 4, are known well. So ten games between 1 and 3 fix the
  # divisions' shares, whose posterior is then nearly that of one coin.
  set.seed(4)
  games <- list(1:2, 2:1, 3:4, 4:3, c(1, 3), c(3, 1))
  fit <- dppl_fit(
    games,
    weights = c(rep(1e4, 4), 7, 3), unranked = "unknown", n_clusters = 1, beta = 1
  )
  first <- coef(fit)[coef(fit)$item == 1, ]
  expect_equal(c(first$lower, first$upper), qbeta(c(0.025, 0.975), 9, 5) / 2, tolerance = 0.08)
})
