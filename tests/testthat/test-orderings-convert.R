test_that("a data frame has a row per entry, with shared ranks and typed ids", {
  x <- as_orderings(list(list(9, c(5, 7), 1), NULL, 5))
  expect_identical(
    as.data.frame(x),
    data.frame(user = c(1L, 1L, 1L, 1L, 3L), item = c(9, 5, 7, 1, 5), rank = c(1L, 2L, 2L, 4L, 1L))
  )
  expect_identical(dim(as.data.frame(x[0])), c(0L, 3L))
})

test_that("weights are written out", {
  x <- as_orderings(list(a = 1:2), weights = 2)
  expect_identical(as.data.frame(x)$user, c("a_1", "a_1", "a_2", "a_2"))
  expect_identical(as.list(x), list(a_1 = 1:2, a_2 = 1:2))
  expect_refusal(as.data.frame(as_orderings(list(1:2), weights = 2e9)), "entries; the limit is")
})

test_that("random orderings survive a round trip through each form", {
  withr::local_seed(3)
  for (trial in 1:30) {
    x <- without_events(as_orderings(random_log(sample(40, 1))))
    long <- as.data.frame(x)
    ranks <- tapply(long$rank, list(factor(long$user, x$users), long$item), identity)
    expect_identical(as_orderings(long, time = "rank"), x)
    expect_identical(as_orderings(as.list(x)), x)
    expect_identical(as_orderings(ranks, format = "ranks"), x)
  }
})
