blt <- c("3 1", "12 1 2 0", "5 2 3 1 0", "0", '"Cy"', '"Ada ""Al"" Lee"', '"Ben"', '"A ward"')
read_blt_lines <- function(lines, ...) read_ballots(local_text_file(lines, ".blt", ...))
expected <- new_orderings(
  item = c(1L, 2L, 2L, 3L, 1L), start = c(0L, 2L, 5L), items = c("Cy", 'Ada "Al" Lee', "Ben"),
  weight = c(12L, 5L)
)

test_that("a BLT file gives weighted rows over the named candidates", {
  spellings <- list(
    blt,
    sub(" 0$", "", blt),
    c("# a comment", "", blt[1], "(b1)  12\t1 2 0 # more", blt[-(1:2)], ""),
    c(blt[1:4], paste(blt[5:8], collapse = " ")),
    c(blt[1:4], '"Cy" "Red"', 'Ada "Al" Lee', "Ben", "A ward")
  )
  for (lines in spellings) expect_identical(read_blt_lines(lines, line_end = "\r\n"), expected)
})

test_that("the Scottish CSV gives the same, also after a spreadsheet has saved it", {
  csv <- c(
    "3,1,", "12,1,2,", "5,2,3,1,", '"Candidate 1","Cy","Red",',
    '"Candidate 2","Ada ""Al"" Lee","Blue",', '"Candidate 3","Ben","Green",', '"A ward",'
  )
  decimals <- c(gsub(",", ".0,", csv[1:3]), csv[-(1:3)])
  for (lines in list(csv, paste0(chartr(",", ";", csv), ";;"), decimals, c("sep=,", csv))) {
    expect_identical(read_ballots(local_text_file(lines)), expected)
  }
  expect_refusal(read_ballots(local_text_file(csv[-6])), "names 2 candidates")
})

test_that("ties, skips, repeats and blanks are read and reported", {
  lines <- c("3 1", "4 1=3 2 0", "3 - 2 2 0", "2 0", blt[4:8])
  expect_message(x <- read_blt_lines(lines), "Of 9 ballots")
  expect_identical(format_rows(x), c('Cy = Ben > Ada "Al" Lee', 'Ada "Al" Lee', "(no items)"))
  expect_identical(x$weight, 4:2)
})

test_that("candidates who withdrew leave the ballots and the catalogue, and no gap", {
  lines <- c("4 1", "-2 -4", "5 2 3 1 0", "3 1=2 3 0", "2 4 2 0", "0", "A", "B", "C", "D", "Title")
  said <- testthat::capture_messages(x <- read_blt_lines(lines))
  expect_identical(format_rows(x), c("C > A", "A > C", "(no items)"))
  expect_identical(list(x$items, x$weight), list(c("A", "C"), c(5L, 3L, 2L)))
  expect_match(said, '"B" and "D" withdrew')
  expect_false(grepl("skipped", said))
  expect_refusal(read_blt_lines(replace(lines, 2, "-5")), "Line 2 .* withdraws")
})

test_that("a damaged BLT file is refused, with its line", {
  for (ballot in c("12 1 2", "1.5 1 0", "12 1 x 0", "12 1 0 2 0", "12 1= 0")) {
    expect_refusal(read_blt_lines(replace(blt, 2, ballot)), "Line 2 .* is not a ballot")
  }
  expect_refusal(read_blt_lines(replace(blt, 3, "1 4 0")), "Line 3 .* candidate 4")
  for (n_kept in 0:7) expect_error(read_blt_lines(blt[seq_len(n_kept)]), class = "rlang_error")
  expect_refusal(read_blt_lines(replace(blt, 1, "99999999999 1")), "first line says")
  expect_refusal(read_blt_lines(replace(blt, 2, "3000000000 1 0")), "the limit is")
  expect_refusal(read_ballots(local_text_file(blt), user = "id"), "no named columns")
})
