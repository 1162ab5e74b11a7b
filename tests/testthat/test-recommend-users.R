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
