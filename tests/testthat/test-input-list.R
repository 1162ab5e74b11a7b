test_that("a list becomes rows of positions in the sorted labels", {
  x <- as_orderings(list(ann = c("tea", "jam"), bob = NULL, cy = "tea", di = character()))
  expect_identical(unclass(x), list(
    item = c(2L, 1L, 2L), start = c(0L, 2L, 2L, 3L, 3L), tied = NULL, weight = NULL,
    users = c("ann", "bob", "cy", "di"), items = c("jam", "tea"), n_items = 2,
    unranked = "below", version = 1L
  ))
})
