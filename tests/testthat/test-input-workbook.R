ballots <- rbind(c("Mayor", NA, NA), NA, c("id", "Rank 1", "Rank 2"), c("007", "Ada", "Ben"))

test_that("a workbook reads as the same table in text", {
  file <- local_workbook(notes = "About these ballots", votes = rbind(ballots, c("7", NA, "Ben")))
  x <- quietly(read_ballots(file, user = "id"))
  expect_identical(spelled(x), c(`007` = "Ada > Ben", `7` = "Ben"))
  expect_refusal(read_orderings(file, format = "orderings", user = "id"), "Row 5 of")
})

test_that("numbers and dates in a workbook keep their meaning", {
  skip_if_not_installed("openxlsx")
  file <- withr::local_tempfile(fileext = ".xlsx")
  log <- data.frame(user = 1e5, item = 1:2, time = as.Date(c("2025-01-02", "2024-12-31")))
  openxlsx::write.xlsx(log, file)
  expect_identical(spelled(read_orderings(file)), c(`100000` = "2 > 1"))
})

test_that("one of several sheets must be named", {
  file <- local_workbook(mayor = ballots, council = replace(ballots, 8, "Cy"))
  expect_refusal(read_ballots(file), '"mayor" and "council".*`sheet`')
  expect_identical(read_ballots(file, sheet = "council")[[1]], c("Cy", "Ben"))
  expect_refusal(read_ballots(file, sheet = "other"), "`sheet` must be")
  expect_refusal(read_ballots(local_text_file("a,b", ".xlsx")), "not a whole")
})

test_that("a workbook's dates are dates, and its numbers are numbers", {
  skip_if_not_installed("openxlsx")
  withr::local_timezone("UTC")
  file <- withr::local_tempfile(fileext = ".xlsx")
  days <- as.Date("2024-12-31") + c(0, 2, NA)
  for (time in list(days, .POSIXct(as.double(days) * 86400 + 3600, "UTC"), as.double(days))) {
    log <- data.frame(user = "ann", item = c("tea", "jam", "egg"), time = time)
    openxlsx::write.xlsx(log, file, startRow = 3, startCol = 2)
    read <- quietly(read_orderings(file, drop_missing = TRUE))
    expect_equal(read$events, quietly(as_orderings(log, drop_missing = TRUE))$events)
    expect_refusal(read_orderings(file), "missing time in row 6")
  }
})

test_that("a workbook is refused by its unpacked size", {
  source <- list(path = local_workbook(votes = ballots), file = "votes.xlsx")
  expect_identical(sheet_names(source), "votes")
  expect_refusal(sheet_names(source, max_bytes = 1000), "unpacks to .* the limit is 1,000")
})

test_that("a stray cell in the far corner is refused, and a format there is no matter", {
  book <- openxlsx::loadWorkbook(local_workbook(votes = ballots))
  path <- withr::local_tempfile(fileext = ".xlsx")
  openxlsx::addStyle(book, 1, openxlsx::createStyle(fontSize = 20), rows = 1048576, cols = 16384)
  openxlsx::saveWorkbook(book, path)
  expect_identical(read_ballots(path), read_ballots(local_workbook(votes = ballots)))
  openxlsx::writeData(book, 1, "x", startCol = 16384, startRow = 1048576)
  openxlsx::saveWorkbook(book, path, overwrite = TRUE)
  expect_refusal(read_ballots(path), "as far as column XFD and row 1,048,576")
})
