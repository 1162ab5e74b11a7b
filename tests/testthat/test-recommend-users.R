test_that("an item's users are those with the highest scores for it", {
  set.seed(1)
  fit <- hybrid_fit(staple_orders(60))
  for (repeats in c(FALSE, TRUE)) {
    all <- recommend(fit, n = 200, repeats = repeats)
    best <- recommend_users(fit, c(9, 4), n = 5, repeats = repeats)
    expect_named(best, c("item", "user", "rank", "score"))
    expect_equal(best$item, rep(c(9, 4), each = 5))
    for (item in c(9, 4)) {
      scores <- all[all$item == item, ]
      expect_equal(best$user[best$item == item], scores$user[order(-scores$score)[1:5]])
    }
  }
  expect_message(none <- recommend_users(fit, 999), "never saw")
  expect_equal(nrow(none), 0)
  expect_error(recommend_users(fit), "items")
})

test_that("the other models list users too, without re-orders", {
  set.seed(1)
  fit <- quiet_fit(three_groups()$orderings, iter = 5)
  expect_equal(nrow(recommend_users(fit, fit$data$items[1], n = 3)), 3)
  expect_error(recommend_users(fit, 1, repeats = TRUE), "re-orders")
})

test_that("`users` and `exclude` narrow the choice, also among the users of counted rows", {
  set.seed(1)
  fit <- hybrid_fit(list(a = 1:2, b = 2:3, c = c(1, 4)), weights = c(5, 4, 3))
  exclude <- data.frame(user = c("a_1", "a_2", "c_1"), item = 3)
  all <- recommend(fit, candidates = 3, exclude = exclude)
  expected <- all$user[order(-all$score)]
  for (n in c(1, 4)) {
    expect_identical(recommend_users(fit, 3, n, exclude = exclude)$user, expected[seq_len(n)])
  }
  expect_setequal(recommend_users(fit, 3, users = c("a_5", "b_1", "c_2"))$user, c("a_5", "c_2"))
  expect_equal(nrow(recommend_users(fit, 3, users = character())), 0)
  for (id in c("a_6", "a_0", "a_01", "a", "d_1")) {
    expect_error(recommend_users(fit, 3, users = id), "no user")
  }
})
