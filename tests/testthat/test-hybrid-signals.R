test_that("the ridge is each item's regression on the others", {
  set.seed(1)
  # Sizes on both sides of the inversion's blocks of 96.
  for (n_items in c(2, 7, 96, 97, 300)) {
    x <- as_orderings(basket_log(40, n_items + 3))
    owned <- matrix(0, length(x), length(x$items))
    owned[cbind(entry_rows(x), x$item)] <- 1
    owned <- owned[, seq_len(n_items)]
    penalty <- stats::runif(1, 1, 30)
    found <- float_table(cpp_fit_ridge(x, n_items, penalty, 2))
    expect_equal(diag(found), double(n_items))
    for (item in unique(c(1, sample(n_items, 2), n_items))) {
      others <- owned[, -item, drop = FALSE]
      gram <- crossprod(others) + diag(penalty, n_items - 1)
      expect_equal(found[-item, item], c(solve(gram, crossprod(others, owned[, item]))),
                   tolerance = 1e-3)
    }
  }
})

test_that("twin items that everyone has do not break the ridge, whatever the penalty", {
  fit <- hybrid_fit(
    list(1:4, c(1, 2, 5), c(2, 1, 3)),
    weights = rep(2e4, 3), control = hybrid_control(penalty = 1e-3, validation_users = 50)
  )
  expect_equal(fit$penalty, 30)
  inverse <- solve(2e4 * crossprod(rbind(c(1, 1, 1, 1, 0), c(1, 1, 0, 0, 1), c(1, 1, 1, 0, 0))) +
                     diag(30, 5))
  expect_equal(float_table(fit$signals$ridge), diag(5) - t(inverse / diag(inverse)),
               tolerance = 0.01)
})

plain_neighbours <- function(x, after) {
  counts <- matrix(0, length(x$items), length(x$items))
  for (history in split(as.data.frame(x), entry_rows(x))) {
    size <- stats::ave(history$rank, history$rank, FUN = length)
    between <- t(outer(history$rank, history$rank + size, `-`))
    distance <- pmax(between, t(between)) + outer(size, size, `+`) %/% 2
    decay <- if (after) (between >= 0) * 2^(-between / 10) else 2^(-distance / 5) * (distance <= 25)
    items <- match(history$item, x$items)
    counts[items, items] <- counts[items, items] + decay / sqrt(outer(size + 3, size + 3))
  }
  diag(counts) <- 0
  n_users <- item_counts(x)
  counts / pmax(rowSums(counts), 1e-9) * n_users / (n_users + 5)
}

test_that("neighbours' rates are the decayed counts of pairs, and only the strongest are kept", {
  for (seed in 1:8) {
    set.seed(seed)
    x <- as_orderings(basket_log(n_items = 25, n_times = sample(c(1, 3, 100), 1)))
    for (after in c(FALSE, TRUE)) {
      expected <- plain_neighbours(x, after)
      rates_of_best <- function(n) neighbour_matrix(cpp_fit_neighbours(x, after, n, 2))
      expect_equal(rates_of_best(100), expected, tolerance = 1e-5)
      strongest <- apply(expected, 1, function(rates) sum(sort(rates, decreasing = TRUE)[1:3]))
      expect_equal(rowSums(rates_of_best(3)), strongest, tolerance = 1e-5)
    }
  }
})

test_that("sampling large baskets leaves the rates as they are on average", {
  x <- expand_weights(as_orderings(list(list(1:600)), weights = 6))
  rates <- neighbour_matrix(cpp_fit_neighbours(x, FALSE, 600, 2))
  expect_equal(rates, (1 - diag(600)) / 599 * 6 / (6 + 5), tolerance = 1e-5)
})

test_that("latent features find planted groups", {
  set.seed(1)
  group <- rep(1:3, each = 10)
  x <- as_orderings(lapply(rep(1:3, 100), function(k) sample(which(group == k), 6)))
  lift <- tcrossprod(float_table(cpp_fit_latent(x, 3, 1, 2)))
  expect_equal(lift, 3 * outer(group, group, `==`), tolerance = 0.02)
  expect_equal(c(lift %*% item_counts(x)) / length(x$item), rep(1, 30), tolerance = 0.01)
})

test_that("lateness rises along histories, and is 0 without order", {
  x <- as_orderings(list(1:5), weights = 50) |> expand_weights()
  expect_true(all(diff(lateness_of(x)) > 0))
  expect_equal(lateness_of(without_order(x)), double(5))
})

test_that("the dense matrix stops at its stated size", {
  set.seed(1)
  fit <- hybrid_fit(ring_walks(), control = hybrid_control(ridge_items = 16))
  expect_length(fit$signals$ridge$values, 16^2)
  expect_setequal(recommend(fit, list(1), n = 100)$item, 2:60)
})
