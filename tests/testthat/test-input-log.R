test_that("a log is sorted by time, with ties, and the first purchase counts", {
  log <- data.frame(
    user = c(1e5, 7, 7, 7, 7, 7), item = c("a", "c", "b", "a", "c", "b"), time = c(1, 9, 5, 5, 2, 5)
  )
  expect_silent(x <- as_orderings(log))
  expect_identical(spelled(x), c(`7` = "c > a = b", `100000` = "a"))
  expect_identical(x$users, c(7, 1e5))
})

test_that("a repeat between two purchases does not tie them", {
  log <- data.frame(user = 1, item = c("a", "a", "b"), time = c(1, 2, 2))
  expect_null(quietly(as_orderings(log))$tied)
})

test_that("columns are chosen by name, and no time makes one tie", {
  log <- data.frame(Who = "u", ` sku ` = c(2L, 1L), check.names = FALSE)
  x <- as_orderings(log, user = "who", item = "sku", time = NULL)
  expect_identical(spelled(x), c(u = "1 = 2"))
  expect_refusal(as_orderings(log, user = "who", item = "sku"), "time = NULL")
  expect_refusal(as_orderings(log), 'no columns named "user"')
  expect_refusal(as_orderings(log, user = 1), "`user` must be a single string")
  names(log) <- c("user", "user")
  expect_refusal(as_orderings(log), '2 columns named "user"')
})

test_that("factor columns count by their labels", {
  log <- data.frame(user = c("b", "a", "a"), item = c("y", "x", "y"), time = c("1", "10", "2"))
  factors <- lapply(log, function(column) factor(column, c("unused", unique(column))))
  expect_identical(as_orderings(list2DF(factors)), as_orderings(log))
})

test_that("missing values are an error, or are dropped with a count", {
  log <- data.frame(
    user = c("a", NA, "a", "b", "a"), item = c("x", "y", "", "z", "w"), time = c(1, 2, 3, NA, 0)
  )
  expect_refusal(as_orderings(log), "user or item or time in rows 2, 3, 4.*drop_missing = TRUE")
  expect_message(x <- as_orderings(log, drop_missing = TRUE), "Left out 3 rows")
  expect_identical(spelled(x), c(a = "w > x", b = "(no items)"))
  expect_identical(x$items, c("w", "x"))
  expect_refusal(as_orderings(data.frame(user = 1:9, item = NA, time = 1)), "5 and 4 more")
})

test_that("an empty log has no users", {
  expect_length(as_orderings(random_log(0)), 0)
})

test_that("a log's weights reach the right users", {
  log <- data.frame(user = c("b", "a", "b"), item = 1:3, time = 1, n = c(5, 2, 5))
  for (weights in list("n", log$n, c(b = 5, a = 2))) {
    expect_identical(as_orderings(log, weights = weights)$weight, c(2L, 5L))
  }
  expect_identical(as_orderings(log[c(2, 1, 3), ], weights = c(2, 5))$weight, c(2L, 5L))
  expect_refusal(as_orderings(log, weights = c(5, 2)), "unclear which user")
  expect_refusal(as_orderings(log, weights = 1:3), 'User "b" has a second weight in row 3')
})

test_that("random logs match a plain reading, whatever the order of their rows", {
  withr::local_seed(2)
  for (trial in 1:30) {
    log <- random_log()
    x <- quietly(as_orderings(log))
    expect_identical(quietly(as_orderings(log[sample(nrow(log)), ])), x)

    first <- stats::aggregate(time ~ user + item, log, min)
    first$expected <- stats::ave(first$time, first$user, FUN = function(t) rank(t, ties = "min"))
    both <- merge(first, as.data.frame(x), all = TRUE)
    expect_equal(both$rank, both$expected)
  }
})

test_that("values in `last` tie for the last place", {
  places <- c("DNF", "2", "10", "DSQ")
  expect_refusal(time_order(places), '"DNF" in row 1.*`last`')
  expect_identical(time_order(places, last = c("DNF", "DSQ")), "b > c > a = d")
  expect_identical(time_order(places, last = c("DNF", "DSQ"), decreasing = TRUE), "c > b > a = d")
  expect_identical(time_order(c(0, 2, NA, 1), last = c(0, NA)), "d > b > a = c")
  race <- c("user,item,time", "r,a,DNF", "r,b,1")
  expect_identical(lists_in(race, last = "DNF"), "b > a")
  expect_false(grepl("`na`|drop_missing", tryCatch(lists_in(race), error = conditionMessage)))
})

test_that("with `decreasing`, larger comes first", {
  expect_identical(time_order(c(0, -1, 1, 0), decreasing = TRUE), "c > a = d > b")
  expect_refusal(time_order(1, decreasing = NA), "`decreasing`")
})

test_that("a user's several subset rankings are never merged", {
  tasks <- data.frame(user = "r1", item = c("tea", "jam", "jam", "egg"), time = c(1, 2, 1, 2))
  expect_refusal(as_orderings(tasks, unranked = "unknown"), '"r1" has item "jam" twice.*`task`')
  expect_identical(lists_of(tasks), "jam = tea > egg")
})

test_that("the rows that continue an order are not advised away", {
  orders <- c("order,user,item,time", "1,ann,tea,5", "1,ann,jam,", "2,bob,tea,6", "2,bob,egg,")
  for (lines in list(orders, c("user,item,time", "ann,tea,5", ",jam,"))) {
    said <- tryCatch(lists_in(lines), error = conditionMessage)
    expect_match(said, "continue\\s+an\\s+order")
    expect_false(grepl("drop_missing", said))
  }
  expect_refusal(lists_in(c(orders[1:2], "1,ann,jam,5", "2,bob,tea,")), "drop_missing")
})

test_that("counts that may hold thousands are refused", {
  counted <- function(...) c("user;item;time;n", paste0(c("u", "v"), ";a;1;", c(...)))
  expect_refusal(lists_in(counted("2.000", "3"), weights = "n"), "Line 2 .* may be 2 or 2000")
  expect_length(lists_in(counted("2.0", "1 000"), weights = "n"), 1002)
  expect_refusal(lists_in(counted("2", "many"), weights = "n"), 'Line 3 .* "many"')
})

test_that("lists that a log merged are refused when `unranked` comes later", {
  log <- data.frame(user = c("a", "b", "b", "b"), item = c(1, 1, 2, 1), time = 1:4)
  x <- quietly(as_orderings(log))
  for (held in list(x, x[2], c(as_orderings(list(z = 1)), x))) {
    expect_refusal(as_orderings(held, unranked = "unknown"), '"b" has item "1" twice.*`task`')
  }
  expect_identical(as_orderings(x["a"], unranked = "unknown")$unranked, "unknown")
})

test_that("an empty place can be the last, and the error says so", {
  race <- c("user,item,time", "r,a,", "r,b,1")
  expect_refusal(lists_in(race), "last = NA")
  expect_identical(lists_in(race, last = NA), "b > a")
})
