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

test_that("the counts and ids beside preferences are kept", {
  preferences <- structure(ranks, class = c("preferences", "matrix", "array"))
  beside <- function(...) {
    structure(list(p = preferences, ...), row.names = 1:2, class = "data.frame")
  }
  expect_identical(as_orderings(beside(n = 3:4))$weight, 3:4)
  expect_identical(as_orderings(beside(Freq = 3:4, region = c("a", "a")))$weight, 3:4)
  expect_named(as_orderings(beside(ballot_id = 8:7)), c("8", "7"))
  expect_named(as_orderings(beside(who = c("b", "a"))), c("b", "a"))
  expect_refusal(as_orderings(beside(k = 3:4)), "`weights` or `user`")
  expect_length(as_orderings(beside(k = 3:4), weights = "k"), 7)
  expect_named(as_orderings(beside(k = 3:4), user = "k"), c("3", "4"))
})

test_that("PlackettLuce's PrefLib tables keep their counts, ties and catalogue", {
  table <- data.frame(Freq = c(5, 2), `Rank 1` = 2:1, check.names = FALSE)
  table$`Rank 2` <- list(c(1, 3), NA)
  table <- structure(table, items = c("z", "y", "x", "w"), class = c("preflib", "data.frame"))
  expect_refusal(as_orderings(table), 'unranked = "below".*unranked = "unknown"')
  x <- as_orderings(table, unranked = "below")
  expect_identical(format_rows(x), c("y > z = x", "z"))
  expect_identical(list(x$weight, x$items), list(c(5L, 2L), c("z", "y", "x", "w")))
})

test_that("a group of rankings is a user, and several in one are never merged", {
  grouped <- function(index) {
    rankings <- structure(ranks, class = "rankings")
    structure(seq_len(max(index)), rankings = rankings, index = index, class = "grouped_rankings")
  }
  expect_identical(lists_of(grouped(2:1)), rev(unname(expected)))
  expect_identical(as_orderings(grouped(2:1))$unranked, "unknown")
  x <- as_orderings(grouped(c(2, 2)))
  expect_identical(spelled(x), c(`1` = "(no items)", `2` = paste(expected, collapse = " | ")))

  columns <- list(g = grouped(c(2, 2)), id = c("a", "b"), n = 3:4)
  x <- as_orderings(structure(columns, row.names = 1:2, class = "data.frame"))
  expect_identical(list(x$users, x$weight, x$task), list(c("a", "b"), 3:4, c(1L, 1L, 2L)))
  expect_identical(x$items, c("bun", "jam", "tea"))
})

test_that("PLMIX's catalogue holds the items that nobody ranks", {
  top <- structure(rbind(c(2, 1, 0, 0), c(1, 0, 0, 0)), class = c("top_ordering", "matrix"))
  expect_identical(as_orderings(top)$items, 1:4)
})
