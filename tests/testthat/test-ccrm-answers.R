set.seed(1)
log <- block_log()
# The first averages its draws, and the second its chains' means.
small <- quiet_ccrm(log, iter = 100)
large <- quiet_ccrm(block_log(1000), rank = 3, iter = 100)

all_pairs <- function(fit, users) {
  expand.grid(item = fit$data$items, user = users, stringsAsFactors = FALSE)
}

test_that("predict() averages the link probability over the draws, with their interval", {
  pairs <- all_pairs(small, c("u1", "u7"))
  draws <- vapply(dppl:::stored_draws(small, "snapshots"), function(draw) {
    users <- dppl:::floats_from_bits(draw$users)[, match(c("u1", "u7"), names(small$data))]
    c(-expm1(-crossprod(dppl:::floats_from_bits(draw$items), users)))
  }, double(nrow(pairs)))
  expect_equal(predict(small, pairs), rowMeans(draws), tolerance = 1e-5)
  table <- predict(small, pairs, interval = TRUE, level = 0.8)
  expect_named(table, c("user", "item", "probability", "lower", "upper"))
  expect_equal(mean(draws >= table$lower & draws <= table$upper), 0.8, tolerance = 0.08)
})

test_that("link probabilities are calibrated, and their intervals cover the truth", {
  set.seed(1)
  sim <- simulate_ccrm(600, rank = 3, alpha = 40)
  fit <- quiet_ccrm(sim$orderings, rank = 3, iter = 200)
  pairs <- data.frame(user = sample(600, 2e4, TRUE), item = sample(200, 2e4, TRUE))
  truth <- -expm1(-rowSums(sim$gamma[pairs$user, ] * sim$w[pairs$item, ]))
  table <- predict(fit, pairs, interval = TRUE)
  expect_equal(unname(coef(lm(truth ~ table$probability))[2]), 1, tolerance = 0.06)
  expect_equal(mean(truth >= table$lower & truth <= table$upper), 0.95, tolerance = 0.03)
})

test_that("predict() says which pairs it cannot score", {
  pairs <- data.frame(who = c("u1", "nobody", "u2"), item = factor(c("a1", "a1", "new")))
  expect_message(probabilities <- predict(small, pairs, user = "who"), "2 pairs have .* row 2")
  expect_equal(is.na(probabilities), c(FALSE, TRUE, TRUE))
  expect_equal(predict(small, log[0, ]), double())
  expect_error(predict(small, pairs), "no columns? named \"user\"")
  expect_error(predict(small), "must be a data frame")
  brief <- quiet_ccrm(log, rank = 3, iter = 2)
  expect_error(predict(brief, log, interval = TRUE), "too few sweeps")
  expect_true(all(is.na(coef(brief)$lower)))
})

test_that("the weights' intervals need no stored draw", {
  fit_with <- function(megabytes) {
    control <- ccrm_control(draws_mb = megabytes)
    withr::with_seed(1, quiet_ccrm(log, rank = 3, iter = 60, control = control))
  }
  expect_equal(coef(fit_with(0)), coef(fit_with(256)))
})

test_that("the intervals of weights, shares and sigma cover the truth", {
  skip_unless_long()
  set.seed(1)
  results <- replicate(12, {
    sim <- simulate_ccrm(500, rank = 2, alpha = 60, interest = 0.3)
    summary <- summary(quiet_ccrm(sim$orderings, rank = 2, chains = 2, iter = 600), n_items = 50)
    top <- summary$top_items
    rates <- t(t(sim$w) * colSums(sim$gamma))
    weights <- proportions(rates, 2)
    distance <- function(own) sum((top$weight - weights[cbind(top$item, own[top$feature])])^2)
    own <- if (distance(1:2) < distance(2:1)) 1:2 else 2:1
    covered <- function(truth, table) mean(truth >= table$lower & truth <= table$upper)
    c(
      weight = covered(weights[cbind(top$item, own[top$feature])], top),
      share = covered(proportions(colSums(rates))[own], summary$features),
      sigma = covered(sim$sigma, summary$diagnostics[3, ])
    )
  })
  expect_equal(mean(results["weight", ]), 0.95, tolerance = 0.04)
  expect_gte(min(rowSums(results[-1, ])), 9)
})

