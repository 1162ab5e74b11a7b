test_that("summary() counts a weighted row as its users", {
  s <- summary(as_orderings(list(list("b", c("a", "c")), "a", NULL), n_items = 9, weights = 2:4))
  expect_equal(
    s[c("n_users", "n_items", "n_listed", "n_entries", "n_tied", "n_empty")],
    list(n_users = 9, n_items = 9, n_listed = 3, n_entries = 9, n_tied = 4, n_empty = 4)
  )
  expect_equal(s$list_length, c(min = 0, mean = 1, max = 3))
  top <- data.frame(item = c("a", "b", "c"), users = c(5, 2, 2), first = c(3, 2, 0))
  expect_equal(s$top_items, top)
  expect_output(print(s), "Entries: 9, of which 4 in ties")
})

test_that("data without entries has a summary", {
  expect_output(print(summary(as_orderings(list()))), "0 to 0, mean 0")
  expect_output(print(summary(as_orderings(list(NULL)))), "no items: 1")
})
