test_that("ids as text keep every digit", {
  expect_identical(
    id_text(c(1e5, 2^53 - 1, -0, 0.1, NA)),
    c("100000", "9007199254740991", "0", "0.1", NA)
  )
  expect_false(id_text(0.1 + 0.2) == id_text(0.3))
  expect_identical(id_text(factor(c("b", "a"))), c("b", "a"))
})

test_that("a number is one id in every type, and padded text is another", {
  spellings <- list(1e5, 100000L, "100000", factor("100000"))
  for (id in spellings) {
    for (table in spellings) expect_identical(match_ids(id, table), 1L)
  }
  expect_identical(match_ids(factor(1e5), c(5L, 100000L)), 2L)
  expect_identical(match_ids(c("007", "7"), 7), c(NA, 1L))
  expect_identical(match_ids(7, c("007", "7")), 2L)
})

test_that("codes agree with match() on sorted labels, for every type and spread", {
  withr::local_seed(1)
  pools <- list(
    -70:200, c(-1L, 1L) * .Machine$integer.max, sample.int(2e9, 3000), c(1:999, 2e9L), 7L,
    sample.int(1e4, 3000), c(-1, 5, 1e5), c(1, 2^31), runif(3000),
    as.character(sample.int(1e6, 3000)), as.Date("2024-01-01") + 0:9
  )
  for (pool in pools) {
    ids <- sample(pool, 5000, replace = TRUE)
    labels <- sort(unique(ids), method = "radix")
    expect_identical(encode_ids(ids, "Ids", NULL), list(code = match(ids, labels), labels = labels))
  }
})

test_that("text sorts by code point, and one text in two encodings is one id", {
  latin <- iconv("\u00e9", "UTF-8", "latin1")
  x <- as_orderings(list(c("\u00e9", "b", "Z", "a"), latin))
  expect_identical(x$items, c("Z", "a", "b", "\u00e9"))
  expect_identical(as_orderings(list(0, -0))$items, 0)
})

test_that("64-bit ids stay exact", {
  skip_if_not_installed("bit64")
  text <- c("9007199254740993", "9007199254740992", "-5", "0")
  ids <- bit64::as.integer64(text)
  x <- as_orderings(data.frame(user = ids[c(1, 1, 2, 2)], item = ids, time = ids))
  expect_identical(x$users, ids[2:1])
  expect_identical(x$items, ids[c(3, 4, 2, 1)])
  expect_identical(unname(spelled(x)), c("-5 > 0", paste(text[2], ">", text[1])))
  expect_identical(as_orderings(list(ids[1:2], ids[3]))$items, ids[3:1])
  expect_identical(match_ids(text, ids), 1:4)
})

test_that("ids that were rounded or garbled before they arrived are refused", {
  expect_refusal(as_orderings(list(2^53)), "Read them as text")
  garbled <- "caf\xe9"
  Encoding(garbled) <- "UTF-8"
  expect_refusal(as_orderings(list(garbled)), "caf<e9>")
})
