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
