two_segments <- rbind(c(16, 8, 4, 2, 1), c(1, 2, 4, 8, 16))

survey <- function(n_users = 120, kappa = 4, theta = 1) {
  cluster <- rep(1:2, n_users * c(2, 1) / 3)
  games <- simulate_pairs(personal_weights(two_segments, cluster, kappa), 14, theta)
  list(x = as_pairs(games, user = "user"), cluster = cluster)
}

test_that("a user's lists share a cluster, and the segments are found", {
  withr::local_seed(1)
  sim <- survey()
  for (personal in list(NULL, FALSE)) {
    fit <- quiet_fit(sim$x, personal = personal, iter = 400)
    expect_length(partition(fit), 120)
    expect_gt(mean(partition(fit) == sim$cluster), 0.9)
    expect_gt(mean(predict(fit) == partition(fit)), 0.97)
    expect_identical("kappa" %in% diagnostics(fit)$variable, is.null(personal))
  }
  expect_output(print(fit), "120 users with 1,680 lists")
  expect_equal(ncol(partition_draws(fit)), 120)
  expect_equal(rowMeans(exp(t(pointwise_log_lik(fit)))), exp(predict(fit, type = "log_lik")))
})

test_that("many distinct segments stay apart", {
  skip_unless_long()
  withr::local_seed(12)
  cluster <- rep(1:40, 40)
  own <- personal_weights(matrix(rlnorm(40 * 30, 0, 1.3), 40), cluster, 8)
  fit <- quiet_fit(as_pairs(simulate_pairs(own, 100), user = "user"), chains = 2, iter = 100)
  expect_equal(glance(fit)$n_clusters, 40)
  expect_gt(sum(apply(table(partition(fit), cluster), 1, max)), 0.97 * 1600)
})

test_that("a finite mixture has no more components than it may", {
  withr::local_seed(2)
  sim <- survey()
  fit <- quiet_fit(sim$x, n_clusters = 2, iter = 100)
  expect_true(all(posterior::as_draws_df(fit)$n_clusters <= 2))
  expect_gt(mean(partition(fit) == sim$cluster), 0.9)
})

test_that("the outcomes of a task have probabilities that sum to 1", {
  withr::local_seed(3)
  outcomes <- as_pairs(data.frame(a = 1, b = 4, winner = c("a", "b", "draw")))
  for (personal in c(TRUE, FALSE)) {
    fit <- quiet_fit(survey(30, theta = 2)$x, personal = personal, iter = 200)
    chances <- unname(exp(predict(fit, outcomes, type = "log_lik")))
    expect_equal(sum(chances), 1, tolerance = if (personal) 0.03 else 1e-9)
    pairs <- pairwise_probs(fit, c(1, 4))
    expect_lt(max(abs(c(pairs$probability, pairs$draw[1]) - chances)), 0.03)
  }
  fit <- quiet_fit(survey(30)$x, personal = FALSE, iter = 20)
  best_worst <- Filter(function(x) x[2] < x[3] && x[3] < x[4], all_lists(5, 5))
  tasks <- lapply(best_worst, function(x) list(x[1], x[2:4], x[5]))
  users <- panel_orderings(lapply(tasks, function(task) list(task, integer())), 5, "unknown")
  expect_equal(sum(exp(predict(fit, users, type = "log_lik"))), 1)
})

test_that("an answer does not depend on threads, or on who else is asked about", {
  sim <- withr::with_seed(4, survey(30))
  fits <- lapply(1:2, function(n) withr::with_seed(1, quiet_fit(sim$x, iter = 20, threads = n)))
  expect_identical(fits[[1]], fits[[2]])
  for (type in c("prob", "log_lik")) {
    all <- predict(fits[[1]], sim$x, type = type, threads = 2)
    one <- predict(fits[[1]], sim$x[7], type = type, threads = 1)
    expect_equal(c(one), c(as.matrix(all)[7, ]), ignore_attr = TRUE)
  }
})

test_that("a panel goes on after it is saved, and takes new users", {
  withr::local_seed(5)
  sim <- survey(60, theta = 1.5)
  fit <- unserialize(serialize(quiet_fit(sim$x[1:50], iter = 30), NULL))
  expect_equal(glance(quiet_update(fit, iter = 10))$iter, 40)
  expect_gt(mean(partition(quiet_update(fit, sim$x[51:60], iter = 200)) == sim$cluster), 0.85)

  plain <- quiet_fit(list(a = 1:3, b = 3:1), unranked = "unknown", n_items = 5, iter = 10)
  expect_error(predict(plain, sim$x), "has draws")
  grown <- quiet_update(plain, sim$x, iter = 10)
  expect_length(partition(grown), 62)
  expect_true("theta" %in% diagnostics(grown)$variable)
})

