# The definitions, user by user. `lists` holds each user's recommendations.
plain_scores <- function(lists, parts, n) {
  wanted <- lapply(as.list(parts$test), unlist)
  lists <- lapply(lists[names(wanted)], utils::head, n)
  credit <- function(ranks) sum(1 / log2(ranks + 1))
  ndcg <- mapply(lists, wanted, FUN = function(shown, items) {
    credit(which(shown %in% items)) / credit(seq_len(min(n, length(items))))
  })
  recall <- mapply(function(shown, items) mean(items %in% shown), lists, wanted)
  cover <- function(lists) mean(unique(unlist(parts$train)) %in% unlist(lists))
  without <- vapply(seq_along(lists), function(user) cover(lists[-user]), 0)
  list(
    ndcg = ndcg, recall = recall, coverage = cover(lists),
    coverage_se = sqrt((length(lists) - 1) * mean((without - mean(without))^2))
  )
}

test_that("scores and their errors follow the definitions", {
  for (seed in 1:10) {
    set.seed(seed)
    parts <- split_histories(basket_log(n_items = 30))
    n <- sample(6, 1)
    lists <- lapply(as.list(parts$train), function(owned) sample(paste0("i", 1:33), sample(0:8, 1)))
    table <- data.frame(
      user = rep(names(lists), lengths(lists)), item = unlist(lists),
      rank = sequence(lengths(lists))
    )
    found <- score_recommendations(table[sample(nrow(table)), ], parts, n = n)
    counts <- table(factor(unlist(parts$train), parts$train$items))
    popular <- lapply(as.list(parts$train), function(owned) {
      setdiff(names(counts)[order(-counts)], unlist(owned))
    })
    expected <- lapply(list(lists, popular), plain_scores, parts, n)
    error <- function(values) stats::sd(values) / sqrt(length(values))
    for (row in 1:2) {
      plain <- expected[[row]]
      gap <- expected[[1]]$ndcg - plain$ndcg
      expect_equal(unname(unlist(found[row, -1])), c(
        length(gap), mean(plain$ndcg), error(plain$ndcg), mean(plain$recall), error(plain$recall),
        plain$coverage, plain$coverage_se, mean(gap), error(gap)
      ))
    }
    expect_equal(score_recommendations(table[1:2], parts, n = n), found)
    expect_equal(score_recommendations(cbind(table[1:2], score = -table$rank), parts, n = n), found)
  }
})

test_that("a fit scores as its recommendations do, and must not have seen the test part", {
  set.seed(1)
  x <- three_groups()$orderings
  parts <- split_histories(x)
  fit <- quiet_fit(parts$train, iter = 20)
  found <- score_recommendations(list(fit = fit, table = recommend(fit)), parts, n = 2)
  expect_equal(found$model, c("fit", "table", "popularity"))
  expect_equal(found$gap[2], 0)
  expect_gt(found$gap[3], 5 * found$gap_se[3])
  expect_error(score_recommendations(quiet_fit(x, iter = 5), parts), "has seen 300")
  newcomer <- list(train = parts$train, test = list(new = 1:12))
  expect_equal(score_recommendations(fit, newcomer)$ndcg, c(1, 1))
})

test_that("repeat purchases are not asked for", {
  parts <- list(train = list(a = 1:2, b = 2:3), test = list(a = 2:3, b = 3))
  found <- score_recommendations(data.frame(user = "a", item = 3), parts)
  expect_equal(c(found$n_users[1], found$recall[1]), c(1, 1))
})

test_that("with repeats and dates, the baselines are the strong ones", {
  train <- data.frame(
    user = c(1, 1, 1, 2, 2, 2, 3), item = c("b", "b", "a", "a", "a", "a", "c"),
    time = as.Date("2024-01-01") + c(1, 2, 3, 1, 2, 3, 90)
  )
  test <- data.frame(user = 1:3, item = c("b", "c", "a"), time = as.Date("2024-06-01"))
  guess <- data.frame(user = 1, item = "b")
  found <- score_recommendations(guess, list(train = train, test = test), repeats = TRUE)
  expect_equal(found$model[-1], c("own most-bought", "recent bestsellers", "popularity"))
  credit <- function(ranks) mean(1 / log2(ranks + 1))
  expect_equal(found$ndcg, c(1 / 3, credit(c(1, 3, 2)), credit(c(3, 1, 2)), credit(c(2, 3, 1))))
})

test_that("a fit of other people with the same ids is scored, and a leak is still refused", {
  set.seed(1)
  walks <- ring_walks()
  parts <- split_histories(walks)
  others <- hybrid_fit(ring_walks())
  found <- score_recommendations(list(fit = others, table = recommend(others, parts$train)), parts)
  expect_equal(found$gap[2], 0)
  expect_error(score_recommendations(hybrid_fit(walks), parts), "has seen")
  orders <- staple_orders(40)
  parts <- split_histories(orders, at = "2024-02-20", repeats = TRUE)
  expect_error(score_recommendations(hybrid_fit(orders), parts, repeats = TRUE), "has seen")
  new_only <- split_histories(orders, at = "2024-02-20")
  guess <- data.frame(user = 1, item = 1)
  expect_warning(score_recommendations(guess, new_only, repeats = TRUE), "no re-order")
  later <- hybrid_fit(orders[orders$time > as.Date("2024-02-01"), ])
  expect_error(score_recommendations(later, parts, repeats = TRUE), "has seen")
})

test_that("a fit with nothing to recommend scores 0", {
  parts <- list(train = list(a = 1:2, b = 2:1), test = list(a = 3, b = 4))
  expect_equal(score_recommendations(hybrid_fit(parts$train), parts)$ndcg, c(0, 0))
})

test_that("bad input is named", {
  parts <- list(train = list(a = 1:2), test = list(a = 3))
  score <- function(x, ...) score_recommendations(x, parts, ...)
  good <- data.frame(user = "a", item = 3)
  expect_error(score(data.frame(user = "a", item = c(3, 3))), "twice")
  expect_error(score(data.frame(user = "z", item = 3)), "None of")
  expect_error(score(data.frame(user = "a", sku = 3)), "columns")
  expect_error(score(cbind(good, score = NA)), "none missing")
  expect_error(score(list(good)), "distinct name")
  expect_error(score(1), "must be a fit")
  expect_error(score(good, k = 5), "must be empty")
  expect_error(score_recommendations(good, parts["train"]), "`split`")
  expect_error(score_recommendations(good, list(train = list(1), test = list(1))), "nothing")
})
