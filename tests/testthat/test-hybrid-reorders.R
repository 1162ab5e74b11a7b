set.seed(1)
orders <- staple_orders()
staples <- attr(orders, "staples")
parts <- split_histories(orders, at = max(orders$time), repeats = TRUE)
fit <- hybrid_fit(parts$train)
key <- function(log) paste(log$user, log$item)

test_that("re-orders are recommended only on request", {
  owned <- key(orders[orders$time < max(orders$time), ])
  expect_false(any(key(recommend(fit)) %in% owned))
  best <- recommend(fit, n = 1, repeats = TRUE, reasons = 1)
  expect_gt(mean(best$item == staples[1, ]), 0.75)
  expect_equal(best$because_1, best$item)
  expect_output(print(fit), "With re-orders .* Own most-bought")
  expect_true("own_count" %in% tidy(fit)$signal)
})

test_that("scores with repeats are the probabilities of the next basket's items", {
  best <- recommend(fit, n = 200, repeats = TRUE)
  expect_equal(c(rowsum(best$score, best$user)), rep(1, 200), tolerance = 1e-5)
  basket <- orders[orders$time == max(orders$time), ]
  found <- (1 / tabulate(basket$user))[basket$user][match(key(best), key(basket))]
  is_again <- key(best) %in% key(as.data.frame(parts$train))
  for (rows in list(best$rank == 1, best$rank %in% 2:3, best$rank > 10, is_again)) {
    expect_equal(sum(best$score[rows]), sum(found[rows], na.rm = TRUE), tolerance = 0.15)
  }
})

test_that("a fitted user gets the same answer by id and from the log", {
  history <- orders[orders$user == 7 & orders$time < max(orders$time), ]
  for (open_basket in c(FALSE, TRUE)) {
    ask <- function(...) recommend(fit, ..., repeats = TRUE, open_basket = open_basket)
    everyone <- ask()
    expect_equal(ask(users = 7), everyone[everyone$user == 7, ], ignore_attr = TRUE)
    expect_equal(ask(history), ask(users = 7))
    two <- ask(history)[c(1, 9), ]
    expect_equal(ask(history, candidates = two$item)$score, two$score)
  }
})

test_that("an item that the user had before stays in the open cart", {
  set.seed(2)
  # A visit takes one pair: an odd item and the next.
  pair <- sample(15, 3000, replace = TRUE)
  log <- data.frame(
    user = rep(1:1000, each = 6), item = c(rbind(2 * pair - 1, 2 * pair)), time = rep(1:3, each = 2)
  )
  shop <- hybrid_fit(log)
  cart <- data.frame(user = 1, item = c(1, 7, 1), time = 1:3)
  expect_equal(recommend(shop, cart, n = 1, open_basket = TRUE)$item, 2)
  with_repeats <- recommend(shop, cart, n = 30, open_basket = TRUE, repeats = TRUE)
  expect_setequal(with_repeats$item, 2:30)
  # A cart of unknown items does not turn the visit before it into the cart.
  cart$item[3] <- 99
  expect_message(unknown <- recommend(shop, cart, open_basket = TRUE), "never saw")
  expect_equal(unknown, recommend(shop, cart[1:2, ]))
})

test_that("the calendar finds what sells now", {
  set.seed(3)
  # Ten items are in season for a month each. Users are active for a few days.
  day <- rep(sample(300, 1500, replace = TRUE), each = 4) + 1:4
  item <- 10 * (day %/% 31) + sample(10, 6000, replace = TRUE)
  log <- data.frame(user = rep(1:1500, each = 4), item, time = as.Date("2024-01-01") + day)
  expect_true(all(recommend(hybrid_fit(log), list(integer()), n = 5)$item > 90))
})

test_that("a log whose events dwindle has no present to recommend for", {
  expect_output(print(fit), "sales up to 2024-02-19")
  is_kept <- orders$time < max(orders$time) | orders$user <= 10
  expect_false(hybrid_fit(orders[is_kept, ])$signals$has_calendar)
  expect_false(hybrid_fit(split_histories(orders)$train)$signals$has_calendar)
})

test_that("the calendar finds the item that is due", {
  set.seed(4)
  # Users come every day or so, and take each of six items again once its own gap has passed.
  log <- do.call(rbind, lapply(1:150, function(user) {
    days <- lapply(4 * (2:7), function(gap) seq(sample(gap, 1), 120, by = gap))
    data.frame(user, item = rep(1:6, lengths(days)), time = as.Date("2024-01-01") + unlist(days))
  }))
  is_test <- log$time > as.Date("2024-04-20")
  test <- log[is_test, ]
  test <- test[test$time == stats::ave(test$time, test$user, FUN = min), ]
  blind <- hybrid_control(signals = setdiff(hybrid_control()$signals, "calendar"))
  fits <- list(
    dated = hybrid_fit(log[!is_test, ]), blind = hybrid_fit(log[!is_test, ], control = blind)
  )
  parts <- list(train = log[!is_test, ], test = test)
  scores <- score_recommendations(fits, parts, n = 1, repeats = TRUE)
  expect_gt(scores$gap[2], 2 * scores$gap_se[2])
  expect_gt(scores$ndcg[1], 1.5 * scores$ndcg[3])
})

test_that("any small log with repeats gives a proper distribution, on any threads", {
  for (seed in 1:20) {
    set.seed(seed)
    n <- sample(c(3, 30, 600), 1)
    draw <- function(choices) sample(sample(choices, 1), n, replace = TRUE)
    log <- data.frame(user = draw(c(1, 5, 90)), item = draw(c(1, 4, 40)), time = draw(c(2, 9, 400)))
    if (seed %% 3 > 0) log$time <- as.Date("2024-01-01") + log$time
    log <- rbind(log, transform(log[1, ], time = time + 1))
    aim <- sample(c("soon", "next"), 1)
    fit_on <- function(threads) withr::with_seed(1, hybrid_fit(log, aim = aim, threads = threads))
    small <- fit_on(1)
    expect_identical(fit_on(2), small)
    best <- recommend(small, n = 100, repeats = TRUE)
    expect_equal(nrow(best), length(unique(log$user)) * length(unique(log$item)))
    expect_true(all(best$score > 0 & abs(stats::ave(best$score, best$user, FUN = sum) - 1) < 1e-5))
    expect_output(print(summary(small)), "re-order")
  }
})

test_that("an item that is twice in one basket counts once", {
  twice <- rbind(orders, orders[seq(1, nrow(orders), 3), ])
  fit_of <- function(log) withr::with_seed(1, hybrid_fit(log[log$user <= 30, ]))
  expect_identical(fit_of(twice), fit_of(orders))
  expect_equal(recommend(fit, twice, repeats = TRUE), recommend(fit, orders, repeats = TRUE))
})

test_that("a fit that can't recommend re-orders says so", {
  expect_message(recommend(hybrid_fit(list(1:3, 2:4)), repeats = TRUE), "no re-orders")
  old <- readRDS(test_path("fixtures", "orderings-1-fits-1.rds"))$objects$hybrid_fit
  expect_error(recommend(old, repeats = TRUE), "needs a refit")
  expect_error(recommend(fit, repeats = NA), "`repeats`")
})
