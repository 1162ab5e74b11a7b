set.seed(1)
orders <- staple_orders()
today <- max(orders$time)
before <- hybrid_fit(orders[orders$time < today, ])

test_that("an update has the events and the counts of a refit", {
  updated <- update(before, orders[orders$time == today, ])
  refit <- hybrid_fit(orders)
  expect_equal(updated$data, refit$data)
  by_label <- function(fit) fit$signals$n_users[fit$numbers]
  expect_equal(by_label(updated), by_label(refit))
  expect_equal(updated$signals$sales$dates, as.double(today))
  expect_equal(recommend(updated, repeats = TRUE), recommend(updated, orders, repeats = TRUE))
  expect_equal(update(updated, orders[orders$time == today, ])$data, updated$data)
})

test_that("new customers and new items are recommended at once", {
  new <- data.frame(user = rep(181:230, each = 2), item = c(501, 502), time = today)
  updated <- update(before, rbind(new, data.frame(user = 231, item = 501, time = today)))
  expect_equal(recommend(updated, users = 231, n = 1, open_basket = TRUE)$item, 502)
  expect_equal(similar_items(updated, 501, n = 1)$other, 502)
  expect_equal(glance(updated)$n_users, 231)
})

test_that("without times, new events come after the old ones", {
  fit <- hybrid_fit(list(a = c("x", "y"), b = c("y", "z"), c = c("z", "x", "y")))
  updated <- update(fit, list(a = "w", d = "x"))
  expect_equal(as.list(updated$data)[c("a", "d")], list(a = c("x", "y", "w"), d = "x"))
  expect_message(update(fit, list(d = letters)), "refit")
})

test_that("a fit of the first format can be updated", {
  old <- readRDS(test_path("fixtures", "orderings-1-fits-1.rds"))$objects$hybrid_fit
  updated <- update(old, list(new = c(old$data$items[1], "novelty")))
  expect_equal(nrow(recommend(updated, users = "new", n = 99)), length(old$data$items) - 1)
  expect_error(recommend(updated, repeats = TRUE), "needs a refit")
})

test_that("bad new data is refused by name", {
  expect_error(update(before), "new_data")
  mistyped <- data.frame(user = 1, item = 1, time = as.Date("2042-02-26"))
  expect_warning(update(before, mistyped), "from 2024-02-19 to 2042-02-26")
  expect_error(update(before, list(1:2)), "`new_data` has none")
  expect_error(update(before, data.frame(customer = 1)), "new_data")
})

test_that("ids match across types and spellings", {
  fit <- hybrid_fit(list("7" = c("caf\u00e9", "tea"), "8" = c("tea", "jam"), "9" = c("jam", "tea")))
  new <- data.frame(user = 8, item = iconv("caf\u00e9", "UTF-8", "latin1"), time = 1)
  expect_equal(as.list(update(fit, new)$data)[["8"]], c("tea", "jam", "caf\u00e9"))
  expect_equal(recommend(fit, users = 9, candidates = "cafe\u0301 ")$item, "caf\u00e9")
})

test_that("a label that the first format kept with its spaces is still found", {
  fit <- hybrid_fit(list(c("jam", "tea"), c("tea", "egg")))
  fit$data$items[fit$data$items == "tea"] <- "tea "
  expect_silent(best <- recommend(fit, list("tea ")))
  expect_setequal(best$item, c("jam", "egg"))
})
