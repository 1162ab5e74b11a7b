test_that("sigma, the rank and the features of simulated data come back", {
  cases <- data.frame(
    rank = c(3, 1, 6, 4), sigma = c(0.5, 0.3, 0.6, -0.4), alpha = c(30, 200, 30, 6000),
    interest = c(0.5, 0.1, 0.7, 0.01)
  )
  for (i in if (is_long_run()) seq_len(nrow(cases)) else 1) {
    set.seed(i)
    sim <- do.call(simulate_ccrm, c(n_users = 3000, cases[i, ]))
    fit <- quiet_ccrm(sim$orderings, iter = 200)
    expect_equal(glance(fit)$rank, sim$rank)
    expect_lt(abs(glance(fit)$sigma - sim$sigma), 0.05)
    weights <- coef(fit, n = 1e5)
    found <- matrix(weights$weight[order(weights$feature, weights$item)], ncol = sim$rank)
    closest <- apply(cor(found, sim$w), 2, max)
    expect_gt(min(closest), 0.9)
  }
})

test_that("a default run on simulated data converges", {
  set.seed(1)
  fit <- expect_no_message(ccrm_fit(simulate_ccrm(500, rank = 3, alpha = 40)$orderings))
  expect_equal(unlist(glance(fit)[c("n_features", "converged")]), c(n_features = 3, converged = 1))
})

test_that("Hamiltonian moves free the shares where features overlap", {
  set.seed(1)
  x <- simulate_ccrm(1000, rank = 3)$orderings
  fit <- quiet_ccrm(x, rank = 3, chains = 1, iter = 100)
  step_variance <- function(interval) {
    fit$settings$trajectory_interval <- interval
    shares <- dppl:::chain_shares(quiet_update(fit, iter = 150, warmup = 0))[[1]]
    mean(diff(shares, lag = 3)^2)
  }
  expect_gt(step_variance(3), 2 * step_variance(0))
})

test_that("half of the chains start at random where searches on large data disagree", {
  starts_for <- function(x, seed, rank) {
    withr::with_seed(seed, dppl:::choose_starts(dppl:::as_links(x), rank, NULL, 1))$states
  }
  set.seed(1)
  noise <- as_orderings(replicate(4000, sample(500, 20), simplify = FALSE))
  is_same <- mapply(identical, starts_for(noise, 1, rank = 4), starts_for(noise, 2, rank = 4))
  expect_equal(is_same, rep(c(TRUE, FALSE), each = 3))
  blocks <- as_orderings(block_log(12000), time = NULL)
  expect_identical(starts_for(blocks, 1, rank = 3), starts_for(blocks, 2, rank = 3))
})

test_that("data without features get rank 1", {
  set.seed(1)
  noise <- replicate(400, sample(100, 10), simplify = FALSE)
  popularity <- simulate_ccrm(500, rank = 1)$orderings
  for (x in list(noise, popularity, as.list(1:2000), list(1:2000))) {
    expect_equal(glance(quiet_ccrm(x, chains = 1, iter = 2))$rank, 1)
  }
})

test_that("the search goes on where the first splits of many weak features gain little", {
  set.seed(1)
  links <- dppl:::cpp_prepare_ccrm(simulate_ccrm(5000, rank = 16, alpha = 60)$orderings)
  rank <- dppl:::cpp_choose_rank(links, 128, 2)$rank
  expect_gte(rank, 8)
  expect_lte(rank, 17)
})

test_that("a pilot run finds weak features that the search leaves in doubt", {
  skip_unless_long()
  set.seed(1)
  # So few users are at the edge of what shows eight features.
  logs <- replicate(3, simulate_ccrm(1000, rank = 8)$orderings, simplify = FALSE)
  ranks <- sapply(logs, function(x) {
    c(
      search = dppl:::cpp_choose_rank(dppl:::cpp_prepare_ccrm(x), 20, 1)$rank,
      pilot = glance(quiet_ccrm(x, iter = 10))$rank
    )
  })
  expect_lte(max(abs(ranks["pilot", ] - 8)), 1)
  expect_gt(sum(ranks["pilot", ]), sum(ranks["search", ]))
})

test_that("the learned rank keeps to `max_rank`, and says so", {
  set.seed(1)
  fit <- quiet_ccrm(block_log(), iter = 10, control = ccrm_control(max_rank = 2))
  expect_output(print(fit), "2 features (the most allowed)", fixed = TRUE)
})

test_that("features that the data don't need are left in the remainder", {
  set.seed(1)
  fit <- quiet_ccrm(simulate_ccrm(600, 2, alpha = 40)$orderings, rank = 4, iter = 500, warmup = 500)
  summary <- summary(fit)
  expect_equal(glance(fit)$rank, 4)
  expect_equal(coef(fit, n = 1)$feature, 1:2)
  expect_gt(summary$remainder, 0)
  expect_equal(sum(summary$features$share) + summary$remainder, 1)
  expect_output(print(fit), "4 features, 2 reproduced.*Remainder")
})

