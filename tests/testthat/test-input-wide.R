ranks <- data.frame(ada = c(1, 2, 3), ben = c(2, 1, 1), cy = c(3, 3, 2))
choices <- data.frame(
  a = c("ada", "ben", "ben"), b = c("ben", "ada", "cy"), c = c("cy", "cy", "ada")
)
expected <- c("ada > ben > cy", "ben > ada > cy", "ben > cy > ada")

test_that("`columns`, `user` and `weights` account for a table's columns", {
  others <- data.frame(who = c("x", "y", "z"), n = c(2, 1, 1), age = 31:33)
  for (format in c("ranks", "orderings")) {
    table <- if (format == "ranks") ranks else choices
    x <- as_orderings(
      cbind(others, table),
      format = format, columns = names(table), user = "who", weights = "n"
    )
    expect_identical(unname(spelled(x)), expected[c(1, 1:3)])
    expect_named(x, c("x_1", "x_2", "y_1", "z_1"))
    expect_length(as_orderings(cbind(others[2], table), format = format, weights = "n"), 4)
  }
  expect_identical(lists_of(choices, format = "orderings", columns = c("c", "a"))[1], "cy > ada")
})

test_that("a table's arguments are checked", {
  refuses <- function(pattern, ...) expect_refusal(as_orderings(ranks, ...), pattern)
  refuses("needs `format`", columns = "ada")
  refuses('no columns named "di"', format = "ranks", columns = c("ada", "di"))
  refuses("no column twice", format = "ranks", columns = c("ada", "ben"), user = "ada")
  refuses("`columns` must be", format = "ranks", columns = 1:2)
  refuses("`sep` divides", format = "ranks", sep = ";")
  refuses("need `format", format = "orderings", last = "DNF")
  refuses("row 3 repeats.*`task`", format = "ranks", user = "ben")
  expect_refusal(lists_in("a,b", format = "ranks", time = "a"), "no argument `time`")
})

test_that("columns that are named by rank are read in that order", {
  table <- stats::setNames(choices[3:1], c("Rank 3", "2nd choice", "first"))
  expect_identical(lists_of(table, format = "orderings"), expected)
  names(table)[1] <- "Rank 2"
  expect_refusal(as_orderings(table, format = "orderings"), "one list.*`columns`")
})

test_that("ranks may be text, have gaps, or be scores", {
  text <- data.frame(a = c("2nd choice", "Rank 10"), b = c("1st choice", "9"), c = c(NA, "First"))
  expect_identical(lists_of(text, format = "ranks"), c("b > a", "c > b > a"))
  places <- data.frame(a = c(1, 7, 20, 4), b = c(5, 2, 3, 9), c = c(12, 3, 1, 2))
  in_order <- c("a > b > c", "b > c > a", "c > b > a", "c > a > b")
  expect_identical(lists_of(places, format = "ranks"), in_order)
  expect_identical(lists_of(as.matrix(places), format = "ranks"), in_order)
  expect_identical(lists_of(5 - places, format = "ranks", decreasing = TRUE), in_order)
})

test_that("a place in `last` ties for last, and is suggested", {
  race <- data.frame(a = c("DNF", "2"), b = c("1", "1"), c = c("DNF", ""))
  expect_identical(lists_of(race, format = "ranks", last = "DNF"), c("b > a = c", "b > a"))
  expect_refusal(as_orderings(race[1:2], format = "ranks"), 'Row 1 .* "DNF" .*`last`')
})

test_that("a whole list in one cell needs `sep`", {
  lines <- c("id,snacks", "1,tea; jam;egg;", "2,", '3,"jam;tea"')
  lists <- c("tea > jam > egg", "(no items)", "jam > tea")
  expect_identical(lists_in(lines, format = "orderings", user = "id", sep = ";"), lists)
  expect_refusal(lists_in(lines, format = "orderings", user = "id"), 'sep = ";"')
  expect_refusal(lists_in(lines, format = "orderings", sep = ";"), "`columns`")
  alone <- c("snacks", "tea;jam;egg", "jam;tea")
  expect_identical(lists_in(alone, format = "orderings", sep = ";"), lists[-2])
  quoted <- c("snacks", '"tea,jam,egg"', '"jam,tea"')
  expect_identical(lists_in(quoted, format = "orderings", sep = ","), lists[-2])
  expect_refusal(lists_in(alone, format = "orderings"), "`sep`")
  expect_refusal(as_orderings(data.frame(x = c("a, b", "b, a")), format = "orderings"), 'sep = ","')
  expect_length(as_orderings(data.frame(x = c("Lee, A", "Kim, B")), format = "orderings"), 2)
})

