test_that("a list becomes rows of positions in the sorted labels", {
  x <- as_orderings(list(ann = c("tea", "jam"), bob = NULL, cy = "tea", di = character()))
  expect_identical(unclass(x), list(
    item = c(2L, 1L, 2L), start = c(0L, 2L, 2L, 3L, 3L), tied = NULL, weight = NULL,
    users = c("ann", "bob", "cy", "di"), items = c("jam", "tea"), n_items = 2,
    unranked = "below", version = 2L, stated = character()
  ))
})

test_that("ragged, padded and one-item lists work", {
  x <- as_orderings(list(c(3, 0, 2), c(2, NA, NA), 3L, NA))
  expect_identical(spelled(x), c(`1` = "3 > 0 > 2", `2` = "2", `3` = "3", `4` = "(no items)"))
  expect_identical(x$users, 1:4)
  expect_identical(as_orderings(list("a", NA))$items, "a")
})

test_that("no users, and users who all have no items, are data", {
  expect_length(as_orderings(list()), 0)
  expect_identical(as_orderings(list(NULL, integer()), n_items = 5)$start, c(0L, 0L, 0L))
})

test_that("factors count by label, and mixed types meet as text", {
  x <- as_orderings(list(factor(c("b", "a"), c("z", "b", "a")), factor("a")))
  expect_identical(x$items, c("a", "b"))
  expect_identical(unname(spelled(x)), c("b > a", "a"))
  expect_identical(as_orderings(list(1e5, "100000", 100000L))$items, "100000")
})

test_that("a list of groups states ties", {
  x <- as_orderings(list(list("c", c("b", "a")), c("b", "a"), list(), list(c("c", "a"))))
  expect_identical(unname(spelled(x)), c("c > a = b", "b > a", "(no items)", "a = c"))
})

test_that("a bad list is refused with its place", {
  expect_refusal(as_orderings(list(1:2, c(4, 5, 4))), 'row 2 of `x`\\) ranks item "4" twice')
  expect_refusal(as_orderings(list(list(1, 2:1))), 'item "1" twice')
  expect_refusal(as_orderings(list(1, c(1, NA, 2))), "Row 2 of `x` has an item after its padding")
  expect_refusal(as_orderings(list("a", NULL, c("", "b"))), "Row 3 of `x` has a missing or empty")
  expect_refusal(as_orderings(list(1, TRUE)), "element 2")
  expect_refusal(as_orderings(list(1, diag(2))), "element 2 of `x` are a matrix")
  expect_refusal(as_orderings(list(1, mean)), "element 2")
  expect_refusal(as_orderings(list(1, data.frame(a = 1))), "element 2")
  expect_refusal(as_orderings(list(list(list(1)))), "element 1")
  expect_refusal(as_orderings(list(a = 1, a = 2)), 'number 2 repeats "a"')
  expect_refusal(as_orderings(list(a = 1, 2)), "number 2 is")
})

test_that("too many entries are refused before they are allocated", {
  expect_refusal(as_orderings(list(1:2e9, 1:2)), "2,000,000,002 entries; the limit is")
})

test_that("named numbers need a format", {
  for (ranks in list(c(tea = 2, jam = 3, egg = 1), list(tea = 2, jam = 3, egg = 1))) {
    expect_refusal(as_orderings(list(ranks)), 'format = "ranks".*format = "orderings"')
    lists <- lists_of(list(ranks, NULL), format = "ranks")
    expect_identical(lists, c("egg > tea > jam", "(no items)"))
    expect_identical(lists_of(list(ranks), format = "orderings"), "2 > 3 > 1")
  }
  expect_identical(lists_of(list(c(first = 7, second = 3))), "7 > 3")
  expect_identical(lists_of(list(c(first = "tea", second = "jam"))), "tea > jam")
  expect_refusal(as_orderings(list(c(a = 1), 2:1), format = "ranks"), "Element 2")
})

test_that("a ballot's mark is no item, unless the catalogue has it", {
  expect_refusal(as_orderings(list("a", c("a", "Overvote"))), "Row 2 .*read_ballots")
  expect_refusal(as_orderings(data.frame(user = 1, item = "undervote", time = 1)), "read_ballots")
  expect_identical(lists_of(list("skipped"), items = "skipped"), "skipped")
})

test_that("named ranks that are text are not taken for items", {
  x <- list(c(tea = "2", jam = "3", egg = "1"))
  expect_refusal(as_orderings(x), "two ways")
  expect_identical(lists_of(x, format = "ranks"), "egg > tea > jam")
})

test_that("large 64-bit ids survive unlist()", {
  skip_if_not_installed("bit64")
  ids <- unlist(list(bit64::as.integer64(c("4000000000000000002", "4000000000000000001"))))
  expect_identical(lists_of(list(ids)), "4000000000000000002 > 4000000000000000001")
})
