test_that("items are renamed in order, or by their old labels", {
  x <- as_orderings(list(ann = c(2, 1), bob = list(3, 1:2)))
  expect_identical(levels(x), c(1, 2, 3))
  levels(x) <- c("3" = "egg", "1" = "tea")
  expect_identical(spelled(x), c(ann = "2 > tea", bob = "egg > tea = 2"))
  levels(x) <- toupper(levels(x))
  expect_identical(spelled(x), c(ann = "2 > TEA", bob = "EGG > TEA = 2"))
})

test_that("labels that are too few, repeated, unknown or in doubt are refused", {
  x <- as_orderings(list(as.character(1:10)))
  expect_refusal(levels(x) <- "a", "one label for each of the 10 items")
  expect_refusal(levels(x) <- c("1" = "2"), "must be distinct")
  expect_refusal(levels(x) <- c("11" = "a"), 'no item "11"')
  expect_refusal(levels(x) <- letters[1:10], "order of the codes")
  levels(x) <- stats::setNames(letters[1:10], 1:10)
  expect_identical(x[[1]], letters[1:10])
})
