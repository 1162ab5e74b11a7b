# Region and age decide between two groups. The colour is noise.
population <- function(n_users = 600) {
  people <- data.frame(
    region = sample(c("north", "south"), n_users, TRUE), age = runif(n_users, 20, 80),
    colour = factor(sample(c("red", "green", "blue"), n_users, TRUE), c("red", "green", "blue"))
  )
  chance <- plogis(1 + ifelse(people$region == "north", 1.5, -1.5) + (people$age - 50) / 20)
  cluster <- 2 - rbinom(n_users, 1, chance)
  weights <- rbind(c(12, 6, 3, 1, 1), c(1, 1, 3, 6, 12))[cluster, ]
  lists <- lapply(asplit(rexp(length(weights)) / weights, 1), function(time) order(time)[1:2])
  list(people = people, x = as_orderings(lists), cluster = cluster, weights = weights)
}

sim <- withr::with_seed(1, population())
fit <- withr::with_seed(1, quiet_fit(sim$x, covariates = sim$people, iter = 200))

test_that("effects are found, and noise has none", {
  effects <- covariate_effects(fit)
  expect_named(effects, c("variable", "level", "cluster", "share", "lower", "upper"))
  expect_equal(
    c(tapply(effects$share, paste(effects$variable, effects$level), sum)), rep(1, 8),
    ignore_attr = TRUE
  )
  first <- effects[effects$cluster == 1, ]
  expect_equal(first$level[c(1:2, 6:8)], c("north", "south", "red", "green", "blue"))
  expect_equal(
    as.double(first$level[3:5]), quantile(sim$people$age, 1:3 / 4, names = FALSE), tolerance = 1e-5
  )
  truth <- vapply(
    c(1.5, -1.5), function(shift) mean(plogis(1 + shift + (sim$people$age - 50) / 20)), 0
  )
  expect_lt(max(abs(first$share[1:2] - truth)), 0.08)
  truth <- vapply(as.double(first$level[3:5]), function(age) {
    mean(plogis(1 + ifelse(sim$people$region == "north", 1.5, -1.5) + (age - 50) / 20))
  }, 0)
  expect_true(all(first$lower[3:5] < truth & truth < first$upper[3:5]))
  expect_gt(first$share[5] - first$share[3], 0.1)
  expect_lt(diff(range(first$share[6:8])), 0.06)
  expect_match(diagnostics(fit)$variable, "share[[].,region=", all = FALSE)
  expect_no_error(ggplot2::ggplot_build(plot(fit, "covariates")))
})

test_that("covariates change no cluster, and sharpen who is in it", {
  plain <- withr::with_seed(1, quiet_fit(sim$x, iter = 200))
  expect_identical(coef(fit), coef(plain))
  expect_gt(mean(partition(fit) == sim$cluster), mean(partition(plain) == sim$cluster))
  expect_gt(mean(predict(fit) == partition(fit)), 0.98)
  expect_identical(predict(fit, sim$x, type = "log_lik"), predict(plain, type = "log_lik"))
  new <- withr::with_seed(2, population())
  gain <- predict(fit, new$x, "log_lik", covariates = new$people) - predict(fit, new$x, "log_lik")
  expect_gt(mean(gain), 0.05)
})

test_that("new users are placed by covariates alone, or with their lists", {
  people <- data.frame(
    user = c("old", "young"), region = c("north", "south"), age = c(75, 22), colour = NA
  )
  alone <- predict(fit, covariates = people, type = "prob")
  expect_gt(alone["old", 1], 0.9)
  expect_lt(alone["young", 1], 0.35)
  expect_equal(
    predict(fit, list(young = NULL, old = NULL), "prob", covariates = people), alone[2:1, ]
  )
  expect_equal(augment(fit, covariates = people)$.cluster, 1:2)
  expect_gt(predict(fit, list(young = 1:2), "prob", covariates = people)[1], 0.8)
  lists <- all_lists(5, 2)
  chances <- exp(predict(fit, lists, "log_lik", covariates = people[rep(2, 20), -1]))
  expect_equal(sum(chances), 1)
})

test_that("users are matched by id, in any order and however often", {
  long <- cbind(user = 1:600, sim$people)[c(600:1, 1:5), ]
  again <- withr::with_seed(1, quiet_fit(sim$x, covariates = long, iter = 200))
  expect_equal(covariate_effects(again), covariate_effects(fit))
})

