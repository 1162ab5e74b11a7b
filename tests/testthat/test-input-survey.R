qualtrics <- c(
  "StartDate,Finished,ResponseId,Q1_1,Q1_2",
  "Start Date,Finished,Response ID,Rank - or not - Tea,Rank - or not - Jam",
  paste(rep('"{""ImportId"":""x""}"', 5), collapse = ","),
  "2024-03-01,1,R_a,2,1", "2024-03-01,0,R_b,,", "2024-03-02,1,R_c,-99,1"
)
expected <- c(R_a = "Jam > Tea", R_b = "(no items)", R_c = "Jam")

test_that("the further header rows of an export give the items' labels", {
  for (lines in list(qualtrics, qualtrics[-3])) {
    read <- function(reader, x, ...) {
      spelled(quietly(reader(x, format = "ranks", user = "ResponseId", ...)))
    }
    columns <- c("Q1_1", "Q1_2")
    expect_identical(read(read_orderings, local_text_file(lines), columns = columns), expected)
    expect_identical(read(as_orderings, utils::read.csv(text = lines), columns = columns), expected)
    expect_refusal(read(read_orderings, local_text_file(lines)), '"StartDate".*`columns`')
  }
})

test_that("repairs are counted, and lines still are those of the file", {
  read <- function(lines) {
    read_orderings(local_text_file(lines), format = "ranks", columns = c("Q1_1", "Q1_2"))
  }
  expect_message(expect_message(read(qualtrics), "2 more rows"), "1 cell of -99")
  expect_refusal(quietly(read(c(qualtrics, "2024-03-02,1,R_d,one,2"))), "Line 7 of")
})

test_that("items may be named in the second header row alone", {
  lines <- c("Respondent ID,Rank these,", ",Tea,Jam", "11,2,1", "12,1,2")
  for (columns in list(NULL, c("Tea", "Jam"))) {
    lists <- lists_in(lines, format = "ranks", user = "Respondent ID", columns = columns)
    expect_identical(lists, c("Jam > Tea", "Tea > Jam"))
  }
})

test_that("a grid's question is no part of its items' labels", {
  lines <- c("Books [Emma],Books [Dune]", "2nd choice,1st choice")
  expect_identical(lists_in(lines, format = "ranks"), "Dune > Emma")
  parties <- data.frame(`Ada [Red]` = 2, `Ben [Blue]` = 1, check.names = FALSE)
  expect_identical(lists_of(parties, format = "ranks"), "Ben [Blue] > Ada [Red]")
})

test_that("a first list that repeats a short column name is no header", {
  expect_identical(lists_of(data.frame(A = "A", B = "B"), format = "orderings"), "A > B")
})

test_that("the further header rows of an export are no ballots", {
  lines <- c(qualtrics[1:3], "2024-03-01,1,R_a,Ben,Ada")
  expect_identical(lists_in(lines, columns = c("Q1_1", "Q1_2"), reader = read_ballots), "Ben > Ada")
})
