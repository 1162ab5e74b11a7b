read_lines <- function(lines, ...) spelled(read_orderings(local_text_file(lines), ...))

test_that("ids come back as typed", {
  ids <- c(
    "007", "7", "9007199254740992", "9007199254740993", "1e5", "TRUE", "Zo\u00eb", "\u6771\u4eac",
    "123e4567-e89b-12d3-a456-426614174000"
  )
  x <- read_orderings(local_text_file(c("user,item,time", paste(ids, ids, 1, sep = ","))))
  expect_identical(x$users, sort(ids, method = "radix"))
  expect_identical(x$items[x$item], x$users)
})

test_that("a bare NA or an empty cell is missing, and a quoted NA is an id", {
  expect_identical(read_lines(c("user,item,time", '"NA","NA",1')), c(`NA` = "NA"))
  lines <- c("Title", "user,item,time", 'u,"two', 'lines",1', "", "NA,a,2", "u,,3", "u,b,")
  expect_refusal(read_lines(lines), "lines 6, 7, 8.*drop_missing = TRUE.*na = character\\(\\)")
  expect_message(x <- read_lines(lines, drop_missing = TRUE, na = character()), "Left out 2 rows")
  expect_identical(x, c(`NA` = "a", u = "two\\nlines"))
})

test_that("times in a file give time order", {
  spellings <- list(
    c("10", "2"),
    c("1735689600", "1704067200"),
    c("1704067200001", "1704067200000"),
    c("9007199254740993", "9007199254740992"),
    c("2025-01-01", "2024-12-31"),
    c("2024-01-01T09:00:00-05:00", "2024-01-01T12:00:00Z"),
    c("01/01/2025", "31/12/2024"),
    c("01/01/2025", "12/31/2024"),
    c("01.01.2025", "31.12.2024"),
    c("01-13-25", "12-31-24")
  )
  for (time in spellings) {
    lines <- c("user,item,time", paste0(c("u,a,", "u,b,"), time))
    expect_identical(read_lines(lines), c(u = "b > a"))
  }
})

test_that("dates that read in two orders need a format", {
  for (time in list(c("01/02/2024", "02/01/2024"), c("01-02-24", "02-01-24"))) {
    lines <- c("user,item,time", paste0(c("u,a,", "u,b,"), time))
    expect_refusal(read_lines(lines), "line 2.*time_format")
    expect_identical(read_lines(lines, time_format = "dmy"), c(u = "b > a"))
  }
})

test_that("a point that may separate thousands needs a format", {
  lines <- c("user;item;time", "u;a;1.500", "u;b;999")
  expect_refusal(read_lines(lines), "line 2.*decimal mark")
  expect_identical(read_lines(lines, time_format = "comma"), c(u = "b > a"))
  expect_identical(read_lines(c(lines, "u;c;2.5")), c(u = "a > c > b"))
})

test_that("a file cut off inside its last timestamp is refused", {
  unended <- function(time) {
    lines <- c("user,item,time", paste0(c("u,a,", "u,b,"), time))
    read_orderings(local_text_file(lines, last_end = ""))
  }
  for (time in c("1704067200", "2024-01-31 09:15:00", "31/12/2024")) {
    expect_identical(spelled(unended(time)), c(u = "a = b"))
    for (n_kept in c(1, 8, nchar(time) - 1)) {
      expect_refusal(unended(c(time, substr(time, 1, n_kept))), "cut off .* line 3")
    }
  }
  expect_identical(spelled(unended(c("12/31/2024", "1/2/2025"))), c(u = "a > b"))
})

test_that("the arguments of as_orderings() apply, and others are refused", {
  file <- local_text_file(c("n,sku,id", "3,b,u", "3,a,u"))
  x <- read_orderings(
    file,
    user = "id", item = "sku", time = NULL, weights = "n", items = c("b", "a"), n_items = 9,
    unranked = "unknown"
  )
  expect_identical(x, as_orderings(
    list(u = list(c("a", "b"))),
    weights = 3, items = c("b", "a"), n_items = 9, unranked = "unknown"
  ))
  expect_refusal(read_orderings(file, usr = "id"), "usr")
  expect_refusal(read_orderings(file, na = NA), "`na`")
})

test_that("random logs read from a file as they do from a data frame", {
  withr::local_seed(4)
  file <- withr::local_tempfile()
  for (trial in 1:20) {
    log <- random_log()
    data.table::fwrite(log[sample(nrow(log)), sample(3)], file, sep = sample(c(",", ";", "\t"), 1))
    expect_identical(quietly(read_orderings(file)), quietly(as_orderings(log)))
  }
})
