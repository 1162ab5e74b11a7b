clean <- c("user,item,time", "u,b,1", "u,a,2", "v,a,1")
expected <- c(u = "b > a", v = "a")

test_that("the usual untidiness reads as the clean file", {
  untidy <- list(
    chartr(",", ";", clean), chartr(",", "\t", clean), chartr(",", "|", clean),
    c("\ufeffuser,item,time", clean[-1]),
    c("Sales, by user", 'The "raw export', "", "a,b,c,d,e", clean),
    c(clean[1], "", clean[2], ",,", "  ", clean[3:4], ",", "", ""),
    c("User, item ,TIME", "u , b, 1", clean[3:4]),
    paste0(c("note", '"x, ""y"""', '12" record', ""), ",", clean, ","),
    gsub("(\\w+)", '"\\1"', clean)
  )
  for (lines in untidy) {
    for (line_end in c("\n", "\r\n", "\r")) {
      file <- local_text_file(lines, line_end = line_end)
      expect_identical(spelled(read_orderings(file)), expected, info = lines[1])
    }
  }
  expect_identical(spelled(read_orderings(local_text_file(clean, last_end = ""))), expected)
})

test_that("a damaged row is refused with its line, wherever it is", {
  rows <- sprintf("u,%d,1", 1:300)
  for (at in c(1, 2, 150, 300)) {
    damage <- function(row) read_orderings(local_text_file(c(clean[1], replace(rows, at, row))))
    expect_refusal(damage("u,x"), paste("Line", at + 1, ".* has 2 fields"))
    expect_refusal(damage("u,x,1,2"), paste("Line", at + 1, ".* has 4 fields"))
    expect_refusal(damage('u,x,"1'), paste("Line", at + 1, ".* never closes"))
    expect_refusal(damage('u,"x"y,1'), paste("Line", at + 1, ".* after a closing quote"))
  }
})

test_that("quotes can be ordinary text", {
  file <- local_text_file(c(clean[1], 'u,"Best" mug,1'))
  expect_identical(read_orderings(file, quote = FALSE)$items, '"Best" mug')
})

test_that("a header alone has no users, and a file without one is refused", {
  expect_length(read_orderings(local_text_file(clean[1])), 0)
  expect_refusal(read_orderings(local_text_file(c("id,sku", "1,2"))), '"id" and "sku"')
  expect_refusal(read_orderings(local_text_file("", last_end = "")), "is empty")
  expect_refusal(read_orderings(local_text_file(c("user,item", "u,a"))), "time = NULL")
})

test_that("damage far into a file is refused with its line", {
  rows <- c(clean[1], 'u,"two', 'lines",1', "", sprintf("u,%d,1", 1:5000))
  for (row in c("u,x", "u,x,1,2", 'u,x,"1', 'u,"x,1', 'u,"x"y,1', 'u,"x\\"y",1')) {
    expect_refusal(lists_in(replace(rows, 3210, row)), "Line 3210 of")
  }
  expect_length(read_orderings(local_text_file(replace(rows, 3210, "  ")))$item, 5000)
})

test_that("odd quoting reads as RFC 4180 says, and never shifts a column", {
  header <- "user,note,item,time"
  expect_identical(lists_in(c(header, 'u,"say \\"",x",tea,1', "v,,jam,1")), c("tea", "jam"))
  expect_identical(lists_in(c(header, 'u,"C:\\",tea,1', 'v,"D:\\",jam,1')), c("tea", "jam"))
  file <- local_text_file(c(clean[1], 'u,"say \\"",x",1'))
  expect_identical(read_orderings(file)$items, 'say \\",x')
  expect_refusal(lists_in(c(header, 'u,\t"a,b",tea,1', "v,,jam,1")), "Line 2 of")
  wrapped <- c('user,"a long', 'note",item,time', "u,x,tea,1")
  expect_identical(lists_in(wrapped), "tea")
  expect_refusal(lists_in(c(wrapped, "v,x,,1")), "missing item in line 4")
})

test_that("a mark for missing values counts inside quotes too", {
  quoted <- c('"user","item","time"', '"u","NULL","1"', '"u","a","NULL"', '"u","b","2"')
  expect_refusal(lists_in(quoted, na = "NULL"), "missing item or time in lines 2, 3")
  expect_identical(lists_in(c(clean, "v,b,-1"), na = "-1", drop_missing = TRUE), c("b > a", "a"))
})

test_that("the header again is no user", {
  file <- local_text_file(c(clean[1:3], paste0("\ufeff", clean[1]), clean[4]))
  expect_message(x <- read_orderings(file), "1 row with the header again")
  expect_identical(spelled(x), expected)
  expect_named(quietly(read_orderings(file, time = NULL)), c("u", "v"))
})

test_that("a row that is empty only in the chosen columns is not skipped", {
  expect_refusal(lists_in(c("user,item,time,note", "u,a,1,", ",,,", ",,,x")), "in line 4")
})

test_that("the header again may be in another case", {
  expect_identical(lists_in(c(clean[1:3], "User,Item,Time", clean[4])), unname(expected))
})