test_that("augment() gives each user's tastes, for fitted and new users alike", {
  for (fit in list(small, large)) {
    tastes <- augment(fit)
    expect_named(tastes, c("user", ".feature", paste0(".share_", 1:3), ".remainder"))
    block <- match(substr(vapply(as.list(fit$data), function(x) unlist(x)[1], ""), 1, 1), letters)
    expect_equal(tastes$.feature, block)
    rates <- matrix(predict(fit, all_pairs(fit, tastes$user)), ncol = nrow(tastes))
    by_block <- proportions(rowsum(-log1p(-rates), substr(fit$data$items, 1, 1)), 2)
    expect_equal(unname(as.matrix(tastes[3:5])), unname(t(by_block)), tolerance = 0.05)
    expect_equal(augment(fit, fit$data), tastes, tolerance = 0.05)
  }
  mixed <- augment(large, data.frame(user = "ann", item = c("a1", "a2", "c1", "c2")))
  expect_equal(unlist(mixed[3:5], use.names = FALSE), c(0.5, 0, 0.5), tolerance = 0.1)
  expect_error(augment(large, newdata = log), "Use `new_data`")
})

test_that("recommend() gives the pairs that predict() puts highest", {
  for (fit in list(small, large)) {
    users <- names(fit$data)[1:25]
    best <- recommend(fit, n = 4)
    for (user in users) {
      pairs <- all_pairs(fit, user)
      pairs <- pairs[!pairs$item %in% unlist(fit$data[[user]]), ]
      probabilities <- predict(fit, pairs)
      expect_equal(best$item[best$user == user], pairs$item[order(-probabilities)[1:4]])
      expect_equal(best$score[best$user == user], sort(probabilities, TRUE)[1:4], tolerance = 1e-5)
    }
    expect_setequal(recommend(fit, candidates = c("b2", "c9"))$item, c("b2", "c9"))
  }
})

test_that("new users get what fitted users with their items get", {
  for (fit in list(small, large, quiet_ccrm(log, rank = 1, iter = 100))) {
    both <- merge(recommend(fit, n = 5), recommend(fit, fit$data, n = 60), by = c("user", "item"))
    expect_equal(both$score.y, both$score.x, tolerance = 0.1)
  }
  histories <- list(ann = c("b1", "b3", "unheard of"), bob = character())
  expect_message(best <- recommend(large, histories, n = 3), "Left out 1 item")
  expect_match(best$item[best$user == "ann"], "^b")
  expect_equal(best$item[best$user == "bob"][1], "a1")
})

test_that("features are matched across chains, largest first", {
  for (fit in list(small, large)) {
    weights <- coef(fit, n = 3)
    expect_equal(substr(weights$item, 1, 1), rep(c("a", "b", "c"), each = 3))
    expect_true(all(weights$lower < weights$weight & weights$weight < weights$upper))
    expect_equal(c(rowsum(coef(fit)$weight, coef(fit)$feature)), rep(1, 3), tolerance = 1e-5)
    features <- summary(fit)$features
    expect_equal(features$share, c(4, 3, 2) / 9, tolerance = 0.2)
    expect_gt(min(features$support), 0.95)
  }
  expect_named(tidy(small), c("feature", "item", "estimate", "conf.low", "conf.high", "lift"))
  expect_output(print(small), "300 users, 60 items, 1,800 links, 3 features")
  draws <- posterior::as_draws_df(small)
  expect_equal(posterior::variables(draws), c("log_lik", "alpha", "sigma", "scale"))
  expect_equal(diagnostics(small)$mean[3], glance(small)$sigma)
  expect_equal(diagnostics(large)$mean[5:7], summary(large)$features$share, tolerance = 1e-3)
})

test_that("the forecast covers the items that later users bring", {
  skip_unless_long()
  set.seed(1)
  # Of 100 intervals at level 0.8, the test accepts from 70 to 90 hits.
  results <- replicate(100, {
    sigma <- runif(1, -0.5, 0.7)
    x <- simulate_ccrm(900, rank = 2, alpha = 40, sigma = sigma, interest = 0.3)$orderings
    fit <- quiet_ccrm(x[1:300], rank = 2, chains = 1, iter = 150)
    forecast <- forecast_items(fit, 600, level = 0.8)
    n_new <- length(x$items) - length(fit$data$items)
    # Small counts often fall on a bound, which is as much outside the interval as inside.
    is_covered <- (sign(n_new - forecast$lower) + sign(forecast$upper - n_new)) / 2
    c(is_covered = is_covered, error = n_new - forecast$new_items, n_new = n_new)
  })
  totals <- rowSums(results)
  expect_gt(binom.test(round(totals[["is_covered"]]), ncol(results), 0.8)$p.value, 0.01)
  expect_lt(abs(totals[["error"]] / totals[["n_new"]]), 0.1)
})

