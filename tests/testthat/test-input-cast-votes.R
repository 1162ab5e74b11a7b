ballots_in <- function(lines, ...) lists_in(lines, ..., reader = read_ballots)
header <- "id,Precinct,Rank 1,Rank 2,Rank 3"

test_that("ballots are cleaned by the counting rules, with one report", {
  cleaned <- c(
    "Ada,Ben,Cy" = "Ada > Ben > Cy",
    "Ben,undervote,Ada" = "Ben > Ada",
    ",SKIPPED, Cy" = "Cy",
    "Cy,overvote,Ada" = "Cy",
    "overvote,Ada,Ada" = "(no items)",
    "Ben | Ada,Cy,Ben" = "Ada = Ben > Cy",
    "Ben,Ben,Ada" = "Ben > Ada",
    "undervote,undervote,undervote" = "(no items)",
    ",," = "(no items)"
  )
  file <- local_text_file(c(header, paste0(9:1, ",North,", names(cleaned))))
  said <- testthat::capture_messages(x <- read_ballots(file, user = "id"))
  expect_identical(spelled(x), stats::setNames(unname(cleaned), 9:1))
  expect_identical(x$items, c("Ada", "Ben", "Cy"))
  expect_length(said, 1)
  expect_match(gsub("\\s+", " ", said), paste(
    "Of 9 ballots", "2 with a skipped rank, 1 in the first", "2 with an overvote, 1 in the first",
    "1 with several names", "2 with a candidate ranked again", "2 blank",
    sep = ".*"
  ))
  skipping <- quietly(read_ballots(file, overvote = "skip"))
  expect_identical(unname(spelled(skipping))[4:5], c("Cy > Ada", "Ada"))
  expect_silent(read_ballots(local_text_file(c(header, "1,North,Ada,Ben,"))))
})

test_that("rank columns are found by their names, in any order", {
  headers <- c(
    "rank2,Rank1", "Choice #2,Choice #1", "Mayor 2nd Choice Ward 5,Mayor 1st Choice Ward 5",
    "SECOND_PREFERENCE,FIRST_PREFERENCE", "Mayor Choice 2 of 2 (0243),Mayor Choice 1 of 2 (0243)"
  )
  for (names in headers) {
    lines <- c(paste0("First Name,Polling Place 3,", names), "Jo,x,Ada,Ben")
    expect_identical(ballots_in(lines), "Ben > Ada")
  }
  long <- paste0("x", strrep("\u00e9", 3000), ",Rank 1,Rank 2")
  expect_identical(ballots_in(c(long, "1,Ben,Ada")), "Ben > Ada")
  ten <- c(paste0("Rank ", 10:1, collapse = ","), paste(letters[10:1], collapse = ","))
  expect_identical(ballots_in(ten), paste(letters[1:10], collapse = " > "))
  expect_identical(ballots_in(c("b,a", "Ada,Ben"), columns = c("a", "b")), "Ben > Ada")
})

test_that("a file that is not one contest's ranks is refused with the way out", {
  expect_refusal(ballots_in(c("a,b", "Ada,Ben")), "`columns`")
  expect_refusal(ballots_in(c("A Rank 1,A Rank 2,B Rank 1", "x,y,z")), "one contest")
  expect_refusal(ballots_in(c("Contest Id,Rank 1,Rank 2", "7,x,y", "8,u,v")), '"7" and "8"')
  expect_refusal(ballots_in(c("id,rank,name", "1,Rank 1,x", "1,Rank 2,y")), "row per mark")
  expect_refusal(ballots_in(c("Ada,Ben", "1st,2nd", "2nd,1st")), "column per candidate")
  expect_refusal(ballots_in(c(header, "1,N,x,,", "1,N,y,,"), user = "id"), 'line 3 repeats "1"')
})

test_that("a column of counts is used or asked about, never ignored", {
  lines <- c("Count,Rank 1,Rank 2", "20,Ada,Ada", "7,Ben,Ada")
  expect_refusal(ballots_in(lines), '"Count".*`weights`')
  file <- local_text_file(lines)
  expect_message(x <- read_ballots(file, weights = "Count"), "Of 27 ballots.*20 with a candidate")
  expect_identical(x$weight, c(20L, 7L))
})

test_that("an empty row is a blank ballot only where a file could mean one", {
  expect_length(ballots_in(c("Rank 1,Rank 2", "Ada,", ",", "", "Ben,Ada")), 3)
  expect_length(ballots_in(c("Rank 1,Rank 2", "Ada,undervote", ",", "Ben,Ada")), 2)
  expect_length(ballots_in(c(header, "1,N,Ada,,", ",,,,", "2,N,,,")), 2)
  expect_length(ballots_in(header), 0)
})

