set.seed(1)
groups <- three_groups()
fit <- quiet_fit(groups$orderings, iter = 30)

test_that("more sweeps add to the kept ones, unless there is a warm-up", {
  longer <- quiet_update(fit, iter = 10)
  expect_equal(partition_draws(longer)[1:30, ], partition_draws(fit)[1:30, ])
  expect_equal(posterior::niterations(posterior::as_draws_df(longer)), 40)
  afresh <- glance(quiet_update(fit, iter = 10, warmup = 0))
  expect_equal(c(afresh$iter, afresh$warmup), c(10, 45))
})

test_that("a chain that is continued sweep by sweep is still exact", {
  skip_unless_long()
  users <- list(list(1:2, 3), c(1, 2), c(3, 1), c(2, 1))
  joint <- enumerate_joint(users, n_items = 4, alpha = 1, beta = 0.5)
  stepped <- quiet_fit(
    users,
    n_items = 4, alpha = 1, beta = 0.5, chains = 200, iter = 1, warmup = 20
  )
  for (step in 1:100) stepped <- quiet_update(stepped, iter = 1, threads = 1)
  expect_lt(total_variation(stepped, joint), 0.02)
})

test_that("new users with new items join, and found a cluster of their own", {
  newcomers <- stats::setNames(replicate(60, sample(101:104, 3), simplify = FALSE), 1001:1060)
  larger <- quiet_update(fit, c(newcomers, list(ann = 1:3)), iter = 30)
  labels <- partition(larger)
  expect_named(labels, c(1:300, 1001:1060, "ann"))
  expect_lt(variation_of_information(unname(labels), c(groups$cluster, rep(4, 60), 1)), 0.1)
  expect_setequal(with(coef(larger, n = 4), item[cluster == labels[["1001"]]]), 101:104)
})

test_that("a user who is already in the fit, and a misspelt argument, are errors", {
  expect_error(update(fit, list("7" = 1:3)), "more than one part")
  expect_error(update(fit, itre = 5), "itre")
})