test_that("what only a ballot has points to read_ballots(), and names the id as typed", {
  for (ballot in c("undervote,Ada", "Ada,skipped", "overvote,", ",Ada", "Ada|Ben,", "Ada,Ada")) {
    lines <- c("id,Rank 1,Rank 2", "3,Ada,Ben", paste0("1,", ballot))
    expect_refusal(lists_in(lines, format = "orderings", user = "id"), "ine 3 .*read_ballots")
  }
  table <- utils::read.csv(text = lines)
  expect_refusal(as_orderings(table, format = "orderings", user = "id"), 'User "1" \\(row 2')
})

test_that("an empty row is a user only where no other column could show one", {
  expect_identical(lists_in(c("a,b", "1,2", ",", "", "2,1"), format = "ranks")[2], "(no items)")
  expect_message(read_orderings(local_text_file(c("a,b", ",")), format = "ranks"), "1 empty row")
  expect_length(lists_in(c("a,b", "1,2", "  ", "2,1"), format = "ranks"), 2)
  expect_length(lists_in(c("id,a,b", "x,1,2", ",,", "y,,"), format = "ranks", user = "id"), 2)
})

test_that("a row of totals is no user", {
  lines <- c("id,a,b", "x,1,2", "y,1,2", "Total,2,4")
  expect_refusal(lists_in(lines, format = "ranks", user = "id"), "Line 4 .* totals")
})

test_that("a title, or row names, do not hide the header", {
  lines <- c("Snacks, by rank", "", ";a;b", "x;1;2", "y;2;1")
  expect_identical(lists_in(lines, format = "ranks", user = "V1"), c("a > b", "b > a"))
  expect_refusal(lists_in(c(",a,b", "1,1,2"), format = "ranks"), '"V1".*`columns`')
  expect_identical(read_orderings(local_text_file(c("a,NA,", "1,2,")), format = "ranks")$n_items, 2)
  expect_length(lists_in("a,b", format = "ranks"), 0)
  expect_length(lists_in("a,b", format = "orderings"), 0)
})

test_that("places may be written as results and other languages write them", {
  places <- data.frame(a = c("T2", "2e", "2. Wahl", "#2"), b = c("1", "1er", "1\u00ba", "P1"))
  expect_identical(lists_of(places, format = "ranks"), rep("b > a", 4))
  race <- data.frame(a = c("DNF", "1"), b = c("DSQ", "2"))
  expect_refusal(as_orderings(race, format = "ranks"), 'Row 1 .* "DNF"')
})

test_that("numbered columns out of order are asked about", {
  table <- stats::setNames(choices, c("q1", "q10", "q2"))
  expect_refusal(as_orderings(table, format = "orderings"), "`columns`, best first")
  expect_identical(lists_of(table, format = "orderings", columns = names(table)), expected)
})

test_that("a cell with a whole list, a tie or no answer is never one item", {
  cells <- function(x, ...) lists_of(data.frame(x = x), format = "orderings", ...)
  expect_refusal(cells(c("tea jam", "jam tea")), 'sep = " "')
  expect_refusal(cells(c("tea/jam", "jam/tea")), 'sep = "/"')
  expect_refusal(cells(c("tea;jam", "jam"), sep = ","), 'sep = ";"')
  expect_refusal(cells(c("tea > jam = egg", "jam"), sep = ">"), "two names in one rank")
  expect_refusal(cells(c("tea", "N/A")), 'Row 2 .* "N/A"')
  expect_identical(cells(c("green tea", "black tea")), c("green tea", "black tea"))
  expect_identical(cells(c('["tea", "jam"]', "[]"), sep = ","), c("tea > jam", "(no items)"))
  expect_identical(cells(I(list(c("tea", "jam"), "jam"))), c("tea > jam", "jam"))
  expect_identical(lists_in(c("a,b", "1,2.0", "2,1.0", "1,"), format = "orderings")[2], "2 > 1")
})

test_that("a list that equals a header of numbers is kept", {
  expect_identical(lists_in(c("1,2", "2,1", "1,2"), format = "ranks"), c("2 > 1", "1 > 2"))
})

test_that("a data frame's row of averages is no user, but an answer may have that name", {
  table <- cbind(ranks, who = c("x", "y", "Average"))
  expect_refusal(as_orderings(table, format = "ranks", user = "who"), "Row 3 .* totals")
  table$who[1] <- "Average"
  expect_identical(lists_of(table, format = "ranks", columns = names(ranks)), expected)
})
