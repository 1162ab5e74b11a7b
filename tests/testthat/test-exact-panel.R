# The sampler for several lists per user, against sequential importance sampling in plain R.

# The last of `users` is left out of the fit, and predicted.
expect_exact_panel <- function(users, unranked = "unknown", personal = TRUE, n_clusters = NULL) {
  n_fitted <- length(users) - 1
  exact <- panel_posterior(users, 4, unranked == "unknown", personal, n_clusters)
  x <- panel_orderings(users, 4, unranked)
  fit <- quiet_fit(
    x[seq_len(n_fitted)],
    personal = personal, n_clusters = n_clusters, iter = 20000, warmup = 100,
    control = panel_control()
  )

  joint <- c(table(partition_keys(exact$label[, seq_len(n_fitted)])))
  testthat::expect_lt(total_variation(fit, joint), 0.025)
  draws <- posterior::as_draws_df(fit)
  for (name in intersect(c("alpha", "beta", "kappa", "theta"), names(draws))) {
    testthat::expect_lt(
      abs(mean(log(draws[[name]])) - mean(log(exact[[name]]))), 0.04, label = name
    )
  }

  by_user <- pairwise_probs(fit, 1:2, by = "user")
  found <- c(by_user$probability[by_user$item == 1], pairwise_probs(fit, 1:2)$probability[1])
  # These average over a few hundred stored draws.
  testthat::expect_lt(max(abs(found - colMeans(exact$first_beats_second))), 0.06)
  new <- log(mean(exact$likelihood))
  testthat::expect_lt(abs(predict(fit, x[n_fitted + 1], type = "log_lik") - new), 0.25)
}

subset_users <- list(
  list(c(1, 2), list(1, c(2, 3), 4), c(1, 2)), list(c(1, 2, 3), c(1, 4)),
  list(c(2, 1), list(4, c(1, 2)), c(2, 1)), list(c(3, 1), c(2, 1)),
  list(c(1, 2), list(1, c(2, 4), 3))
)
drawn_users <- list(
  list(c(1, 2), drawn(2, 3), c(1, 2)), list(drawn(1, 2), c(1, 3), drawn(3, 4)),
  list(c(2, 1), c(2, 1)), list(drawn(1, 2)), list(c(1, 2), drawn(1, 3))
)

test_that("personal weights over subsets follow the exact posterior", {
  withr::local_seed(1)
  expect_exact_panel(subset_users)
})

test_that("draws follow the exact posterior", {
  withr::local_seed(2)
  expect_exact_panel(drawn_users, personal = FALSE)
})

test_that("the other kinds of panel follow the exact posterior", {
  skip_unless_long()
  withr::local_seed(3)
  expect_exact_panel(subset_users, personal = FALSE)
  expect_exact_panel(subset_users, n_clusters = 2)
  expect_exact_panel(drawn_users)
  top_users <- list(list(1, c(1, 2)), list(list(c(1, 3)), 1), list(2, c(4, 2)), list(3), list(1, 2))
  expect_exact_panel(top_users, "below")
})

test_that("counted games of one component follow the posterior on a grid", {
  withr::local_seed(4)
  games <- data.frame(a = "x", b = "y", winner = c("a", "b", "draw"), n = c(9, 2, 14))
  fit <- quiet_fit(as_pairs(games, weights = "n"), beta = 1, iter = 5000)
  grid <- expand.grid(x = ppoints(400), draw_share = ppoints(400))
  theta <- (1 + grid$draw_share) / (1 - grid$draw_share)
  wins <- grid$x / (grid$x + theta * (1 - grid$x))
  losses <- (1 - grid$x) / (1 - grid$x + theta * grid$x)
  weight <- wins^9 * losses^2 * (1 - wins - losses)^14
  expected <- colSums(weight * cbind(wins, losses, log(theta))) / sum(weight)
  found <- c(pairwise_probs(fit)$probability, mean(log(posterior::as_draws_df(fit)$theta)))
  expect_lt(max(abs(found - expected)), 0.015)
})

test_that("the truth is uniform among the draws of kappa and of a weight", {
  skip_unless_long()
  withr::local_seed(5)
  places <- replicate(150, {
    kappa <- exp(rnorm(1, 0.5, 1))
    weights <- prior_weights(1, 4, 2)
    games <- simulate_pairs(pmax(personal_weights(weights, rep(1, 40), kappa), 1e-100), 8)
    fit <- quiet_fit(
      as_pairs(games, user = "user"),
      n_clusters = 1, beta = 2, chains = 1, iter = 400, control = panel_control()
    )
    c(
      mean(posterior::as_draws_df(fit)$kappa < kappa),
      mean(weight_draws(fit, 1)[["weight[1,1]"]] < weights[1])
    )
  })
  scores <- qnorm(pmin(pmax(places, 0.002), 0.998))
  expect_lt(max(abs(rowMeans(scores))), 0.27)
  expect_lt(max(abs(apply(scores, 1, sd) - 1)), 0.2)
})
