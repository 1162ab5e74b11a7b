# A joint-distribution test. Parameters, weights and data are drawn from the model, so the first two
# are a draw from their posterior. Exact sweeps must leave every statistic's distribution as it was,
# and must reach that distribution from any other start.

draw_from_prior <- function(settings, n_users) {
  draw <- function(n, prior) rlnorm(n, prior[1], prior[2])
  rank <- settings$rank
  n_shapes <- if (rank > 1) rank else 0
  parameter <- list(
    alpha = rgamma(1, settings$alpha_prior[1], settings$alpha_prior[2]),
    sigma = 1 - draw(1, settings$sigma_prior), activity_shape = draw(1, settings$shape_prior),
    user_shape = draw(n_shapes, settings$shape_prior),
    item_shape = draw(n_shapes, settings$shape_prior),
    interest = n_users * draw(rank, settings$interest_prior),
    tilt = if (rank > 1) draw(1, settings$tilt_prior) / n_users else 0
  )
  base <- rgamma(n_users, parameter$activity_shape)
  factors <- if (n_shapes > 0) rgamma(rank * n_users, parameter$user_shape) else 1
  users <- matrix(factors * rep(base, each = rank), rank)
  parameter$user_total <- rowSums(users)
  drawn <- dppl:::draw_links(t(users), parameter)
  items <- t(drawn$base * dppl:::draw_item_factors(drawn, parameter)) * parameter$interest
  state <- list(
    parameter = parameter, user_base = base, item_base = drawn$base, mean = NULL, variance = NULL,
    snapshot = lapply(list(users = users / rowSums(users), items = items), dppl:::bits_from_floats)
  )
  list(data = drawn$orderings, state = state)
}

statistics_of <- function(state, data) {
  p <- state$parameter
  users <- dppl:::floats_from_bits(state$snapshot$users)
  items <- dppl:::floats_from_bits(state$snapshot$items)
  rates <- crossprod(users, items)
  links <- cbind(dppl:::entry_rows(data), data$item)
  degrees <- tabulate(data$item)
  top <- which.max(degrees)
  last <- length(p$interest)
  logs <- log(c(
    alpha = p$alpha, sigma = 1 - p$sigma, activity = p$activity_shape, interest = p$interest[1],
    user_total = p$user_total[1], user_base = state$user_base[1], top_base = state$item_base[top],
    top_weight = items[1, top], rare_base = state$item_base[which.min(degrees)],
    share = users[1, 1], total = sum(rates),
    # Some moves rescale all users or all features at once, so only a ratio shows that each moves.
    user_ratio = state$user_base[1] / state$user_base[2],
    if (last > 1) {
      c(
        user_shape = p$user_shape[c(1, last)], item_shape = p$item_shape[c(1, last)],
        interest_ratio = p$interest[1] / p$interest[last], tilt = p$tilt
      )
    }
  ))
  c(
    logs, square = logs^2,
    log_lik = sum(log(expm1(pmin(rates[links], 500)))) - sum(pmin(rates, 500)),
    growth = logs[["alpha"]] * log(ncol(items)), bases = mean(log(state$item_base)) * p$sigma
  )
}

# Replicates by statistics, for the `truth` and for the `draw` that ends each chain. A chain starts
# at the truth, or else where a fit would start.
joint_replicates <- function(rank, sigma, n_replicates, log_shape = 0, log_interest = -0.7,
                             n_sweeps = 30, starts_at_truth = TRUE, trajectory_interval = 3,
                             alpha = 6) {
  control <- ccrm_control(
    alpha_prior = c(6, 6 / alpha), sigma_prior = c(log(1 - sigma), 0.2),
    shape_prior = c(log_shape, 0.5), interest_prior = c(log_interest, 0.5),
    tilt_prior = c(-0.5, 1)
  )
  settings <- c(control, rank = rank, trajectory_interval = trajectory_interval)
  batch <- list(
    warmup = n_sweeps, n_before = 0, n_kept = 0, strides = c(1, 1),
    is_provisional = FALSE
  )
  replicates <- lapply(seq_len(n_replicates), function(i) {
    truth <- draw_from_prior(settings, n_users = 6)
    if (length(truth$data$item) == 0) {
      return(NULL)
    }
    seed <- dppl:::draw_seeds(1)
    links <- dppl:::cpp_prepare_ccrm(truth$data)
    start <- truth$state
    if (!starts_at_truth) {
      start <- dppl:::chain_start(dppl:::cpp_find_starts(links, rank, 1, 1)[[1]])
    }
    run <- dppl:::cpp_run_ccrm(links, settings, list(start), seed, batch, 1, NULL)
    lapply(list(truth = truth$state, draw = run[[1]]$state), statistics_of, truth$data)
  })
  lapply(c(truth = "truth", draw = "draw"), function(part) {
    do.call(rbind, lapply(replicates, `[[`, part))
  })
}

# Every statistic must keep its mean, and must move: a frozen one would keep its mean too.
expect_same_joint <- function(replicates) {
  changes <- replicates$draw - replicates$truth
  spread <- apply(changes, 2, sd)
  z <- colMeans(changes) / spread * sqrt(nrow(changes))
  testthat::expect_lt(max(abs(z)), 4)
  testthat::expect_gt(min(spread / apply(replicates$truth, 2, sd)), 0.1)
}

