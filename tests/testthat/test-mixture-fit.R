test_that("a seed fixes the result, whatever the threads", {
  set.seed(1)
  x <- simulate_pl_mixture(3000, n_liked = 30, list_length = 20, epsilon = 1e-7)$orderings
  fit_with <- function(seed, threads, chains) {
    set.seed(seed)
    quiet_fit(x, chains = chains, iter = 6, threads = threads)
  }
  expect_identical(fit_with(1, 2, chains = 1), fit_with(1, 1, chains = 1))
  expect_identical(fit_with(1, 2, chains = 3), fit_with(1, 1, chains = 3))
  expect_false(identical(fit_with(2, 1, chains = 1)$chains, fit_with(1, 1, chains = 1)$chains))
})

test_that("counts give the very draws of repeated rows", {
  rows <- list(1:3, c(2, 1), list(3, 1:2), 4)
  counts <- c(150, 90, 70, 2)
  set.seed(2)
  weighted <- quiet_fit(rows, weights = counts, iter = 20)
  set.seed(2)
  repeated <- quiet_fit(rep(rows, counts), iter = 20)
  expect_equal(unname(partition_draws(weighted)), unname(partition_draws(repeated)))
  expect_length(partition(weighted), sum(counts))
})

test_that("the order of a log's rows does not reach the fit", {
  log <- retail[retail$user %in% unique(retail$user)[1:40], ]
  fit_log <- function(rows) {
    force(rows)
    set.seed(3)
    suppressMessages(dppl_fit(log[rows, ], iter = 10))
  }
  expect_identical(fit_log(sample(nrow(log))), fit_log(seq_len(nrow(log))))
})

test_that("a complete order that ends in a tie fits as the top list before it", {
  draws_of <- function(x) {
    set.seed(4)
    quiet_fit(x, items = 1:5, iter = 20)$chains
  }
  top <- list(c(1, 2), 3, c(2, 1, 5, 4), c(4, 1))
  complete <- list(list(1, 2, 3:5), list(3, c(1, 2, 4, 5)), c(2, 1, 5:3), list(4, 1, c(2, 3, 5)))
  expect_identical(draws_of(complete), draws_of(top))
})

test_that("the catalogue's size costs no memory", {
  set.seed(5)
  sim <- simulate_pl_mixture(200, n_items = 1e15, list_length = 10, epsilon = 1e-14)
  fit <- quiet_fit(sim$orderings, iter = 10)
  expect_lt(object.size(fit), 2e6)
  expect_equal(variation_of_information(partition(fit), sim$cluster), 0)
  expect_true(is_all_finite(fit))
})

test_that("degenerate data gives a finite fit", {
  set.seed(6)
  cases <- list(
    list(list(1:3)), list(list(1, 1, 1)), list(list(1, integer(), NULL), n_items = 3),
    list(rep(list(1:150), 80)), list(rep(list(1:150), 5), n_items = 1e6),
    list(replicate(30, sample(6), simplify = FALSE)), list(list(list(1:4), list(1:4))),
    list(list(1:2, 3:4, 2:1, 5), unranked = "unknown", items = 1:7),
    list(list(1:300, c(2, 1), 300:1), n_items = 1e6, beta = 1e-12),
    list(list(1:3, 3:1), alpha = 1e9, beta = 1e9),
    list(list(1:3, 3:1), alpha = 1e-100, beta = 1e-100),
    list(list(1:3, 3:1), n_clusters = 1e6),
    list(rep(list(1:3, 3:1), 70), unranked = "unknown", beta = 1e-100)
  )
  for (case in cases) {
    expect_true(is_all_finite(do.call(quiet_fit, c(case, iter = 40))))
    if (is.null(case$unranked) && !is.list(case[[1]][[1]])) {
      expect_true(is_all_finite(do.call(quiet_fit, c(case, iter = 10, sampler = "paper"))))
    }
  }
})

test_that("random small inputs give valid partitions and finite answers", {
  set.seed(7)
  for (case in 1:30) {
    n_items <- sample(c(2:6, 40), 1)
    users <- replicate(sample(12, 1), simplify = FALSE, {
      items <- sample.int(n_items, sample.int(n_items, 1))
      unname(split(items, cumsum(runif(length(items)) < 0.7)))
    })
    fit <- quiet_fit(
      users,
      n_items = n_items + sample(c(0, 1, 1e6), 1), unranked = sample(c("below", "unknown"), 1),
      weights = sample(c(1, 2, 80), length(users), replace = TRUE), chains = 2, iter = sample(8, 1)
    )
    shares <- summary(fit)$clusters$share
    expect_false(is.unsorted(rev(round(shares, 5))))
    expect_true(all(shares > 0) && all(partition(fit) %in% seq_along(shares)))
    expect_true(is_all_finite(fit))
  }
})

test_that("bad arguments are refused by name, before any sampling", {
  x <- list(1:3, 3:1)
  bad <- list(
    alpha = -1, alpha = NA, beta = 0, beta = c(1, 2), iter = 0.5, iter = 1e7, warmup = -1,
    chains = 0, chains = 1e4, n_clusters = 2.5, threads = "2", verbose = NA, sampler = "gibbs",
    control = list(), n_items = 2, itre = 10, n_cluster = 2
  )
  set.seed(8)
  before <- .Random.seed
  for (i in seq_along(bad)) expect_error(do.call(dppl_fit, c(list(x), bad[i])), names(bad)[i])
  expect_identical(.Random.seed, before)
  expect_error(dppl_control(alpha_prior = 1), "alpha_prior")
  expect_error(dppl_fit(x, chains = 256, iter = 1e6), "fewer chains")
  expect_error(dppl_fit(list()), "nothing to fit")
  expect_error(dppl_fit(list(integer())), "nothing to fit")
  expect_error(dppl_fit(x, weights = c(1e9, 1)), "at most 100,000,000")
})

test_that("the paper's sampler refuses what the paper does not cover", {
  expect_error(dppl_fit(list(list(1:2), 3), sampler = "paper"), "does not cover ties")
  expect_error(dppl_fit(list(1:2), unranked = "unknown", sampler = "paper"), "subset rankings")
})

test_that("damaged objects are errors, not crashes", {
  x <- as_orderings(list(1:3, 3:1))
  fit <- quiet_fit(x, iter = 5)
  x$item[2] <- 99L
  expect_error(dppl_fit(x), "damaged")
  shorter <- fit
  shorter$data <- fit$data[1]
  expect_error(update(shorter, iter = 1), "damaged")
  fit$chains[[1]]$state$snapshot$item[1] <- 99L
  expect_error(predict(fit), "damaged")
})

test_that("the search does not split a crowd of users who all have one list", {
  withr::local_seed(1)
  x <- as_orderings(list(1:3, c(2, 1, 3), 3:1), weights = c(1e6, 4, 1))
  fit <- quiet_fit(x, chains = 1, warmup = 25, iter = 5)
  expect_lt(max(posterior::as_draws_df(fit)$n_clusters), 8)
})
