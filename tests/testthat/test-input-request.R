test_that("`items` gives the catalogue its order, its type and the items that nobody lists", {
  x <- as_orderings(list(list(1e5, c(2, 3))), items = c("3", "9", "100000", "2"))
  expect_identical(x$item, c(3L, 1L, 4L))
  expect_identical(x$tied, c(FALSE, FALSE, TRUE))
  expect_identical(x$n_items, 4)
  expect_refusal(as_orderings(list(a = 1, b = 2:3), items = 1:2), 'User "b" lists item "3"')
  expect_refusal(as_orderings(list(1), items = c(1, 1)), "must be distinct")
  expect_refusal(as_orderings(list(1), items = c(1, NA)), "must not be missing")
})

test_that("`n_items` may be huge, and outlasts new labels", {
  x <- as_orderings(list(1:2), n_items = 1e15)
  expect_identical(as_orderings(x, items = 3:1)$n_items, 1e15)
  for (bad in list(1, 2.5, NA, c(5, 6), "9", 1e16)) {
    expect_refusal(as_orderings(list(1:2), n_items = bad), "`n_items`")
  }
})

test_that("`unranked` changes only when it is given", {
  x <- as_orderings(list(1:2), unranked = "unknown")
  expect_identical(as_orderings(x, n_items = 5)$unranked, "unknown")
  expect_identical(as_orderings(x, unranked = "below")$unranked, "below")
  expect_refusal(as_orderings(x, unranked = "last"), '"below" or "unknown"')
})

test_that("a row of weight w is w numbered users", {
  x <- as_orderings(list(a = 1, b = 2:3), weights = c(b = 1, a = 2))
  expect_identical(x$weight, c(2L, 1L))
  expect_identical(user_rows(x), c(1L, 1L, 2L))
  expect_identical(user_ids(x), c("a_1", "a_2", "b_1"))
  expect_null(as_orderings(list(1, 2), weights = c(1, 1))$weight)
  expect_length(as_orderings(x, weights = c(1, 2, 3)), 6)
})

test_that("rows of weight 0 are left out, with a count", {
  expect_message(x <- as_orderings(list(a = 1, b = 2), weights = 0:1), "1 ordering of weight 0")
  expect_identical(spelled(x), c(b = "2"))
})

test_that("weights that are not counts of these users are refused", {
  for (bad in list(c(1, 0.5), c(1, -1), c(1, NA), 1, c("1", "2"), c(a = 1, z = 2))) {
    expect_refusal(as_orderings(list(a = 1, b = 2), weights = bad), "`weights`")
  }
  expect_refusal(as_orderings(list(1, 2), weights = c(2e9, 1)), "users; the limit is")
})
