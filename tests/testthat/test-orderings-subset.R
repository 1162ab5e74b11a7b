x <- as_orderings(list(a = 1:3, b = list(3L, 1:2), c = NULL), n_items = 10, unranked = "unknown")

test_that("users are selected by position, flag or id, and keep the catalogue", {
  for (i in list(2:3, -1, c(FALSE, TRUE, TRUE), c("b", "c"))) {
    expect_identical(spelled(x[i]), spelled(x)[2:3])
  }
  expect_identical(x[], x)
  expect_identical(x[1:3], x)
  expect_null(x[1]$tied)
  expect_identical(x[0]$n_items, 10)
  expect_named(x[c(1, 1)], c("a", "a.1"))
})

test_that("a bad index is refused", {
  expect_refusal(x[4], "last of 3 users")
  expect_refusal(x[NA], "missing")
  expect_refusal(x["z"], 'no user "z"')
  expect_refusal(x[c(TRUE, FALSE)], "one flag for each")
  expect_refusal(x[1, 2], "one index")
  expect_refusal(x[[1:2]], "one user")
  expect_refusal(x[1] <- x[2], "in place")
  expect_refusal(x[[1]] <- 1, "in place")
})

test_that("weighted users are counted and selected one by one", {
  weighted <- as_orderings(x, weights = c(2, 3, 1))
  expect_length(weighted, 6)
  expect_identical(spelled(weighted[c(6, 2, 3)]), spelled(weighted)[c("c_1", "a_2", "b_1")])
  expect_identical(lengths(weighted, use.names = FALSE), c(3L, 3L, 3L, 3L, 3L, 0L))
  expect_named(as_orderings(x, weights = c(1e9, 5, 1))[1e9 + 2], "b_2")
})

test_that("list functions see users, not fields", {
  expect_identical(x[["a"]], 1:3)
  expect_identical(x[[2]], list(3L, 1:2))
  expect_identical(head(x, 2), x[1:2])
  expect_identical(tail(x, 1), x[3])
  expect_identical(rev(x), x[3:1])
  expect_identical(split(x, c(1, 2, 1))[[1]], x[-2])
  expect_identical(unlist(x, use.names = FALSE), c(1:3, 3L, 1:2))
  expect_length(rep(x, 2), 6)
  expect_identical(unique(rep(x, each = 2)), x)
  expect_true(all.equal(x, x))
  expect_false(isTRUE(all.equal(x, as_orderings(x, n_items = 11))))
  expect_identical(stats::setNames(x, 7:9)$users, 7:9)
  expect_identical(unname(x)$users, 1:3)
  expect_refusal(stats::setNames(x, "a"), "one id for each")
})

test_that("duplicates have the same items, order and ties, and weights count", {
  lists <- list(1:3, list(1, 2:3), c(1, 3, 2), list(1, 3:2), NULL, 1:3, NULL)
  weighted <- as_orderings(lists, weights = c(2, 1, 1, 1, 1, 1, 1))
  expect_identical(which(duplicated(weighted)), c(2L, 5L, 7L, 8L))
  expect_identical(which(duplicated(weighted, fromLast = TRUE)), c(1L, 2L, 3L, 6L))
})
