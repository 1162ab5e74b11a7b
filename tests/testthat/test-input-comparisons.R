games <- data.frame(
  home = c("ox", "elk", "ox", "yak"), away = c("elk", "yak", "yak", "elk"),
  judge = c("z", "a", "z", "z")
)

pairs_of <- function(results = NULL, ..., table = games) {
  table$won <- results
  winner <- if (!is.null(results)) "won"
  lists_of(table, format = "pairs", columns = c("home", "away"), winner = winner, ...)
}

trial <- data.frame(a = c("V1", "V2"), b = c("V2", "V4"), c = c("V3", "V1"), d = c("V4", NA))

choices_of <- function(best, worst, ..., table = trial) {
  lists_of(
    cbind(table, best, worst),
    format = "best_worst", columns = names(table), best = "best", worst = "worst", ...
  )
}

test_that("a winner is a label, a column's name or a draw, and else the first side", {
  expected <- c("elk > ox", "elk > yak", "ox ~ yak", "elk ~ yak")
  expect_identical(pairs_of(c("elk", " elk", "Draw", "tie")), expected)
  expect_identical(pairs_of(factor(c("away", "Home", "tie", "tie (bothbad)"))), expected)
  expect_identical(pairs_of(), c("ox > elk", "elk > yak", "ox > yak", "yak > elk"))
  expect_identical(lists_of(cbind(c(0, 2), c(1, 0)), format = "pairs"), c("0 > 1", "2 > 0"))
  expect_identical(lists_of(data.frame(loser = "a", winner = "b"), format = "pairs"), "b > a")
  clothes <- data.frame(home = "hat", away = c("tie", "cap"))
  expect_identical(pairs_of(c("tie", "hat"), table = clothes), c("tie > hat", "hat > cap"))
})

test_that("pairs order only their own items", {
  x <- as_orderings(games[1:2], format = "pairs")
  expect_identical(c(x$unranked, x$stated), c("unknown", "unranked"))
  expect_refusal(pairs_of(unranked = "below"), "Leave `unranked` out")
  data <- as_orderings(list("ox", "elk", "yak"))
  expect_identical(histories_for(data, games[1:2], format = "pairs")$unranked, "unknown")
})

test_that("a user may repeat, and users keep the order of the table", {
  x <- as_orderings(games, format = "pairs", user = "judge")
  expect_identical(spelled(x), c(z = "ox > elk | ox > yak | yak > elk", a = "elk > yak"))
  expect_identical(x$task, c(1:3, 1L))
  rounds <- cbind(games, round = c("r2", "r2", "r1", "r3"))
  x <- as_orderings(rounds, format = "pairs", user = "judge", task = "round")
  expect_identical(x$task, c("r2", "r1", "r3", "r2"))
  rounds$round[4] <- "r1"
  expect_refusal(pairs_of(user = "judge", task = "round", table = rounds), 'Row 4.*task "r1"')
  expect_refusal(pairs_of(task = "judge"), "needs `user`")
})

test_that("weights count rows, or users where those are named", {
  counted <- cbind(games, n = c(2, 5, 2, 2))
  read <- function(...) as_orderings(counted, format = "pairs", columns = c("home", "away"), ...)
  expect_identical(read(weights = "n")$weight, c(2L, 5L, 2L, 2L))
  expect_identical(read(weights = "n", user = "judge")$weight, c(2L, 5L))
  expect_identical(read(weights = c(a = 5, z = 2), user = "judge")$weight, c(2L, 5L))
  expect_refusal(read(weights = 1:4, user = "judge"), '"z" has a second weight in row 3')
})

test_that("pairs that can't be read are refused with their row", {
  expect_refusal(pairs_of(c("ox", "ox", "ox", "yak")), 'Row 2 .* "ox" in column "won"')
  expect_refusal(pairs_of(c(1, 0, 1, 0)), 'Row 1 .* "1" in column "won"')
  expect_refusal(pairs_of(table = data.frame(home = 1:2, away = 2)), 'Row 2 .* "2" with itself')
  swapped <- data.frame(home = "away", away = "home")
  expect_refusal(pairs_of("home", table = swapped), "may be items or names of columns")
  expect_refusal(as_orderings(games, format = "pairs"), "two sides.*`columns`")
  expect_refusal(as_orderings(games, columns = "home", winner = "away"), 'format = "pairs"')
  expect_message(
    as_orderings(cbind(games, result = "away"), format = "pairs", columns = c("home", "away")),
    "first side"
  )
})