test_that("a counted user is that many users", {
  withr::local_seed(6)
  x <- as_orderings(survey(6)$x, weights = c(3, 1, 1, 2, 1, 4))
  for (n_clusters in list(NULL, 1)) {
    fit <- quiet_fit(x, n_clusters = n_clusters, personal = FALSE, iter = 10)
    expect_length(partition(fit), 12)
    expect_equal(ncol(partition_draws(fit)), 12)
    expect_equal(nrow(pairwise_probs(fit, 1:2, by = "user")), 24)
    expect_length(simulate(fit)[[1]], 12)
  }
})

test_that("draws count", {
  withr::local_seed(7)
  games <- data.frame(a = "x", b = "y", winner = rep(c("a", "b", "draw"), c(90, 10, 900)))
  fit <- dppl_fit(as_pairs(games))
  pairs <- pairwise_probs(fit)
  expect_lt(max(abs(c(pairs$probability, pairs$draw[1]) - c(0.09, 0.01, 0.9))), 0.005)
  expect_output(print(fit), "Two equal items draw 9")
  expect_lt(abs(mean(simulate(fit)[[1]]$draw) - 0.9), 0.05)
})

test_that("replicates keep each user's tasks", {
  withr::local_seed(8)
  sim <- survey(30)
  fit <- quiet_fit(sim$x, iter = 30)
  shown <- function(x) {
    rows <- as.data.frame(x)[c("user", "task", "item")]
    vctrs::vec_sort(rows)
  }
  expect_equal(shown(simulate(fit)[[1]]), shown(sim$x))
  expect_s3_class(plot(fit, "check", nsim = 3), "ggplot")
})

test_that("several top lists recommend what is in none of them", {
  withr::local_seed(9)
  x <- panel_orderings(list(list(1, 1:2), list(2, 2:3), list(1:3, 4:5), list(1, 3)), 5, "below")
  fit <- quiet_fit(x, iter = 50)
  best <- recommend(fit)
  expect_equal(
    lapply(split(best$item, best$user), sort), list(`1` = 3:5, `2` = c(1, 4, 5), `4` = c(2, 4, 5))
  )
  expect_equal(c(tapply(best$score, best$user, sum)), rep(1, 3), ignore_attr = TRUE)
  expect_equal(row_sizes(simulate(fit)[[1]]), row_sizes(x))
})

test_that("what is not covered is refused", {
  x <- withr::with_seed(10, survey(6)$x)
  expect_error(dppl_fit(x, sampler = "paper"), "several lists per user")
  expect_error(dppl_fit(list(1:2), personal = TRUE, n_items = 9), "needs a label")
  expect_error(dppl_fit(as.list(1:20000), personal = TRUE), "limit is 100,000,000 entries")
  expect_error(dppl_fit(x, personal = "yes"), "TRUE or FALSE")
  fit <- quiet_fit(x, iter = 5)
  expect_error(pointwise_log_lik(fit), "no closed form")
  fit$chains[[1]]$state$factors <- 1
  expect_error(update(fit, iter = 1), "damaged")
})

test_that("any small panel gives finite answers", {
  withr::local_seed(11)
  for (case in 1:12) {
    n_items <- sample(2:5, 1)
    random_list <- function() {
      items <- sample.int(n_items, sample(0:n_items, 1))
      unname(split(items, sort(sample.int(3, length(items), TRUE))))
    }
    users <- replicate(sample(1:4, 1), replicate(sample(1:3, 1), random_list(), FALSE), FALSE)
    x <- panel_orderings(c(users, list(list(1:2, 2:1))), n_items, sample(c("below", "unknown"), 1))
    fit <- suppressMessages(dppl_fit(x, personal = case %% 2 == 0, chains = 2, iter = 5))
    expect_equal(rowSums(predict(fit, type = "prob")), rep(1, length(x)), ignore_attr = TRUE)
    expect_true(all(is.finite(c(predict(fit, type = "log_lik"), recommend(fit)$score))))
    expect_true(all(is.finite(pairwise_probs(fit, 1:2, by = "user")$upper)))
  }
})
