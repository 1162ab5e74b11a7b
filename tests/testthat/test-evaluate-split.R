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
  parts <- split_histories(list(list(1:5)), weights = 2000, open_basket = TRUE)
  expect_gt(stats::chisq.test(table(unlist(parts$test)))$p.value, 0.001)
  expect_length(unique(unlist(parts$test)), 5)
})

test_that("what cannot be split is refused with advice", {
  expect_error(split_histories(list(list(1:5))), "open_basket = TRUE")
  expect_error(split_histories(list(1, 2)), "2 items or more")
  expect_error(split_histories(list(1:5), test_share = 1), "test_share")
  expect_error(split_histories(list(1:5), open = TRUE), "no argument")
})