test_that("names that look like code stay text", {
  lines <- c("{Rank 1},{stop()} Rank 1", "a,b")
  expect_error(ballots_in(lines), "{stop()}", fixed = TRUE)
  expect_error(lists_in(c("a,{x}", "1,2", "2,{y}"), format = "ranks"), "{y}", fixed = TRUE)
})

test_that("ranks are found under names in other languages, and beside a year", {
  headers <- c(
    "2. Wahl,1. Wahl", "Choix 2,Choix 1", "2\u00aa opci\u00f3n,1\u00aa opci\u00f3n",
    "2e voorkeur,1e voorkeur", "Ranked Choice 2024 Rank 2,Ranked Choice 2024 Rank 1",
    "Q7. Choice 2,Q7. Choice 1"
  )
  for (names in headers) expect_identical(ballots_in(c(names, "Ada,Ben")), "Ben > Ada")
})

test_that("no spelling of a mark becomes a candidate", {
  for (mark in c("$UNDERVOTE", "under_votes", "(blank)", "N/A", "-", "No Selection")) {
    expect_identical(ballots_in(c(header, paste0("1,N,Ada,", mark, ",Ben"))), "Ada > Ben")
  }
  expect_identical(ballots_in(c(header, "1,N,Ada,Overvoted,Ben")), "Ada")
  expect_identical(ballots_in(c(header, "1,N,1,2.0,0.0", "2,N,2,1.0,")), c("1 > 2", "2 > 1"))
})

test_that("counts and contests are noticed under other names, if they matter", {
  for (name in c("Number of ballots", "num_votes", "Anzahl")) {
    lines <- c(paste0(name, ",Rank 1,Rank 2"), "1,Ada,Ben")
    expect_length(ballots_in(lines), 1)
    expect_refusal(ballots_in(c(lines, "12,Ben,Ada")), "may count the ballots")
  }
  expect_refusal(ballots_in(c("Office,Rank 1,Rank 2", "Mayor,x,y", "Clerk,u,v")), "contests")
})

test_that("a column of counts is told by the rankings, whatever its name", {
  ballots <- function(lines, ...) lists_in(lines, ..., reader = read_ballots)
  tallied <- c("Rank 1,Rank 2,Antal", "Ada,Ben,20", "Ben,Ada,7", "Cy,,12")
  expect_refusal(ballots(tallied), '"Antal" .* may count')
  expect_length(ballots(tallied, weights = "Antal"), 39)
  expect_length(ballots(tallied, columns = c("Rank 1", "Rank 2")), 3)
  by_place <- paste0(c("Kreds", rep(c("N", "S"), each = 3)), ",", tallied[c(1:4, 2:4)])
  expect_refusal(ballots(by_place), '"Antal" .* may count')
  # Here a ranking comes twice, or the numbers are ids.
  expect_length(ballots(c(tallied, "Ada,Ben,3")), 4)
  expect_length(ballots(c(tallied[1], "Ada,Ben,2", "Ben,Ada,3", "Cy,,1")), 3)
})

test_that("a last row of totals is refused, wherever its label is", {
  ballots <- function(last, ...) {
    lines <- c("Place,Rank 1,Rank 2,k", "N,Ada,Ben,2", "N,Ben,Ada,3", "N,Ben,Ada,3", last)
    lists_in(lines, ..., reader = read_ballots)
  }
  for (footer in c("Total,3,3,", "Total ballots: 3,,,", ",Total,3,", "I alt,3,3,")) {
    expect_refusal(ballots(footer), "Line 5 .* totals")
  }
  expect_refusal(ballots("I alt,,,8", weights = "k"), "Line 5 .* totals")
  expect_identical(ballots("S,,,1")[4], "(no items)")
  expect_identical(lists_in(c("Rank 1,Rank 2", "1,2", "3,4"), reader = read_ballots)[2], "3 > 4")
})

test_that("a data frame is cleaned as its file would be", {
  lines <- c(header, "1,North,Ada,undervote,Ben", "2,South,Ben,overvote,Ada", "3,South,,,Write-in")
  file <- local_text_file(lines)
  frame <- utils::read.csv(file, check.names = FALSE)
  read <- function(x, ...) quietly(read_ballots(x, user = "id", na = "Write-in", ...))
  expect_identical(read(frame), read(file))
  expect_identical(spelled(read(frame[-1, ])), c(`2` = "Ben", `3` = "(no items)"))
  expect_identical(spelled(read(frame[1, ], columns = c("Rank 3", "Rank 1"))), c(`1` = "Ben > Ada"))
  codes <- data.frame(rank1 = c(1e5, NA), rank2 = c(2, NA))
  expect_identical(unname(spelled(quietly(read_ballots(codes)))), c("100000 > 2", "(no items)"))
  expect_refusal(read_ballots(cbind(frame, Contest = 1:3)), "the contests")
  expect_refusal(read_ballots(frame[1:2]), "no header with names")
  expect_refusal(read_ballots(frame[0]), "no header with names")
})