test_that("missing values are a level of their own", {
  withr::local_seed(3)
  people <- sim$people
  people$region[sim$cluster == 2 & runif(600) < 0.5] <- c("", NA, " ")[1 + rbinom(1, 2, 0.5)]
  people$age[1:100] <- NA
  people$nothing <- NA
  effects <- covariate_effects(quiet_fit(sim$x, covariates = people, n_clusters = 2, iter = 60))
  expect_false(anyNA(effects))
  expect_gt(effects$share[effects$level == "(missing)" & effects$cluster == 2][1], 0.7)
})

test_that("regroup() and update() keep the covariates", {
  expect_equal(covariate_effects(regroup(fit, 1))$lower, rep(1, 8))
  expect_equal(levels(covariate_effects(regroup(fit, names = c("a", "b")))$cluster), c("a", "b"))
  new <- list(ann = 1:2, bob = 5:4)
  people <- data.frame(region = "east", age = 30, colour = c("red", "blue"))
  expect_error(update(fit, new), "data frame with a column per covariate")
  expect_true(
    "east" %in% covariate_effects(quiet_update(fit, new, covariates = people, iter = 20))$level
  )
})

test_that("counted rows take covariates by row or by user", {
  withr::local_seed(4)
  x <- as_orderings(list(1:2, 3:2), weights = c(30, 20))
  for (side in list(c("l", "r"), rep(c("l", "r"), c(30, 20)))) {
    counted <- quiet_fit(x, n_clusters = 2, covariates = data.frame(side), iter = 50)
    expect_gt(covariate_effects(counted)$share[1], 0.85)
    expect_equal(unname(partition(counted)), rep(1:2, c(30, 20)))
  }
})

test_that("covariates explain the clusters of users with several lists", {
  withr::local_seed(5)
  games <- simulate_pairs(personal_weights(sim$weights, 1:150, 4), 8)
  panel <- quiet_fit(
    as_pairs(games, user = "user"), covariates = sim$people[1:150, ], n_clusters = 2, iter = 60
  )
  effects <- covariate_effects(panel)
  expect_gt(effects$lower[1], effects$share[3])
  expect_gt(mean(predict(panel) == partition(panel)), 0.97)
})

test_that("bad covariates are errors that name the cause", {
  refuses <- function(covariates, message) {
    expect_error(dppl_fit(sim$x, covariates = covariates), message)
  }
  refuses(sim$people$age, "data frame")
  refuses(sim$people[1:5, ], "has 5 rows, but there are 600 users")
  refuses(data.frame(user = 2:600, a = 1), 'no row for 1 user, such as "1"')
  refuses(data.frame(user = c(1:600, 3), a = 1:601), '"3" has rows')
  refuses(data.frame(name = paste0("p", 1:600)), "has 600 levels")
  refuses(data.frame(born = Sys.Date() + 1:600), "born.*Date")
  refuses(data.frame(a = c(Inf, 2:600)), "infinite")
  expect_error(predict(fit, covariates = data.frame(age = 1)), "no column region")
  expect_error(predict(fit, covariates = transform(sim$people, age = "x")), "must hold numbers")
  expect_message(
    predict(fit, covariates = transform(sim$people, region = "{x}")), "saw \"\\{x\\}\""
  )
  expect_error(covariate_effects(quiet_fit(list(1), iter = 1)), "has no covariates")
})

test_that("ids under another name than `user` are an error, and are never matched by position", {
  lists <- list(ann = 1:2, bob = 2:1, cy = c(1, 3))
  people <- data.frame(respondent = c("cy", "ann", "bob"), age = c(30, 41, 52))
  expect_error(dppl_fit(lists, covariates = people), "respondent.*holds the users' ids")
  expect_error(dppl_fit(unname(lists), covariates = data.frame(id = 3:1)), "holds the users' ids")
  in_order <- quiet_fit(unname(lists), covariates = data.frame(wave = 1:3), iter = 5)
  expect_s3_class(in_order, "dppl_fit")
  fit <- quiet_fit(lists, covariates = people["age"], iter = 5)
  expect_error(predict(fit, lists, covariates = people), "holds the users' ids")
})
