# Lists of `size` among items of these worths: random subsets in a trial, and else top lists.
draw_lists <- function(n_users, worth, size, is_trial) {
  replicate(n_users, simplify = FALSE, {
    shown <- if (is_trial) sample(length(worth), size) else seq_along(worth)
    shown[sample(length(shown), size, prob = worth[shown])]
  })
}
short_fit <- function(...) dppl_fit(..., n_clusters = 1, chains = 1, iter = 5, warmup = 5)

test_that("a trial or a league needs `unranked`, and the fit says which it used", {
  withr::local_seed(1)
  for (size in 2:3) {
    trial <- draw_lists(300, 1.4^(1:8), size, TRUE)
    expect_refusal(short_fit(trial), 'unranked = "below".*unranked = "unknown"')
    expect_refusal(short_fit(as_orderings(trial)[1:250]), "look like a trial")
  }
  expect_output(print(short_fit(trial, unranked = "unknown")), "unranked items are unknown")
  expect_output(print(short_fit(trial, unranked = "below")), "unranked items are below")
  expect_s3_class(short_fit(as_orderings(trial, n_items = 8)), "dppl_fit")
})

test_that("top lists, complete rankings and groups with their own items are not questioned", {
  withr::local_seed(2)
  is_questioned <- function(lists) looks_like_trial(as_orderings(lists))
  for (size in c(1, 2, 4, 7, 8)) {
    for (ratio in c(1, 1.1, 2)) {
      expect_false(is_questioned(draw_lists(400, ratio^(1:8), size, FALSE)))
    }
  }
  expect_false(is_questioned(rep(list(1:3, 4:6), 50)))
  uneven <- c(draw_lists(200, 2^(1:8), 3, TRUE), draw_lists(200, 2^(1:8), 5, TRUE))
  expect_false(is_questioned(uneven))
  expect_false(is_questioned(lapply(draw_lists(200, 2^(1:8), 3, TRUE), list)))
})

test_that("counts weigh in as the users that they stand for", {
  games <- list(1:2, 2:3, c(1, 3), 2:1, 3:2, c(3, 1))
  expect_false(looks_like_trial(as_orderings(games)))
  expect_true(looks_like_trial(as_orderings(games, weights = rep(c(40, 10), each = 3))))
})

test_that("new data takes the fit's reading unless it states its own", {
  withr::local_seed(3)
  fit <- short_fit(draw_lists(100, 1.4^(1:8), 3, TRUE), unranked = "unknown")
  log_lik <- function(...) predict(fit, ..., type = "log_lik")
  pair <- list(1:2)
  expect_identical(log_lik(as_orderings(pair)), log_lik(pair))
  expect_identical(log_lik(as_orderings(pair, n_items = 8)), log_lik(pair))
  expect_lt(log_lik(as_orderings(pair, unranked = "below")), log_lik(pair))
})

test_that("orderings of format 1 count as stated", {
  withr::local_seed(4)
  old <- as_orderings(draw_lists(300, 1.4^(1:8), 3, TRUE))
  stated <- as_orderings(old, unranked = "below")
  old$stated <- NULL
  old$version <- 1L
  expect_identical(as_orderings(old), stated)
  expect_identical(c(old[1:9], old[-(1:9)]), stated)
  expect_s3_class(short_fit(old), "dppl_fit")
})
