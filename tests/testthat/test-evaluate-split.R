test_that("the basket that the cut falls in is held out whole, unless it may stay open", {
  x <- list(ann = list("a", "b", c("c", "d", "e")), bob = list(c("a", "b", "c")), cy = c("b", "a"))
  parts <- split_histories(x)
  expect_equal(as.list(parts$train), list(ann = c("a", "b"), bob = x$bob, cy = "b"))
  expect_equal(as.list(parts$test), list(ann = x$ann[3], cy = "a"))
  expect_equal(parts$train$items, c("a", "b", "c"))
  expect_equal(split_histories(x, items = letters)$train$items, letters)
  expect_equal(lengths(split_histories(x, open_basket = TRUE)$test), c(ann = 1, bob = 1, cy = 1))
  expect_named(split_histories(x, min_items = 3)$test, "ann")
  expect_equal(lengths(split_histories(list(a = 1:100), test_share = 0.07)$test), c(a = 7))
})

test_that("any log is divided without loss or leak, whatever the order of its rows", {
  for (seed in 1:20) {
    set.seed(seed)
    log <- basket_log()
    open <- seed %% 2 == 0
    share <- stats::runif(1, 0.05, 0.5)
    split <- function(log) {
      force(log)
      withr::with_seed(seed, split_histories(log, test_share = share, open_basket = open))
    }
    parts <- split(log)
    expect_identical(split(log[sample(nrow(log)), ]), parts)
    train <- merge(as.data.frame(parts$train), log)
    test <- merge(as.data.frame(parts$test), log)
    expect_equal(sort(paste(c(train$user, test$user), c(train$item, test$item))),
                 sort(paste(log$user, log$item)))
    tested <- names(parts$test)
    wait <- tapply(test$time, test$user, min)[tested] - tapply(train$time, train$user, max)[tested]
    expect_gte(min(wait), if (open) 0 else 1)
    extra <- lengths(parts$test) - ceiling(share * c(table(log$user)[tested]))
    expect_true(all(if (open) extra == 0 else extra >= 0))
    expect_equal(train$rank, stats::ave(train$time, train$user, FUN = function(time) {
      rank(time, ties.method = "min")
    }))
  }
})

test_that("each item of an open basket is as likely to be held out", {
  set.seed(1)
  parts <- split_histories(rep(list(list(1:5)), 2000), open_basket = TRUE)
  expect_gt(stats::chisq.test(table(unlist(parts$test)))$p.value, 0.001)
  expect_length(unique(unlist(parts$test)), 5)
})

test_that("one date divides everybody's events, with or without the repeats", {
  set.seed(1)
  orders <- rbind(staple_orders(20), data.frame(user = 99, item = 1, time = as.Date("2024-03-01")))
  at <- as.Date("2024-02-12")
  events <- function(x) {
    events <- events_of(x)
    sort(paste(x$users[entry_rows(events)], x$items[events$item], events$time))
  }
  parts <- split_histories(orders, at = at, repeats = TRUE)
  expect_equal(events(parts$train), events(as_orderings(orders[orders$time < at, ])))
  expect_equal(events(parts$test), events(as_orderings(orders[orders$time >= at, ])))
  expect_equal(split_histories(orders, at = "2024-02-12", repeats = TRUE), parts)
  expect_equal(split_histories(orders, at = as.POSIXct(at), repeats = TRUE), parts)
  firsts <- orders[!duplicated(orders[1:2]), ]
  expect_equal(events(split_histories(orders, at = at)$test),
               events(as_orderings(firsts[firsts$time >= at, ])))
  expect_error(split_histories(orders, at = "2030-01-01"), "nothing to test")
  expect_error(split_histories(orders, at = 5), "one date or time")
  expect_error(split_histories(orders, at = at, test_share = 0.1), "leave out")
})

test_that("a user's training part has no repeat from after the cut", {
  log <- data.frame(user = 1, item = c(1, 2, 1, 3, 1, 2), time = 1:6)
  expect_equal(split_histories(log)$train$events$item, c(1, 2, 1))
  parts <- split_histories(log, repeats = TRUE)
  expect_equal(parts$train$events$item, c(1, 2, 1, 3))
  expect_equal(unlist(parts$test, use.names = FALSE), c(1, 2))
})

test_that("what cannot be split is refused with advice", {
  expect_error(split_histories(list(list(1:5))), "open_basket = TRUE")
  expect_error(split_histories(list(1, 2)), "2 items or more")
  expect_error(split_histories(list(1:5), test_share = 1), "test_share")
  expect_error(split_histories(list(1:5), open = TRUE), "no argument")
})

test_that("a part of a training part that was cut by user does not use the calendar either", {
  set.seed(1)
  train <- split_histories(staple_orders(), repeats = TRUE)$train
  for (part in list(train[1:150], as_orderings(train, items = 120:1))) {
    expect_false(hybrid_fit(part)$signals$has_calendar)
  }
})
