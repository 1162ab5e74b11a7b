shop <- data.frame(
  user = c("bob", "ann", "ann", "ann", "ann"), item = c("egg", "tea", "jam", "tea", "jam"),
  time = as.Date("2024-03-01") + c(1, 0, 7, 7, 7)
)

events_in <- function(x) as.data.frame(x, repeats = TRUE)[c("user", "item", "time")]

kept_times <- function(time, ...) {
  log <- data.frame(user = 1, item = seq_along(time))
  log$time <- time
  events_in(as_orderings(log, ...))$time
}

test_that("a log keeps its repeats and times, and shows them on request", {
  x <- as_orderings(shop)
  expect_identical(x$events, list(
    item = c(3L, 2L, 2L, 3L, 1L), start = c(0L, 4L, 5L), time = 19783 + c(0, 7, 7, 7, 1),
    kind = "date"
  ))
  expect_identical(lengths(x), c(ann = 2L, bob = 1L))
  expect_identical(as.list(x)$ann, c("tea", "jam"))
  expect_identical(as.list(x, repeats = TRUE)$ann, list("tea", c("jam", "jam", "tea")))
  expect_named(as.data.frame(x), c("user", "item", "rank"))
  expect_identical(as.data.frame(x, repeats = TRUE)$rank, c(1L, 2L, 2L, 2L, 1L))
  expect_output(print(x), "A log from 2024-03-01 to 2024-03-08, with 2 repeats")
  expect_identical(summary(as_orderings(shop, weights = c(ann = 3, bob = 1)))$n_repeats, 6)
})

test_that("events that say nothing new are not stored", {
  ranks <- data.frame(user = 1, item = 1:4, time = c(1, 2, 2, 4))
  expect_null(as_orderings(ranks)$events)
  expect_null(as_orderings(ranks, time = NULL)$events)
  expect_identical(events_of(as_orderings(ranks))$time, ranks$time)
  expect_identical(count_repeats(as_orderings(shop, time = NULL)), 2L)
})

test_that("dates and date-times come back as such, from any form", {
  days <- as.Date(c("2024-01-31", "2024-02-01"))
  expect_identical(kept_times(days), days)
  expect_identical(kept_times(c("31.01.2024", "1.2.2024")), days)
  expect_identical(kept_times(c(20240131, 20240201), time_format = "%Y%m%d"), days)
  moments <- as.POSIXct("2024-01-31 10:00:01", "UTC") + c(0, 0.25, 1e6)
  expect_identical(kept_times(moments), moments)
  expect_identical(kept_times("2024-01-31T11:00:01+01:00"), moments[1])
  expect_identical(kept_times(c(5, 1.7e9)), c(5, 1.7e9))
  expect_identical(kept_times(c("7", "DNF"), last = "DNF"), c(1, 2))
  expect_type(kept_times("10:30", time_format = "%H:%M"), "double")
})

test_that("dates that read in two ways are kept only as an order", {
  expect_message(time <- kept_times(c("01/02/2024", "01/03/2024")), "time_format")
  expect_identical(time, c(1, 2))
})

test_that("random logs keep every event through subsets, c(), items and weights", {
  withr::local_seed(1)
  for (trial in 1:20) {
    log <- random_log()
    log$time <- as.Date("2024-01-01") + log$time
    x <- as_orderings(log)
    sorted <- log[order(log$user, log$time, log$item, method = "radix"), ]
    expect_equal(events_in(x), sorted, ignore_attr = "row.names")
    expect_identical(as_orderings(events_in(x)), x)
    expect_identical(c(x[1:2], x[0], x[-(1:2)]), x)
    expect_identical(as_orderings(as_orderings(x, items = rev(x$items)), items = x$items), x)
    expect_identical(orderings_with_events(x, events_of(x)), x)
    doubled <- as_orderings(x, weights = rep(2, length(x)))
    expect_identical(doubled[seq(2, length(doubled), 2)]$events, x$events)
  }
})

test_that("c() keeps the repeats, but no dates, if some part has none", {
  expect_message(x <- c(as_orderings(shop), as_orderings(list(cy = "tea"))), "some parts")
  expect_identical(events_in(x)$time, c(1, 2, 2, 2, 1, 1))
  expect_identical(c(as_orderings(shop), as_orderings(list(cy = NULL)))$events$kind, "date")
})

test_that("new histories keep their events in the fit's item numbers", {
  data <- as_orderings(list(c("tea", "jam")), items = c("tea", "jam"))
  expect_message(x <- histories_for(data, shop), "Left out 1 item")
  expect_identical(x$events$item, c(1L, 1L, 2L, 2L))
  expect_identical(x$events$start, c(0L, 4L, 4L))
})

test_that("a mixture does not carry events", {
  expect_message(fit <- dppl_fit(shop, chains = 1, iter = 2), "Left out 2 events")
  expect_null(fit$data$events)
  expect_null(quietly(update(fit, transform(shop, user = toupper(user)), iter = 2))$data$events)
})
