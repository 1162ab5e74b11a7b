# What a fit answers, over a million items, in the unit P of the first row of Table 1.
# Usage: Rscript bench/answers.R
source("bench/common.R")

set.seed(1)
p <- unit_p(simulate_pl_mixture())

time_answers <- function(list_length, epsilon, n_users = 1e4) {
  x <- simulate_pl_mixture(n_users, list_length = list_length, epsilon = epsilon)$orderings
  fit <- suppressMessages(dppl_fit(x, iter = 50))
  in_p <- function(run) median_seconds(run) / p
  data.frame(
    n_users, list_length, epsilon,
    top_10 = in_p(function() recommend(fit)),
    log_lik = in_p(function() predict(fit, type = "log_lik")),
    coef = in_p(function() coef(fit)), summary = in_p(function() summary(fit)),
    fit_mb = as.double(object.size(fit)) / 1e6
  )
}

show_table(list(
  time_answers(100, 0), time_answers(20, 0), time_answers(100, 1e-5), time_answers(20, 0, 1e5)
))