test_that("a feature that one chain alone has is not reported", {
  set.seed(1)
  fit <- quiet_ccrm(block_log(), rank = 3, iter = 40)
  spoil <- function(fit, chain) {
    items <- fit$chains[[chain]]$state$mean$items
    own <- fit$matches[[chain]][3]
    fit$chains[[chain]]$state$mean$items[own, ] <- sample(items[own, ])
    fit
  }
  features_of <- function(chains) summary(dppl:::review(Reduce(spoil, chains, fit), 1))$features
  expect_equal(features_of(2)$support, c(1, 1, 0.75))
  expect_equal(nrow(features_of(2:4)), 2)
})

test_that("a seed fixes the fit, whatever the threads", {
  set.seed(1)
  x <- simulate_ccrm(1500, rank = 3, alpha = 40)$orderings
  fit_on <- function(threads, chains) {
    withr::with_seed(2, quiet_ccrm(x, rank = 9, chains = chains, iter = 30, threads = threads))
  }
  expect_identical(fit_on(1, chains = 1), fit_on(2, chains = 1))
  expect_identical(fit_on(1, chains = 2), fit_on(2, chains = 2))
})

test_that("only who has what matters", {
  set.seed(1)
  log <- block_log(60)
  fit_of <- function(...) withr::with_seed(1, quiet_ccrm(..., rank = 2, iter = 20))$chains
  expected <- fit_of(log)
  timed <- transform(log, time = sample(nrow(log)))[sample(nrow(log)), ]
  expect_identical(fit_of(timed), expected)
  expect_identical(fit_of(log[1:2], time = NULL), expected)
  expect_identical(fit_of(log[1:2]), expected)
  expect_identical(fit_of(transform(log, time = "no date")), expected)
  expect_identical(fit_of(log, n_items = 1e9), expected)
  expect_identical(fit_of(log, items = c(sort(unique(log$item), method = "radix"), "zz")), expected)
})

test_that("weights are repeated users", {
  fit <- quiet_ccrm(list(a = 1:2, b = 2:3), weights = 2:1, rank = 1, iter = 10)
  expect_equal(unique(recommend(fit)$user), c("a_1", "a_2", "b_1"))
})

test_that("log_lik is the Bernoulli log-likelihood of the items seen", {
  set.seed(1)
  x <- simulate_ccrm(80, rank = 2)$orderings
  for (rank in c(1, 10)) {
    fit <- quiet_ccrm(x, rank = rank, chains = 1, iter = 20)
    draw <- lapply(fit$chains[[1]]$snapshots[[9]], dppl:::floats_from_bits)
    rates <- crossprod(draw$users, draw$items)
    links <- rates[cbind(dppl:::entry_rows(x), x$item)]
    expected <- sum(log(-expm1(-links))) - (sum(rates) - sum(links))
    expect_equal(fit$chains[[1]]$trace$log_lik[10], expected, tolerance = 1e-5)
  }
})

test_that("odd data gives finite answers", {
  set.seed(1)
  shapes <- list(
    list(1), list(1:50), as.list(1:60), rep(list(1), 40), rep(list(1:6), 40),
    list(integer(), 1:2, integer())
  )
  random <- replicate(12, simplify = FALSE, {
    n_items <- sample(30, 1)
    c(list(1), replicate(sample(30, 1), sample(n_items, sample(0:n_items, 1)), simplify = FALSE))
  })
  for (lists in c(shapes, random)) {
    fit <- quiet_ccrm(lists, rank = sample(list(NULL, 1, 2, 9), 1)[[1]], iter = 40)
    scores <- c(recommend(fit)$score, recommend(fit, list(1, integer()))$score)
    values <- c(
      unlist(posterior::as_draws_df(fit)), unlist(coef(fit)[-2]), unlist(forecast_items(fit, 10))
    )
    expect_true(all(is.finite(values)) && all(scores >= 0 & scores <= 1))
    expect_output(print(fit), "Top items|Remainder: 100%")
    expect_output(print(summary(fit)), "Feature 1|Remainder: 100%")
    expect_equal(unname(rowSums(augment(fit)[-(1:2)])), rep(1, length(lists)), tolerance = 1e-6)
  }
})

test_that("bad requests are refused before any sampling", {
  x <- list(1:2, 2:3)
  expect_error(ccrm_fit(x, rank = 0), "`rank` must be a whole number from 1 to 1,024")
  expect_error(ccrm_fit(x, rnak = 2), "rnak")
  expect_error(ccrm_fit(x, control = dppl_control()), "made by ccrm_control")
  expect_error(ccrm_fit(list(integer())), "nothing to fit")
  expect_error(ccrm_fit(list(1:2e6), rank = 1000), "a fit takes at most 1,000,000,000")
  expect_error(ccrm_fit(list(1:30), weights = 9e5), "entries; the limit is 20,000,000")
  expect_error(ccrm_fit(x, weights = c(1e7, 1)), "users; the limit is 1,000,000")
  expect_error(ccrm_control(sigma_prior = 1), "two numbers")
})

test_that("an edited fit gives an error, not a crash", {
  fit <- quiet_ccrm(list(1:2, 2:3), rank = 2, iter = 5)
  fit$chains[[1]]$state$mean$items <- fit$chains[[1]]$state$mean$items[, 1:2]
  expect_error(recommend(fit), "damaged")
  expect_error(coef(fit), "damaged")
  expect_error(update(fit, iter = 1), "damaged")
})
