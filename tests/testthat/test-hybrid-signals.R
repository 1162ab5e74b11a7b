test_that("the ridge is each item's regression on the others", {
  set.seed(1)
  # Sizes on both sides of the inversion's blocks of 96.
  for (n_items in c(2, 7, 96, 97, 300)) {
    x <- as_orderings(basket_log(40, n_items + 3))
    owned <- matrix(0, length(x), length(x$items))
    owned[cbind(entry_rows(x), x$item)] <- 1
    owned <- owned[, seq_len(n_items)]
    penalty <- stats::runif(1, 1, 30)
    found <- float_table(cpp_fit_ridge(event_log(x), n_items, penalty, 2))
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

fitted_neighbours <- function(x, signal, n) {
  tables <- rep(list(no_neighbours), 3)
  sizes <- n * (neighbour_signals == signal)
  found <- cpp_fit_neighbours(event_log(x), tables, seq_along(x$items), sizes, 2)
  neighbour_matrix(found[[which.max(sizes)]])
}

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
    x <- as_orderings(basket_log(n_items = 21, n_times = sample(c(1, 3, 100), 1)))
    for (after in c(FALSE, TRUE)) {
      expected <- plain_neighbours(x, after)
      rates_of_best <- function(n) fitted_neighbours(x, if (after) "after" else "together", n)
      expect_equal(rates_of_best(100), expected, tolerance = 1e-5)
      strongest <- apply(expected, 1, function(rates) sum(sort(rates, decreasing = TRUE)[1:3]))
      expect_equal(rowSums(rates_of_best(3)), strongest, tolerance = 1e-5)
    }
  }
})

test_that("sampling large baskets leaves the rates as they are on average", {
  x <- expand_weights(as_orderings(list(list(1:600)), weights = 30))
  rates <- fitted_neighbours(x, "together", 600)
  expect_equal(rates, (1 - diag(600)) / 599 * 30 / (30 + 5), tolerance = 1e-5)
})

test_that("latent features find planted groups", {
  set.seed(1)
  group <- rep(1:3, each = 10)
  x <- as_orderings(lapply(rep(1:3, 100), function(k) sample(which(group == k), 6)))
  lift <- tcrossprod(float_table(cpp_fit_latent(event_log(x), 3, 1, 2)))
  expect_equal(lift, 3 * outer(group, group, `==`), tolerance = 0.02)
  expect_equal(c(lift %*% item_counts(x)) / length(x$item), rep(1, 30), tolerance = 0.01)
})

test_that("lateness rises along histories, and is 0 without order", {
  log <- event_log(as_orderings(list(1:5), weights = 50))
  expect_true(all(diff(cpp_fit_popularity(log)$lateness) > 0))
  expect_equal(cpp_fit_popularity(without_order(log))$lateness, double(5))
})

test_that("sales are decayed counts of the events up to each date", {
  set.seed(1)
  orders <- staple_orders(30, n_items = 12)
  day <- as.double(orders$time)
  dates <- min(day) + c(10, 21, 60)
  sales <- cpp_fit_sales(event_log(as_orderings(orders), with_days = TRUE), dates)
  found <- array(floats_from_bits(matrix(sales$values, 4)), c(4, 12, 3))
  for (k in 1:3) {
    count <- function(half_life) {
      c(rowsum((day <= dates[k]) * 0.5^((dates[k] - day) / half_life), orders$item))
    }
    prior <- 0.05 * sum(count(12)) + 100
    shares <- (count(12) + prior * proportions(count(Inf))) / (sum(count(12)) + prior)
    expect_equal(found[2, , k], shares, tolerance = 1e-5)
    expect_equal(found[4, , k], dates[k] - unname(c(tapply(day, orders$item, min))))
  }
})

test_that("the sequence model learns what follows two items together", {
  set.seed(1)
  # The third item is a function of the first two, and neither of them tells anything alone.
  triples <- function(n) {
    first <- sample(4, n, replace = TRUE)
    second <- sample(4, n, replace = TRUE)
    Map(c, first, 4 + second, 9 + (first + second) %% 4)
  }
  fit <- hybrid_fit(triples(6000), aim = "next", control = hybrid_control(validation_users = 300))
  asked <- triples(50)
  best <- recommend(fit, lapply(asked, utils::head, 2), n = 1)
  expect_equal(best$item, vapply(asked, `[`, 0, 3))
  expect_output(print(fit), "a sequence model of 12 items")
})

test_that("the dense matrix stops at its stated size", {
  set.seed(1)
  fit <- hybrid_fit(ring_walks(), control = hybrid_control(ridge_items = 16))
  expect_length(fit$signals$ridge$values, 16^2)
  expect_setequal(recommend(fit, list(1), n = 100)$item, 2:60)
})
