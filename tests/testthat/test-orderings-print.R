test_that("print() shows ids, counts and ties, and how many users it leaves out", {
  x <- as_orderings(list(a = list(1e5, 1:2), b = NULL, c = 1), n_items = 1e6, weights = c(2, 1, 30))
  expect_identical(capture.output(print(x, n = 2)), c(
    "<orderings> 33 users, 1,000,000 items; unranked items are below",
    "a (x2): 100000 > 1 = 2",
    "b (x1): (no items)",
    "# and 30 more users"
  ))
  expect_identical(capture.output(x[33])[2], "c_30: 1")
  expect_length(capture.output(x[0]), 1)
  expect_length(capture.output(print(x, n = Inf)), 4)
})

test_that("a long row is cut to the console", {
  expect_identical(nchar(capture.output(as_orderings(list(1:1e4)))[2]), getOption("width"))
})

test_that("str() takes one line, also inside a list", {
  expect_match(capture.output(str(list(data = dublin_west)))[2], "data: <orderings> 29,988 users")
})
