test_that("a matrix needs its format, since a permutation reads both ways", {
  m <- rbind(c(2, 3, 1))
  expect_refusal(as_orderings(m), "needs `format`")
  expect_refusal(as_orderings(m, format = "rank"), '"orderings" or "ranks"')
  expect_identical(spelled(as_orderings(m, format = "orderings")), c(`1` = "2 > 3 > 1"))
  expect_identical(spelled(as_orderings(m, format = "ranks")), c(`1` = "3 > 1 > 2"))
  class(m) <- c("top_ordering", "matrix")
  expect_identical(spelled(as_orderings(m)), c(`1` = "2 > 3 > 1"))
})

test_that("0 and NA pad a matrix of orderings, at the end only", {
  m <- rbind(a = c(5L, 2L, 0L), b = c(2L, NA, 0L), c = 0L)
  lists <- list(a = c(5L, 2L), b = 2L, c = NULL)
  expect_identical(as_orderings(m, format = "orderings"), as_orderings(lists))
  expect_identical(as_orderings(rbind(c("x", "", NA)), format = "orderings")$items, "x")
  expect_refusal(as_orderings(rbind(1:3, 0:2), format = "orderings"), "Row 2.*If 0 is an item")
  expect_refusal(as_orderings(rbind(c(1, 1)), format = "orderings"), "twice")
})

test_that("a matrix of ranks states ties, and all its columns are in the catalogue", {
  m <- rbind(c(d = 1, c = 2, b = 2, a = 4, e = 0), c(30, 10, NA, 20, NA))
  x <- as_orderings(m, format = "ranks")
  expect_identical(unname(spelled(x)), c("d > b = c > a", "c > a > d"))
  expect_identical(x$items, letters[1:5])
  labelled <- as_orderings(rbind(2:1), format = "ranks", items = c("z", "y"))
  expect_identical(labelled[[1]], c("y", "z"))
  expect_refusal(as_orderings(rbind(1:2, c(1, -1)), format = "ranks"), "Row 2 .* -1 in column 2")
  expect_refusal(as_orderings(rbind("a"), format = "ranks"), "must be numbers")
  expect_refusal(as_orderings(cbind(a = 1, a = 2), format = "ranks"), "must be distinct")
})

test_that("every sparse storage class gives the same ties", {
  skip_if_not_installed("Matrix")
  m <- Matrix::sparseMatrix(
    i = c(1, 1, 2, 3), j = c(3, 1, 2, 1), x = c(2, 5, 0, 1), dims = c(3, 4),
    dimnames = list(c("u", "v", "w"), c("d", "c", "b", "a"))
  )
  x <- as_orderings(m)
  expect_identical(spelled(x), c(u = "b = d", v = "(no items)", w = "d"))
  expect_identical(x$items, letters[1:4])
  for (class in c("TsparseMatrix", "RsparseMatrix", "lMatrix")) {
    expect_identical(as_orderings(methods::as(m, class)), x)
  }
  expect_identical(as_orderings(methods::as(Matrix::drop0(m), "nMatrix")), x)
  m[3, 2] <- NA
  expect_refusal(as_orderings(m), "Row 3 of `x` has a missing value")
})

test_that("cells that a sparse class stores implicitly count", {
  skip_if_not_installed("Matrix")
  lists <- function(m) unname(spelled(as_orderings(m)))
  expect_identical(lists(Matrix::Diagonal(2)), c("1", "2"))
  expect_identical(lists(methods::as(2:1, "pMatrix")), c("2", "1"))
  expect_identical(lists(Matrix::sparseMatrix(1, 2, dims = c(2, 2), symmetric = TRUE)), c("2", "1"))
  expect_identical(lists(Matrix::spMatrix(1, 2, c(1, 1, 1, 1), c(1, 1, 2, 2), c(1, 1, 1, -1))), "1")
  expect_refusal(lists(Matrix::spMatrix(1, 2e9)), "items; the limit is")
})

test_that("a dense Matrix is a matrix", {
  skip_if_not_installed("Matrix")
  m <- Matrix::Matrix(rbind(c(2, 3, 1)))
  expect_identical(as_orderings(m, format = "ranks")[[1]], c(3L, 1L, 2L))
})

test_that("a table with a row per user is read as a matrix, with its own ids", {
  table <- data.frame(ballot = c(70L, 80L), tea = c(2, NA), jam = 1, none = NA)
  x <- as_orderings(table, format = "ranks", user = "ballot", weights = c("80" = 1, "70" = 1))
  expected <- data.frame(user = c(70L, 70L, 80L), item = c("jam", "tea", "jam"), rank = c(1, 2, 1))
  expect_equal(as.data.frame(x), expected)
  expect_equal(x$n_items, 3)
  expect_identical(
    as_orderings(table[-1], format = "ranks"), as_orderings(as.matrix(table[-1]), format = "ranks")
  )
  expect_error(as_orderings(table, format = "ranks"), "\"ballot\" does not hold ranks")
  choices <- data.frame(first = c(7, 10), second = factor(c("b", NA)))
  expect_equal(as.data.frame(as_orderings(choices, format = "orderings"))$item, c("7", "b", "10"))
})

test_that("a negative cell in a sparse matrix is refused", {
  skip_if_not_installed("Matrix")
  dislikes <- Matrix::sparseMatrix(c(1, 2), c(1, 2), x = c(1, -1))
  expect_refusal(as_orderings(dislikes), "Row 2 of `x` has a negative value")
})

test_that("ranks that may count from 0 are refused, and other zeros are padding", {
  ranks <- rbind(0:2, c(1, 0, 2))
  for (x in list(ranks, as.data.frame(ranks))) {
    expect_refusal(as_orderings(x, format = "ranks"), "write `NA`.*add 1")
  }
  expect_identical(lists_of(ranks + 1, format = "ranks"), c("1 > 2 > 3", "2 > 1 > 3"))
  expect_identical(lists_of(rbind(0:2, c(1, 0, 0)), format = "ranks"), c("2 > 3", "1"))
  expect_identical(lists_of(rbind(0:2, c(1, 0, 3)), format = "ranks"), c("2 > 3", "1 > 3"))
})
