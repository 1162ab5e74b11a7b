set.seed(1)
groups <- three_groups()
fit <- quiet_fit(groups$orderings, iter = 100)

test_that("scores are next-item probabilities", {
  history <- c(2, 1)
  best <- recommend(fit, list(history), n = 100)
  expect_equal(best$rank, 1:10)
  expect_equal(best$item[1:2], c(3, 4))
  expect_equal(sum(best$score), 1)
  longer <- predict(fit, lapply(best$item, function(item) c(history, item)), type = "log_lik")
  ratio <- exp(unname(longer) - predict(fit, list(history), type = "log_lik")[[1]])
  expect_equal(best$score, ratio, tolerance = 0.01)
})

test_that("draws that are kept for a few users belong to the fit that is asked", {
  set.seed(5)
  x <- three_groups()$orderings
  fits <- list(quiet_fit(x, iter = 10), quiet_fit(x, iter = 10))
  fits[[3]] <- regroup(fits[[2]], 2)
  for (fit in fits[c(1, 1, 2, 3, 1)]) {
    expect_equal(recommend(fit, users = 1, n = 2), recommend(fit, n = 2)[1:2, ])
    expect_equal(predict(fit, x[1:2], "prob"), predict(fit, x, "prob")[1:2, ])
  }
})

test_that("the shortcut finds the very items that scoring all would", {
  set.seed(2)
  for (unranked in c("below", "unknown")) {
    sim <- simulate_pl_mixture(200, 2000, n_liked = 30, list_length = 8, epsilon = 0.003)
    # The last list compares every item, so that all may be recommended.
    lists <- c(as.list(sim$orderings), if (unranked == "unknown") list(all = 1:2000))
    large <- quiet_fit(lists, unranked = unranked, items = 1:2000, iter = 10)
    histories <- c(as.list(sim$orderings[1:15]), list(a = integer(), b = list(1:5), c = 1:60))
    everything <- recommend(large, histories, n = 2000)
    expect_equal(c(rowsum(everything$score, everything$user)), rep(1, 18))
    for (n in c(1, 10, 200)) {
      expect_equal(recommend(large, histories, n = n)$score, everything$score[everything$rank <= n])
    }
    for (candidates in list(sample(2000, 12), sample(2000, 900))) {
      chosen <- everything[everything$item %in% candidates, ]
      place <- stats::ave(chosen$rank, chosen$user, FUN = seq_along)
      found <- recommend(large, histories, n = 5, candidates = candidates)
      expect_equal(found$score, chosen$score[place <= 5])
      expect_true(all(found$item %in% candidates))
    }
  }
})

test_that("fitted users get none of their own items, and ids come back as they went in", {
  log <- data.frame(
    user = c("007", "007", "7", "=1+1"), item = c("{x}", "%s", "{x}", "b"), time = 1:4
  )
  best <- recommend(quiet_fit(log, iter = 20), n = 5)
  expect_named(best, c("user", "item", "rank", "score"))
  expect_equal(best$user, c("007", "7", "7", "=1+1", "=1+1"))
  expect_equal(nrow(merge(best, log)), 0)
  expect_equal(recommend(fit, n = 2), recommend(fit, groups$orderings, n = 2))
  expect_type(recommend(fit)$item, "integer")
})

test_that("there are fewer rows when fewer items are left", {
  expect_equal(recommend(fit, list(1:11, 1:12))$score, 1)
  expect_equal(nrow(recommend(fit, list())), 0)
  expect_message(none <- recommend(fit, candidates = 99), "1 candidate")
  expect_equal(nrow(none), 0)
  expect_error(recommend(fit, n = 0), "`n`")
  expect_error(recommend(list()), "dppl_fit")
})
