# The Hamiltonian move, with all lists common, and with rare lists and a limit on the components
# that it moves.
kernels <- list(
  all = list(common_count = 1, split_merge = 0, leapfrog_steps = 4),
  some = list(common_count = 2, split_merge = 0, leapfrog_steps = 4, max_moved = 2)
)

expect_moves_exact <- function(joint, x, ...) {
  for (name in names(kernels)) {
    fit <- sample_partitions(x, ..., kernel = kernels[[name]], iter = 30000)
    testthat::expect_lt(total_variation(fit, joint), 0.02, label = paste("The error of", name))
  }
}

test_that("Hamiltonian moves on top lists follow the enumerated posterior", {
  set.seed(31)
  joint <- enumerate_joint(top_lists, n_items = 6, alpha = 1.5, beta = 0.4)
  expect_moves_exact(joint, top_lists, n_items = 6, alpha = 1.5, beta = 0.4)
})

test_that("steps that are far too long leave the posterior as it is", {
  set.seed(35)
  joint <- enumerate_joint(top_lists, n_items = 4, alpha = 1.5, beta = 1)
  fit <- sample_partitions(top_lists, alpha = 1.5, beta = 1, kernel = kernels$all, iter = 1)
  for (chain in 1:2) fit$chains[[chain]]$state$tuning$leapfrog_step <- 3
  expect_lt(total_variation(quiet_update(fit, iter = 30000), joint), 0.02)
})

test_that("Hamiltonian moves in a finite mixture of tied subsets follow the enumerated posterior", {
  set.seed(32)
  users <- list(c(1, 2, 3), c(2, 1), list(1, c(2, 4)), list(c(3, 5), 1), c(1, 3, 2, 4))
  joint <- enumerate_joint(users, 6, alpha = 2, beta = 0.5, subsets = TRUE, n_clusters = 3)
  expect_moves_exact(
    joint, users,
    n_items = 6, unranked = "unknown", alpha = 2, beta = 0.5, n_clusters = 3
  )
})

# Where users each name one of two items, the posterior of the number of components follows from a
# recursion on the component of the first user.
exact_n_components <- function(counts, alpha, beta) {
  n <- sum(counts)
  joint <- array(0, c(counts + 1, n + 1))
  joint[1, 1, 1] <- 1
  cells <- expand.grid(a = 0:counts[1], b = 0:counts[2])
  for (cell in seq_len(nrow(cells))[-1]) {
    a <- cells$a[cell]
    b <- cells$b[cell]
    own <- cells[cells$a <= a & cells$b <= b & (if (a > 0) cells$a else cells$b) > 0, ]
    ways <- with(own, choose(cells$a[cell], a) * choose(cells$b[cell], b)) *
      if (a > 0) own$a / a else own$b / b
    terms <- ways * alpha * gamma(own$a + own$b) *
      base::beta(beta + own$a, beta + own$b) / base::beta(beta, beta)
    rest <- t(mapply(function(i, j) joint[a - i + 1, b - j + 1, -(n + 1)], own$a, own$b))
    joint[a + 1, b + 1, -1] <- terms %*% rest
  }
  prop.table(joint[counts[1] + 1, counts[2] + 1, -1])
}

test_that("larger counts follow the exact posterior, with Hamiltonian moves and without", {
  set.seed(33)
  exact <- exact_n_components(c(24, 12), alpha = 0.8, beta = 0.3)
  moves <- list(list(leapfrog_steps = 0), list(), list(max_moved = 1))
  for (kernel in moves) {
    fit <- sample_partitions(
      list(1, 2),
      weights = c(24, 12), alpha = 0.8, beta = 0.3, iter = 40000,
      kernel = utils::modifyList(kernels$all, kernel)
    )
    sampled <- tabulate(posterior::as_draws_df(fit)$n_clusters, 36) / 80000
    expect_lt(sum(abs(sampled - exact)) / 2, 0.02)
  }
})

test_that("the gradient is right, so that long steps are accepted", {
  set.seed(34)
  lists <- function(size) replicate(600, sample(12, size, prob = 1:12), simplify = FALSE)
  tied <- lapply(lists(4), function(items) list(items[1], items[2:3], items[4]))
  cases <- list(
    list(lists(3)), list(lists(12)), list(tied), list(lists(4), unranked = "unknown"),
    list(c(lists(2), list(c(13, 1), 14)), n_items = 100)
  )
  for (case in cases) {
    control <- dppl_control(leapfrog_steps = 20, common_count = 5)
    fit <- do.call(quiet_fit, c(case, list(chains = 1, iter = 1, warmup = 150, control = control)))
    expect_gt(fit$chains[[1]]$state$tuning$leapfrog_step, 0.4)
  }
})