for (rank in c(1, 3)) {
  for (sigma in c(-1, 0.4)) {
    test_that(sprintf("the joint distribution holds at rank %d, sigma near %g", rank, sigma), {
      set.seed(rank + 10 * sigma + 100)
      expect_same_joint(joint_replicates(rank, sigma, if (is_long_run()) 3000 else 600))
    })
  }
}

for (rank in c(1, 3)) {
  test_that(paste("a chain reaches the posterior from a fit's own start, at rank", rank), {
    set.seed(rank)
    expect_same_joint(joint_replicates(rank, 0.4, 300, n_sweeps = 150, starts_at_truth = FALSE))
  })
}

# Small shapes give few counts per feature, or rows with counts enough for the Metropolis step.
for (log_interest in c(-1.5, 1)) {
  test_that(paste("the joint distribution holds for small shapes, at interest", log_interest), {
    set.seed(1)
    expect_same_joint(joint_replicates(2, 0, n_replicates = 2000, log_shape = -1, log_interest))
  })
}

test_that("the joint distribution holds without Hamiltonian moves, as on large data", {
  set.seed(1)
  # The step that stretches the base weights needs some dozens of items to be accepted often.
  expect_same_joint(joint_replicates(3, sigma = -2, 500, trajectory_interval = 0, alpha = 100))
})

# Gibbs steps would soon undo what a wrong trajectory did, so here every sweep ends with one.
test_that("a Hamiltonian move keeps the joint distribution", {
  set.seed(1)
  replicates <- joint_replicates(2, 0, 4000, n_sweeps = 5, trajectory_interval = 1)
  expect_same_joint(replicates)
})

# Only there does the Jacobian of the shapes' coordinates vary enough to show.
test_that("a Hamiltonian move keeps the joint distribution of large shapes", {
  set.seed(1)
  expect_same_joint(joint_replicates(3, 0, 8000, 1.5, -2, n_sweeps = 6, trajectory_interval = 1))
})

test_that("sweeps keep the joint distribution past one vector of features", {
  skip_unless_long()
  set.seed(1)
  expect_same_joint(joint_replicates(rank = 11, sigma = 0, n_replicates = 800))
})

test_that("the running moments are those of the draws, across batches", {
  set.seed(1)
  for (rank in c(1, 2)) {
    x <- simulate_ccrm(200, rank, alpha = 100, interest = 0.1)$orderings
    fit <- quiet_update(quiet_ccrm(x, rank = rank, chains = 1, iter = 120), iter = 130)
    for (side in c("users", "items")) {
      shares_in <- function(weights) proportions(dppl:::floats_from_bits(weights[[side]]), 1)
      draws <- sapply(dppl:::stored_draws(fit, "snapshots"), shares_in, simplify = "array")
      state <- lapply(fit$chains[[1]]$state[c("mean", "variance")], function(weights) {
        dppl:::floats_from_bits(weights[[side]])
      })
      sizes <- rowSums(state$mean)
      expect_equal(state$mean / sizes, apply(draws, 1:2, mean), tolerance = 0.05)
      variance <- state$variance / sizes^2 * (1 - state$mean / sizes)
      # A share that is nearly always 0 has too few draws that say anything.
      ratios <- (variance / apply(draws, 1:2, var))[state$mean > rowMeans(state$mean) / 2]
      expect_equal(median(ratios), 1, tolerance = 0.08)
    }
  }
})

test_that("psi agrees with adaptive quadrature", {
  set.seed(1)
  for (sigma in c(-200, -5, -0.5, 0, 1e-9, 0.3, 0.8, 0.95)) {
    for (rank in c(1, 2, 40)) {
      shape <- rlnorm(rank, -1, 2)
      interest <- rlnorm(rank, runif(1, -6, 10), 2)
      for (tilt in c(0, rlnorm(1, -6, 2))) {
        psi <- cpp_laplace_exponent(sigma, shape, tilt, cbind(interest))
        # A steep tilt takes psi far below the least rate of alpha's prior, to which it is added.
        expected <- integrated_psi(sigma, shape, interest, tilt)
        expect_equal((psi + 1e-25) / (expected + 1e-25), 1, tolerance = 1e-7)
      }
    }
  }
})

test_that("psi has the closed form at rank 1, which compounding reaches as the factors settle", {
  for (sigma in c(-2, 0, 0.5)) {
    closed <- if (sigma == 0) log(301) else (301^sigma - 1) / sigma
    expect_equal(cpp_laplace_exponent(sigma, double(), 0, matrix(300)), closed, tolerance = 1e-12)
    expect_equal(integrated_psi(sigma, double(), 300), closed, tolerance = 1e-9)
    expect_equal(cpp_laplace_exponent(sigma, 1e8, 0, matrix(300 / 1e8)), closed, tolerance = 1e-7)
  }
})

test_that("the vectorised gamma draws have the gamma distribution", {
  shapes <- c(0.01, 0.2, 1, 2.5, 40, 1e5)
  draws <- matrix(dppl:::cpp_draw_gammas(rep(shapes, 2e5), seed = 1), length(shapes))
  for (i in seq_along(shapes)) {
    cuts <- qgamma(c(0.001, 0.01, 1:19 / 20, 0.99, 0.999), shapes[i])
    cuts <- c(0, cuts[cuts > 1e-30], Inf)
    counts <- tabulate(findInterval(draws[i, ], cuts), length(cuts) - 1)
    expect_gt(chisq.test(counts, p = diff(pgamma(cuts, shapes[i])))$p.value, 1e-3)
  }
})
