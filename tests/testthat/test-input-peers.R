ranks <- rbind(c(tea = 2L, jam = 1L, bun = 0L), c(1L, 1L, 2L))
expected <- c(`1` = "jam > tea", `2` = "jam = tea > bun")

test_that("PlackettLuce rankings order only their own items", {
  rankings <- structure(ranks, class = "rankings")
  expect_identical(spelled(as_orderings(rankings)), expected)
  expect_identical(as_orderings(rankings)$unranked, "unknown")
  expect_identical(as_orderings(rankings, unranked = "below")$unranked, "below")

  table <- structure(list(ranking = rankings, freq = 3:4), row.names = 1:2, class = "data.frame")
  expect_identical(as_orderings(table), as_orderings(rankings, weights = 3:4))
})

test_that("prefio preferences read alike as a matrix and as a list", {
  ranks[ranks == 0] <- NA
  old <- structure(ranks, item_names = colnames(ranks), class = c("preferences", "matrix", "array"))
  current <- function(...) {
    classes <- c("preferences", "vctrs_vctr", "list")
    structure(list(...), item_names = colnames(ranks), class = classes)
  }
  expect_identical(spelled(as_orderings(old)), expected)
  pairs <- current(cbind(2:1, 1:2), cbind(1:3, c(1, 1, 2)))
  expect_identical(as_orderings(pairs), as_orderings(old))
  expect_identical(as_orderings(current(matrix(0L, 0, 2), NULL))$start, c(0L, 0L, 0L))
  expect_refusal(as_orderings(current(cbind(1, 1), cbind(4, 1))), "Element 2")
})
