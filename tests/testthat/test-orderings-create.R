test_that("orderings pass through unchanged", {
  x <- as_orderings(list(1:2, 2L), n_items = 9, unranked = "unknown", weights = 2:3)
  expect_identical(as_orderings(x), x)
  x$version <- 99L
  expect_refusal(as_orderings(x), "later version")
})

test_that("a misspelt, partial, misplaced or unnamed argument is an error", {
  log <- data.frame(user = 1, item = 1, time = 1)
  expect_refusal(as_orderings(list(1), n_item = 5), "no argument `n_item`")
  expect_refusal(as_orderings(log, use = "user"), "no argument `use`")
  expect_refusal(as_orderings(dublin_west, format = "ranks"), "no argument `format`")
  expect_refusal(as_orderings(log, "user"), "must be named")
})

test_that("other forms of data are refused with the way out", {
  for (x in list(1:3, "log.csv", NULL, mean, summary(dublin_west))) {
    expect_refusal(as_orderings(x), "read_orderings")
  }
})

test_that("ids that look like code stay text in messages", {
  for (id in c("{x}", "%s", "=1+1", "{stop()}", "}{")) {
    expect_error(as_orderings(stats::setNames(list(c(id, id)), id)), id, fixed = TRUE)
    expect_error(as_orderings(list(id), items = "a"), id, fixed = TRUE)
    expect_error(as_orderings(data.frame(user = 1, item = 1, time = id)), id, fixed = TRUE)
    expect_error(as_orderings(data.frame(a = 1), user = id), id, fixed = TRUE)
    expect_output(print(as_orderings(list(id))), id, fixed = TRUE)
    expect_output(print(summary(as_orderings(list(id)))), id, fixed = TRUE)
  }
})
