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

test_that("space around a name and the storage of its accents make no other id", {
  lists <- list("Zo\u00eb", " Zoe\u0308\t", "Zo\u00eb\u00a0")
  expect_message(x <- as_orderings(lists), "joined the spellings of 1")
  expect_identical(x$items, "Zo\u00eb")
  expect_identical(match_ids("a\u00a0b", "a b"), 1L)
  expect_identical(match_ids("Zoe\u0308", c("a", "Zo\u00eb ")), 2L)
  expect_refusal(as_orderings(list(a = 1, `a ` = 2)), "must be distinct")
})

test_that("text is one id in the C locale too", {
  file <- local_text_file(c("user,item,time", "u,Zo\u00eb,1", "v,Zoe\u0308,1"))
  withr::local_locale(LC_CTYPE = "C", LC_COLLATE = "C")
  unmarked <- rawToChar(charToRaw("Zo\u00eb"))
  expect_identical(quietly(as_orderings(list(unmarked, "Zo\u00eb")))$items, "Zo\u00eb")
  expect_identical(read_orderings(file, items = unmarked)$item, c(1L, 1L))
})

test_that("ids that differ in case stay distinct, with a message", {
  expect_message(x <- as_orderings(list("Ada", "ADA", "ben")), 'differ only in case.*"ADA"')
  expect_length(x$items, 3)
  expect_silent(as_orderings(list("Ada", "ben")))
})

test_that("64-bit items are ids, not bits, in a table and after unlist()", {
  skip_if_not_installed("bit64")
  ids <- bit64::as.integer64(c("9007199254740993", "12", "7"))
  x <- as_orderings(data.frame(a = ids[1:2], b = ids[c(3, NA)]), format = "orderings")
  expect_identical(unname(spelled(x)), c("9007199254740993 > 7", "12"))
  expect_identical(unlist(x, use.names = FALSE), ids[c(1, 3, 2)])
  expect_identical(as_orderings(list(unlist(list(ids[1], ids[2]))))$items, ids[2:1])
  dim(ids) <- c(1, 3)
  expect_identical(lists_of(ids, format = "orderings"), "9007199254740993 > 12 > 7")
})

test_that("a few ids are found in a long table as match() finds them", {
  withr::local_seed(1)
  numbers <- c(sample(2000L, 3000, TRUE), 0L, NA)
  for (table in list(numbers, numbers / 4, as.character(numbers))) {
    ids <- c(table[c(sample(3000, 9), 3001)], -5)
    expect_identical(match_ids(ids, table), match(ids, table))
  }
  expect_identical(match_ids(-0, numbers), 3001L)
  latin <- iconv("Zo\u00eb", "UTF-8", "latin1")
  expect_identical(match_ids(c(latin, "x"), c(numbers, "Zo\u00eb", " x")), 3003:3004)
})
