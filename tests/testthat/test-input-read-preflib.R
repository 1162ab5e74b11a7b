preflib_lines <- function(orders, type, names = c("tea", "jam, red", "bun: hot")) {
  c(
    paste("# DATA TYPE:", type),
    paste("# NUMBER ALTERNATIVES:", length(names)),
    paste("# NUMBER VOTERS:", id_text(sum(as.double(sub(":.*", "", orders))))),
    paste("# NUMBER UNIQUE ORDERS:", length(orders)),
    paste0("# ALTERNATIVE NAME ", seq_along(names), ": ", names),
    orders
  )
}
read_lines <- function(lines, ...) read_preflib(local_text_file(lines, ".txt"), ...)

current <- preflib_lines(c("12: 2", "3: 3, {2 , 1}", "1:{1,3},2"), "toi")
legacy <- c("3", "1,tea ", "2,jam, red", "3,bun: hot", "16,16,3", "12,2", "3,3,{2,1}", "1,{1,3},2")

test_that("a file gives weighted rows over the named alternatives", {
  x <- read_lines(current, "unknown")
  expect_identical(x, new_orderings(
    item = c(2L, 3L, 1L, 2L, 1L, 3L, 2L), start = c(0L, 1L, 4L, 7L),
    items = c("tea", "jam, red", "bun: hot"), tied = 1:7 %in% c(4, 6), weight = c(12L, 3L, 1L),
    unranked = "unknown"
  ))
  expect_identical(read_lines(legacy, "unknown"), x)
  pasted <- c(gsub(" ", "\u00a0", current[-(5:7)]), sub("E N", "E\u00a0N", current[5:7]))
  expect_identical(read_lines(pasted, "unknown"), x)
  untidy <- local_text_file(c("\ufeff", current, ""), ".toi.gz", line_end = "\r\n")
  expect_identical(read_preflib(untidy, "unknown"), x)
})

test_that("alternatives may count from 0, lack names, or share one", {
  expect_identical(read_lines(c("2", "0,a", "1,b", "1,1,1", "1,1,0"))[[1]], c("b", "a"))
  expect_identical(read_lines(current[-(5:7)], "below")$items, 1:3)
  expect_message(x <- read_lines(preflib_lines("1: 1,2", "soc", c("a", "a"))), "Renamed 1")
  expect_identical(x$items, c("a", "a #1"))
})

test_that("only incomplete files need `unranked`", {
  expect_length(read_lines(preflib_lines("2: 1,2,3", "soc")), 2)
  expect_length(read_lines(preflib_lines("2: 1,{2,3}", "toc")), 2)
  for (lines in list(current, legacy, preflib_lines("2: 1,2,3", "soi"))) {
    expect_refusal(read_lines(lines), 'unranked = "below".*unranked = "unknown"')
  }
})

test_that("a long order after many short ones is read whole", {
  orders <- c(paste0("1: ", 1:200), paste("1:", toString(5000:1)))
  x <- read_lines(preflib_lines(orders, "soi", paste0("c", 1:5000)), "below")
  expect_identical(x[[201]], paste0("c", 5000:1))
})

test_that("a file that contradicts its header is refused", {
  refuses <- function(lines, pattern) expect_refusal(read_lines(lines, "below"), pattern)
  refuses(current[-10], "holds 15 voters, but its header says 16")
  refuses(legacy[-8], "holds 15 voters, but its header says 16")
  refuses(c(current[1:7], "16: 1"), "1 orders, but its header says 3")
  refuses(current[-6], "2 named alternatives")
  refuses(current[-3], "NUMBER VOTERS")
  refuses(preflib_lines("1: 1,4", "soi"), "Line 8 .* alternative 4")
  refuses(preflib_lines("1: 1,{2,1}", "toi"), "Line 8 .* alternative 1 twice")
  refuses(preflib_lines("1: 1,{2,3}", "soc"), "Line 8 .* has a tie")
  refuses(preflib_lines("1: 1,2", "toc"), "Line 8 .* leaves out")
  refuses(preflib_lines("1: 1,2", "cat"), "not supported")
  for (order in c("1: 1,", "1: {1,2", "1: 1 2", "1: {1,{2}}", "1: -1", "1: 1.5")) {
    refuses(preflib_lines(order, "toi"), "Line 8 .* is not an order")
  }
  refuses("", "is empty")
})

test_that("sizes past the limits are refused before they are allocated", {
  expect_refusal(read_lines(c("# NUMBER ALTERNATIVES: 99999999999", current[3])), "limit is")
  expect_refusal(read_lines(c("99999999999", legacy[-1])), "ends inside its header")
  expect_refusal(read_lines(preflib_lines("3000000000: 1,2,3", "soc")), "users; the limit is")
})

test_that("text cut off anywhere is refused, flagged or right", {
  for (lines in list(current, legacy)) {
    whole <- read_lines(lines, "below")
    text <- paste(lines, collapse = "\n")
    for (n_kept in c(seq(0, nchar(text), by = 7), nchar(text) - 0:20)) {
      file <- local_text_file(substr(text, 1, n_kept), last_end = "")
      result <- tryCatch(quietly(read_preflib(file, "below")), error = identity, warning = identity)
      expect_true(inherits(result, c("rlang_error", "rlang_warning")) || identical(result, whole))
    }
  }
})

test_that("randomly damaged complete orders are refused or right", {
  withr::local_seed(5)
  lines <- preflib_lines(c("12: 2,1,3", "3: 3,{2,1}", "1: {1,2,3}"), "toc")
  whole <- read_lines(lines)
  for (trial in 1:80) {
    at <- sample(c(2:4, 8:10), 1)
    symbols <- strsplit(lines[at], "")[[1]]
    symbols[sample(length(symbols), 1)] <- sample(c("", 0:9, "{", "}", ",", ":", "#", "-", "\n"), 1)
    damaged <- replace(lines, at, paste(symbols, collapse = ""))
    result <- tryCatch(read_lines(damaged), error = identity)
    expect_true(inherits(result, "rlang_error") || identical(result, whole), info = damaged[at])
  }
})
