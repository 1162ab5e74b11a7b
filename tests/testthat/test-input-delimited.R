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
