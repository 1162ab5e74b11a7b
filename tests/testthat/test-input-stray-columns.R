# Random complete rankings of five items, as ranks and as orderings.
random_tables <- function(n_rows) {
  ranks <- t(replicate(n_rows, sample(5, prob = 5:1)))
  items <- c("ada", "ben", "cy", "di", "ed")
  list(
    ranks = stats::setNames(as.data.frame(ranks), items),
    orderings = stats::setNames(
      as.data.frame(t(apply(ranks, 1, function(rank) items[order(rank)]))),
      c("gold", "silver", "bronze", "tin", "wood")
    )
  )
}

test_that("a column that is no part of the list is named, whatever it is called", {
  withr::local_seed(1)
  for (n_rows in c(12, 300)) {
    tables <- random_tables(n_rows)
    strays <- list(
      100 + seq_len(n_rows), sample(18:80, n_rows, TRUE), sample(3, n_rows, TRUE), 1, TRUE,
      sample(c("North", "South"), n_rows, TRUE), as.Date("2024-01-01")
    )
    for (format in names(tables)) {
      for (stray in strays) {
        table <- cbind(tables[[format]], other = stray)[sample(6)]
        expect_refusal(as_orderings(table, format = format), 'Column "other" does not .*`columns`')
      }
    }
  }
})

test_that("strays are found beside each other, and among ties and short lists", {
  withr::local_seed(2)
  ranks <- random_tables(200)$ranks
  table <- cbind(ranks, p = sample(2, 200, TRUE), q = sample(18:80, 200, TRUE), r = 1)
  expect_refusal(as_orderings(table, format = "ranks"), 'Columns "p", "q", and "r" do')
  short <- replace(ranks, ranks > sample(5, 200, TRUE), NA)
  expect_refusal(as_orderings(cbind(short, table["p"]), format = "ranks"), 'Column "p" does')
  tied <- ceiling(ranks / 2)
  expect_refusal(as_orderings(cbind(tied, table["q"]), format = "ranks"), 'Column "q" does')
  expect_refusal(as_orderings(cbind(tied, ward = 2), format = "ranks"), 'Column "ward" does')
  expect_refusal(as_orderings(as.matrix(cbind(ranks, r = 1)), format = "ranks"), 'Column "r" does')
})

test_that("tables that hold only the list are not questioned", {
  withr::local_seed(3)
  for (n_rows in c(1, 2, 30, 500)) {
    tables <- random_tables(n_rows)
    ranks <- tables$ranks
    plain <- list(
      ranks, 10 * ranks, ceiling(ranks / 2), replace(ranks, ranks > 2, 0),
      cbind(ranks, nobody = NA), cbind(ranks, always_last = 6),
      stats::setNames(ranks, c("age", "b", "c", "d", "e"))
    )
    for (table in plain) expect_length(as_orderings(table, format = "ranks"), n_rows)
  }
  expect_length(as_orderings(tables$orderings, format = "orderings"), 500)
  expect_length(as_orderings(tables$orderings[1, ], format = "orderings"), 1)
  unanimous <- data.frame(V1 = "a", V2 = c("b", "c"), V3 = c("c", "b"))
  expect_identical(lists_of(unanimous, format = "orderings"), c("a > b > c", "a > c > b"))
})

test_that("beside names that form a series, any other column is a stray", {
  table <- data.frame(k = c(3, 1), choice_1 = 1:2, choice_2 = c(2, 3))
  expect_refusal(as_orderings(table, format = "orderings"), 'Column "k" does')
  trial <- data.frame(plot_a = c("u", "v"), plot_b = c("v", "u"), best = c("A", "B"), worst = "A")
  expect_refusal(as_orderings(trial, format = "orderings"), 'Columns "best" and "worst" do')
})

test_that("a file without a header does not lose its first list", {
  expect_refusal(lists_in(c("ada,ben", "ben,ada"), format = "orderings"), "no header")
  expect_refusal(lists_in(c("2,1,3", "1,2,3"), format = "ranks"), "no header")
  expect_identical(lists_in(c("1,2", "2,1"), format = "ranks"), "2 > 1")
})

test_that("a running number, or a column on another scale, is found among places and scores", {
  places <- data.frame(ada = c(1, 7, 4, 2), ben = c(5, 2, 9, 1), cy = c(12, 3, 1, 8))
  for (stray in list(1:4, c(34, 51, 22, 40))) {
    for (decreasing in c(FALSE, TRUE)) {
      expect_refusal(
        as_orderings(cbind(places, k = stray), format = "ranks", decreasing = decreasing),
        'Column "k" does'
      )
    }
  }
  points <- data.frame(ada = c(25, 26, 25), ben = c(18, 15, 18), cy = c(15, 18, 12))
  expect_length(as_orderings(points, format = "ranks", decreasing = TRUE), 3)
})