test_that("the forecast is wider where a few users bring the rare items", {
  set.seed(1)
  width_with <- function(n_collectors) {
    rare <- data.frame(user = paste0("u", seq_len(n_collectors)), item = 1:300, time = 1)
    forecast <- forecast_items(quiet_ccrm(rbind(log, rare), rank = 1, iter = 100), 300)
    (forecast$upper - forecast$lower) / forecast$new_items
  }
  expect_gt(width_with(5), 3 * width_with(300))
})

test_that("the forecast follows the rare items where the model has too few", {
  set.seed(1)
  # A core range that many users share, and a tail in which nearly every item is new.
  core <- simulate_ccrm(400, rank = 2, alpha = 4000, sigma = -3, interest = 0.01)$orderings
  tail <- data.frame(user = sample(400, 300, replace = TRUE), item = -(1:300))
  log <- rbind(as.data.frame(core)[c("user", "item")], tail)
  fit <- quiet_ccrm(log[log$user <= 200, ], rank = 2, chains = 1, iter = 100)
  brought <- length(unique(log$item)) - glance(fit)$n_items
  forecast <- forecast_items(fit, 200)
  expect_gte(forecast$upper, brought)
  expect_lte(forecast$lower, brought)
})

test_that("the forecast is fixed by the fit, and leaves the session's random stream alone", {
  before <- .Random.seed
  forecast <- forecast_items(small, c(0, 10, 1e9))
  expect_identical(.Random.seed, before)
  expect_identical(withr::with_seed(5, forecast_items(small, c(0, 10, 1e9))), forecast)
  expect_equal(forecast$upper[1], 0)
  expect_false(is.unsorted(forecast$new_items))
  expect_error(forecast_items(small, -1), "`n_users` must be a whole number")
  expect_error(forecast_items(log, 1), "made by ccrm_fit")
})

test_that("update() adds sweeps, users and items", {
  longer <- quiet_update(large, iter = 50)
  expect_equal(glance(longer)$iter, 150)
  expect_equal(longer$chains[[1]]$trace$sigma[1:100], large$chains[[1]]$trace$sigma)
  expect_equal(predict(longer, log[1:50, ]), predict(large, log[1:50, ]), tolerance = 0.05)
  added <- data.frame(user = rep(paste0("new", 1:40), each = 4), item = c("0", "b1", "b2", "b3"))
  wider <- quiet_update(large, added, iter = 60)
  expect_equal(unlist(glance(wider)[1:2]), c(n_users = 1040, n_items = 61))
  weights <- coef(wider)
  of_new_item <- weights[weights$item == "0", ]
  feature <- of_new_item$feature[which.max(of_new_item$weight)]
  expect_match(weights$item[weights$feature == feature][1], "^b")
})

test_that("every picture builds", {
  for (type in c("features", "degrees", "growth", "trace", "tastes")) {
    expect_silent(built <- ggplot2::ggplot_build(plot(small, type, nsim = 3)))
    expect_gt(nrow(built$data[[1]]), 5)
  }
})

test_that("workers give the results of one process, and a saved fit works in them", {
  skip_if_not_installed("future")
  answers <- function() {
    fit <- withr::with_seed(1, quiet_ccrm(log, rank = 3, iter = 40))
    list(fit, recommend(fit), recommend(fit, fit$data[1:9]))
  }
  expected <- answers()
  old_plan <- future::plan(future::multisession, workers = 2)
  withr::defer(future::plan(old_plan))
  expect_identical(answers(), expected)
  file <- withr::local_tempfile()
  saveRDS(expected[[1]], file)
  loaded <- future::future(recommend(readRDS(file)), globals = list(file = file), packages = "dppl")
  expect_identical(future::value(loaded), expected[[2]])
})
