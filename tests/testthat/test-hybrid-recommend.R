set.seed(1)
walks <- ring_walks(2000, n_items = 200, length = 5)
fit <- hybrid_fit(walks, control = hybrid_control(ridge_items = 50, shortlist = 20))

test_that("scores are the true probabilities of the next item", {
  histories <- ring_walks(50, n_items = 200, length = 4)
  best <- recommend(fit, histories, n = 2)
  step <- (best$item - vapply(histories, `[`, 0, 4)[best$user]) %% 200
  expect_equal(mean(step %in% 1:2), 1, tolerance = 0.03)
  expect_equal(c(sum(best$score[step == 1]), sum(best$score[step == 2])) / 50, 4:3 / 7,
               tolerance = 0.12)
})

test_that("the shortcuts find the very items that scoring all would", {
  set.seed(2)
  histories <- c(walks[1:10], list(integer(), list(1:5), 1:190))
  everything <- recommend(fit, histories, n = 200)
  expect_equal(c(rowsum(everything$score, everything$user)), rep(1, 13), tolerance = 1e-5)
  for (n in c(1, 10, 60)) {
    expect_equal(recommend(fit, histories, n = n), everything[everything$rank <= n, ],
                 ignore_attr = TRUE)
  }
  for (candidates in list(sample(200, 3), sample(200, 120))) {
    chosen <- everything[everything$item %in% candidates, ]
    place <- stats::ave(chosen$rank, chosen$user, FUN = seq_along)
    found <- recommend(fit, histories, n = 5, candidates = candidates)
    expect_equal(found[-3], chosen[place <= 5, -3], ignore_attr = TRUE)
  }
})

test_that("an empty history gets the items' shares, and unseen items are left out", {
  counts <- tabulate(unlist(walks))
  plain <- hybrid_fit(walks, control = hybrid_control(signals = "after"))
  best <- recommend(plain, list(integer()), n = 200)
  expect_equal(best$score, counts[best$item] / sum(counts))
  expect_message(with_unseen <- recommend(fit, list(c(1, 999, 2))), "never saw")
  expect_equal(with_unseen, recommend(fit, list(1:2)))
  expect_equal(nrow(recommend(fit, list(), reasons = 1)), 0)
  expect_equal(nrow(recommend(fit, list(1:200), reasons = 1)), 0)
})

test_that("reasons name the item that leads to the recommendation", {
  set.seed(3)
  # Whoever has "tea 3" has "pot 3", and the biscuits tell nothing.
  pairs <- lapply(1:600, function(user) {
    list(c(paste(c("tea", "pot"), rep(sample(12, 2), each = 2)), paste("biscuit", sample(30, 1))))
  })
  shop <- hybrid_fit(pairs)
  histories <- list(a = list(c("tea 3", "biscuit 1", "tea 7")), none = character(), b = "pot 5")
  best <- recommend(shop, histories, n = 2, reasons = 2)
  expect_equal(best[1:4], recommend(shop, histories, n = 2))
  expect_setequal(best$item[c(1, 2, 5)], c("pot 3", "pot 7", "tea 5"))
  expect_equal(best$because_1[1:2], sub("pot", "tea", best$item[1:2]))
  expect_equal(best$because_1[3:5], c(NA, NA, "pot 5"))
  expect_equal(best$because_2[3:5], rep(NA_character_, 3))
  weighted <- recommend(fit, list(1:3, 11:13), weights = 2:1, n = 1, reasons = 1)
  expect_equal(weighted$because_1, c(3, 3, 13))
})

test_that("ids come back as they went in", {
  log <- data.frame(
    user = c("007", "007", "7", "=1+1"), item = c("{x}", "%s", "{x}", "b"), time = 1:4
  )
  best <- recommend(hybrid_fit(log, items = c("unsold", "{x}", "%s", "b")), n = 5)
  expect_named(best, c("user", "item", "rank", "score"))
  expect_equal(best$user, c("007", "7", "7", "=1+1", "=1+1"))
  expect_equal(best$item[1:2], c("b", "%s"))
  expect_type(recommend(hybrid_fit(list(1:3, 2:5)))$item, "integer")
})

test_that("a fit gives the same answer in other processes", {
  skip_if_not_installed("future")
  expected <- recommend(fit, walks[1:9], reasons = 1)
  file <- withr::local_tempfile()
  saveRDS(fit, file, compress = FALSE)
  before <- future::plan("multisession", workers = 2)
  withr::defer(future::plan(before))
  expect_identical(recommend(fit, walks[1:9], reasons = 1), expected)
  some <- walks[1:9]
  reloaded <- future::future(dppl::recommend(readRDS(file), some, reasons = 1))
  expect_identical(future::value(reloaded), expected)
})

test_that("bad arguments and damaged fits are errors", {
  expect_error(recommend(fit, open_basket = NA), "`open_basket`")
  expect_error(recommend(fit, open = TRUE), "must be empty")
  expect_error(recommend(fit, reasons = -1), "`reasons`")
  expect_error(recommend(replace(fit, "version", 99L)), "version")
  for (signal in c("ridge", "together", "sales")) {
    damaged <- fit
    damaged$signals[[signal]][[1]] <- damaged$signals[[signal]][[1]][-1]
    expect_error(recommend(damaged), "damaged")
  }
})