test_that("unfinished pairs are an error, or are dropped with their weights", {
  results <- c("ox", NA, " ", "yak")
  expect_refusal(pairs_of(results), 'missing value of "won" in rows 2, 3.*drop_missing')
  x <- quietly(as_orderings(
    cbind(games[1:2], results),
    format = "pairs", winner = "results", drop_missing = TRUE, weights = 2:5
  ))
  expect_identical(list(x$users, x$weight), list(c(1L, 4L), c(2L, 5L)))
})

test_that("the best and the worst are labels, positions, letters or names of columns", {
  expected <- c("V2 > V1 = V4 > V3", "V1 > V4 > V2")
  expect_identical(choices_of(c("V2", "V1"), c("V3", "V2")), expected)
  expect_identical(choices_of(2:3, c(3, 1)), expected)
  expect_identical(choices_of(c("B", "C"), c("C", "A")), expected)
  named <- stats::setNames(trial, paste0("option", 1:4))
  expect_identical(choices_of(names(named)[2:3], names(named)[c(3, 1)], table = named), expected)
})

test_that("a missing choice leaves its items tied", {
  expect_identical(choices_of(c(2, NA), c(NA, 1)), c("V2 > V1 = V3 = V4", "V1 = V4 > V2"))
  only_best <- cbind(trial, pick = 1)
  x <- lists_of(only_best, format = "best_worst", columns = names(trial), best = "pick")
  expect_identical(x, c("V1 > V2 = V3 = V4", "V2 > V1 = V4"))
})

test_that("0 is an item where it can't be padding", {
  expect_identical(choices_of("A", "B", table = data.frame(p = 7, q = 8, r = 0)), "7 > 8")
  expect_identical(choices_of("A", "B", table = data.frame(p = 0, q = 8, r = 7)), "0 > 7 > 8")
})

test_that("choices that can't be read, or read in two ways, are refused", {
  expect_refusal(choices_of(c(1, 4), 2), 'Row 2 .* "4" in column "best"')
  expect_refusal(choices_of(c(1, 2), 2), "also the worst in row 2")
  numbered <- data.frame(p = 3, q = 1, r = 2)
  expect_refusal(choices_of(1, 2, table = numbered), "may be items or positions")
  expect_refusal(as_orderings(trial, format = "best_worst"), "needs `columns`")
})

test_that("random comparisons match a plain reading, from a data frame or a file", {
  withr::local_seed(1)
  file <- withr::local_tempfile(fileext = ".csv")
  items <- c("Lee, B.", 'Cy "C"', "007", "7", "Zo\u00eb", "{x}")
  for (trial in 1:20) {
    shown <- t(replicate(12, sample(items, 4)))
    picks <- t(replicate(12, sample(4, 2)))
    labels <- cbind(shown[cbind(1:12, picks[, 1])], shown[cbind(1:12, picks[, 2])])
    answers <- list(labels, picks, array(LETTERS[picks], dim(picks)))[[trial %% 3 + 1]]
    table <- data.frame(who = sample(c("u", "v", "w"), 12, TRUE), shown, pick = answers)
    data.table::fwrite(table, file, sep = sample(c(",", ";", "\t"), 1))
    arguments <- list(
      format = "best_worst", columns = paste0("X", 1:4), best = "pick.1", worst = "pick.2",
      user = "who"
    )
    x <- rlang::exec(as_orderings, table, !!!arguments)
    expect_identical(rlang::exec(read_orderings, file, !!!arguments), x)
    long <- as.data.frame(x)
    by_user <- order(match(table$who, table$who))
    expect_identical(long$user[long$rank == 1], table$who[by_user])
    expect_identical(cbind(long$item[long$rank == 1], long$item[long$rank == 4]), labels[by_user, ])
  }
})

test_that("a file of pairs may have a title, empty rows and decimals, and names its lines", {
  lines <- c("Season 1", "a;b;won", "1;2.0;b", ";;", "2;3.0;tie")
  expect_identical(lists_in(lines, format = "pairs", winner = "won"), c("2 > 1", "2 ~ 3"))
  expect_refusal(lists_in(c(lines, "1;3;c"), format = "pairs", winner = "won"), "Line 6")
  expect_refusal(lists_in(c("ox,elk", "elk,yak", "ox,yak"), format = "pairs"), "no header")
  expect_length(lists_in("a,b", format = "pairs"), 0)
})
