withr::local_seed(1)
voters <- dublin_west[1:200]
mixture <- quiet_fit(voters, n_clusters = 2, chains = 2, iter = 100)
factorisation <- quietly(ccrm_fit(voters, rank = 2, chains = 1, iter = 40))
recommender <- quietly(hybrid_fit(voters))

test_that("tidy() and confint() give the intervals of coef() at any level", {
  for (fit in list(mixture, factorisation)) {
    weights <- coef(fit, level = 0.5)
    expect_identical(tidy(fit, conf.int = TRUE, conf.level = 0.5)$conf.low, weights$lower)
    expect_identical(tidy(fit, level = 0.5)$conf.high, weights$upper)
    expect_identical(tidy(fit, conf.int = FALSE)$estimate, weights$weight)
    expect_false("conf.low" %in% names(tidy(fit, conf.int = FALSE)))
    expect_refusal(tidy(fit, conf.level = 95), "`conf.level`")

    bounds <- confint(fit, level = 0.5)
    expect_identical(unname(bounds), cbind(weights$lower, weights$upper))
    expect_identical(colnames(bounds), c("25 %", "75 %"))
    second <- sprintf("weight[1,%s]", weights$item[2])
    expect_identical(confint(fit, second, 0.5), bounds[2, , drop = FALSE])
    expect_identical(confint(fit, 2:3, 0.5), bounds[2:3, ])
    expect_refusal(confint(fit, "tea"), "`parm`")
  }
  expect_identical(tidy(recommender, conf.int = FALSE), tidy(recommender))
  expect_refusal(tidy(recommender, conf.int = TRUE), "no intervals")
})

test_that("nobs() counts users, and logLik() is that of glance()", {
  for (fit in list(mixture, factorisation, recommender)) expect_identical(nobs(fit), 200L)
  for (fit in list(mixture, factorisation)) {
    expected <- structure(glance(fit)$log_lik, df = NA_real_, nobs = 200L, class = "logLik")
    expect_identical(logLik(fit), expected)
  }
})

test_that("the attribute `seed` repeats a simulation", {
  for (fit in list(mixture, factorisation)) {
    seed <- attr(simulate(fit, seed = 7), "seed")
    expect_identical(seed, structure(7, kind = as.list(RNGkind())))
    first <- simulate(fit)
    assign(".Random.seed", attr(first, "seed"), globalenv())
    expect_identical(simulate(fit), first)
  }
})

test_that("a method that a model lacks says so", {
  for (generic in c("coef", "confint", "logLik", "predict", "augment", "simulate", "fitted")) {
    expect_refusal(do.call(generic, list(recommender)), paste0("recommender has no `", generic))
  }
  for (generic in c("AIC", "BIC", "vcov", "fitted", "residuals")) {
    expect_refusal(do.call(generic, list(mixture)), "mixture has no")
    expect_refusal(do.call(generic, list(factorisation)), "factorisation has no")
  }
})

test_that("errors about new data name `new_data`", {
  for (fit in list(mixture, factorisation, recommender)) {
    expect_refusal(recommend(fit, newdata = voters), "Use `new_data`")
    expect_refusal(recommend(fit, data.frame(a = 1)), "Can't read `new_data`.*no columns named")
  }
  expect_refusal(update(mixture, newdata = voters), "Use `new_data`")
  expect_refusal(update(factorisation, 1), "Can't read `new_data`")
  expect_refusal(augment(mixture, newdata = voters), "Use `new_data`")
  expect_refusal(predict(factorisation, newdata = voters), "Use `new_data`")
  expect_refusal(update(mixture, voters[2]), "Can't add `new_data`")
})

test_that("loo() by distinct lists is loo() of the whole matrix", {
  skip_if_not_installed("loo")
  values <- pointwise_log_lik(mixture)
  r_eff <- loo::relative_eff(exp(values), chain_id = rep(1:2, each = nrow(values) / 2))
  same <- function(x, r_eff, ...) {
    expected <- loo::loo(values, r_eff = r_eff, ...)
    expect_equal(unclass(x), unclass(expected), ignore_attr = c("dimnames", "names"))
  }
  suppressWarnings({
    same(loo::loo(mixture), r_eff)
    same(loo::loo(mixture, r_eff = 0.5), rep(0.5, 200))
    same(loo::loo(mixture, r_eff = 1:200 / 200), 1:200 / 200)
    same(loo::loo(mixture, save_psis = TRUE), r_eff, save_psis = TRUE)
  })
  expect_refusal(loo::loo(mixture, r_eff = 1:2), "`r_eff`")
  expect_refusal(loo::loo(factorisation), "has no `loo")
})

test_that("counts are not written out past a limit", {
  expect_refusal(ccrm_fit(list(1:2, 2:3), weights = c(5e6, 1)), "add 4,999,999 users")
  expect_refusal(ccrm_fit(list(1:1000), weights = 1e5), "add 99,999,000 entries")
})

test_that("the recommender and a split keep counts as counts", {
  for (keeps_counts in list(hybrid_fit, split_histories)) {
    expect_lt(object.size(keeps_counts(list(1:6, 2:8), weights = c(5e6, 1))), 1e6)
  }
})
