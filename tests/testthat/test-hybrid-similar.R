set.seed(1)
# Whoever has "tea 3" has "pot 3", and everybody has a bag.
fit <- hybrid_fit(lapply(1:300, function(user) {
  list(c(paste(c("tea", "pot"), rep(sample(12, 2), each = 2)), "bag"))
}))

test_that("an item is similar to its partner, not to the bestseller", {
  similar <- similar_items(fit, c("tea 3", "pot 7"), n = 2)
  expect_named(similar, c("item", "other", "rank", "score"))
  expect_equal(similar$other[similar$rank == 1], c("pot 3", "tea 7"))
  all <- similar_items(fit, n = 100)
  back <- match(paste(all$item, all$other), paste(all$other, all$item))
  expect_equal(all$score, all$score[back], tolerance = 1e-5)
  expect_true(all(all$item != all$other & all$score > 0 & all$score <= 1))
})

test_that("unknown items get a message, and bad arguments an error", {
  expect_message(none <- similar_items(fit, "coffee"), "never saw")
  expect_equal(nrow(none), 0)
  expect_error(similar_items(fit, n = 0), "`n`")
  expect_error(similar_items(list()), "hybrid_fit")
})
