# Do the effects of covariates have true intervals, and what do covariates gain or cost?
# Usage: Rscript bench/covariates.R [parts]
source("bench/common.R")

# Three groups over eight items, each with favourites of its own. A factor and a number act on
# membership.
simulate_people <- function(n_users) {
  people <- data.frame(
    region = sample(c("east", "north", "west"), n_users, TRUE), age = stats::runif(n_users, 20, 80)
  )
  shares <- function(people) {
    odds <- exp(cbind(
      0, (people$region == "north") - 0.5 * (people$region == "west"), (people$age - 50) / 25
    ))
    odds / rowSums(odds)
  }
  group <- max.col(log(shares(people)) - log(matrix(stats::rexp(3 * n_users), n_users)))
  weights <- rbind(c(9, 6, 3, 2, 1, 1, 1, 1), c(1, 1, 2, 9, 6, 3, 1, 1), c(2, 1, 1, 1, 1, 3, 6, 9))
  times <- stats::rexp(8 * n_users) / weights[group, ]
  lists <- lapply(asplit(times, 1), function(time) order(time)[1:4])
  list(people = people, x = as_orderings(lists), group = group, shares = shares)
}

coverage <- function(n_users, n_sets, ...) {
  rows <- lapply(seq_len(n_sets), function(seed) {
    set.seed(seed)
    sim <- simulate_people(n_users)
    fit <- dppl_fit(sim$x, covariates = sim$people, ...)
    effects <- covariate_effects(fit)
    group <- max.col(table(factor(partition(fit), seq_len(fit$clusters$n)), sim$group))
    truth <- unlist(Map(function(variable, level, cluster) {
      sim$people[[variable]] <- utils::type.convert(level, as.is = TRUE)
      mean(sim$shares(sim$people)[, group[cluster]])
    }, effects$variable, effects$level, effects$cluster))
    c(
      right_number = fit$clusters$n == 3,
      covered = mean(effects$lower <= truth & truth <= effects$upper)
    )
  })
  data.frame(
    users = n_users, n_clusters = list(...)$n_clusters %||% NA, sets = n_sets,
    t(colMeans(do.call(rbind, rows)))
  )
}

`%||%` <- rlang::`%||%`

# Five numbers and five factors of four levels.
noise <- function(n_users) {
  data.frame(
    matrix(stats::rnorm(5 * n_users), n_users),
    f = matrix(sample(letters[1:4], 5 * n_users, TRUE), n_users)
  )
}

held_out_gain <- function(fit, x, covariates) {
  predict(fit, x, "log_lik", covariates = covariates) - predict(fit, x, "log_lik")
}

noise_cost <- function(n_users) {
  gains <- vapply(1:5, function(seed) {
    set.seed(seed)
    fit <- dppl_fit(simulate_people(n_users)$x, covariates = noise(n_users))
    mean(held_out_gain(fit, simulate_people(3000)$x, noise(3000)))
  }, 0)
  data.frame(users = n_users, mean_gain = mean(gains), worst_gain = min(gains))
}

sports <- function() {
  survey <- utils::read.csv(data_file("surveys", "sports.csv"))
  x <- as_orderings(survey[1:8], format = "ranks")
  set.seed(1)
  fold <- sample(rep_len(1:5, length(x)))
  show_table(lapply(list(NULL, 4), function(n_regrouped) {
    gains <- unlist(lapply(1:5, function(k) {
      fit <- dppl_fit(x[fold != k], covariates = survey[fold != k, -(1:8)])
      held_out_gain(regroup(fit, n_regrouped), x[fold == k], survey[fold == k, -(1:8)])
    }))
    data.frame(
      clusters = n_regrouped %||% "chosen", gain = mean(gains),
      error = stats::sd(gains) / sqrt(length(gains))
    )
  }))
}

run_parts(list(
  coverage = function() {
    show_table(list(coverage(500, 20), coverage(500, 20, n_clusters = 3), coverage(3000, 10)))
  },
  noise = function() show_table(lapply(c(200, 1000), noise_cost)),
  sports = sports
))
