test_that("c() joins users and catalogues, and keeps ties", {
  x <- c(
    as_orderings(list(a = list(c("9", "100000"))), items = c("9", "100000")),
    NULL,
    as_orderings(list(b = c(1e5, 3)), n_items = 50)
  )
  expect_identical(spelled(x), c(a = "100000 = 9", b = "100000 > 3"))
  expect_identical(x$n_items, 50)
})

test_that("c() undoes a split", {
  x <- dublin_west[1:20]
  expect_identical(c(x[1:5], x[0], x[6:20]), x)
})

test_that("c() changes no id, unless every part counts from 1", {
  a <- as_orderings(list(a = 1), weights = 2)
  expect_identical(c(a, as_orderings(list(b = 1), weights = 3))$weight, 2:3)
  expect_named(c(a, as_orderings(list(b = 1))), c("a_1", "a_2", "b"))
  expect_message(both <- c(dublin_west[1:2], dublin_west[1:2]), "numbered anew")
  expect_identical(both$users, 1:4)
  expect_refusal(c(a, a), 'User "a" is in more than one part')
})

test_that("c() refuses what it cannot join", {
  x <- as_orderings(list(a = 1))
  expect_refusal(c(x, list(b = 1)), "argument 2")
  expect_refusal(c(x, as_orderings(list(b = 1), unranked = "unknown")), "differ in `unranked`")
})
