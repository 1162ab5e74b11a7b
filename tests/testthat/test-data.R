test_that("dublin_west has the published first preferences", {
  top <- summary(dublin_west, n = 9)$top_items
  expect_length(as_orderings(dublin_west), 29988)
  expect_identical(top$first[top$item == "Brian Lenihan (FF)"], 8086)
  expect_identical(top$first[top$item == "Joe Higgins (SP)"], 6442)
})

test_that("retail is as its help page says", {
  x <- quietly(as_orderings(retail))
  expect_identical(c(nrow(retail), length(x), x$n_items), c(386278, 4335, 3659))
})

test_that("topmodel has every pair of every person, and each person's answers", {
  x <- as_orderings(topmodel, format = "pairs", user = "user")
  expect_identical(x$users, topmodel_users$user)
  expect_identical(list_counts(x), rep(15L, 192))
  expect_identical(item_counts(x), rep(5L * 192L, 6))
})
