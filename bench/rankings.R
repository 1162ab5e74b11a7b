# Ties, subsets and counts on public data.
# Usage: Rscript bench/rankings.R
source("bench/common.R")

fit_quietly <- function(...) {
  set.seed(1)
  suppressMessages(dppl_fit(...))
}

cat("Dublin West's log-likelihood under one fit, from three files:\n")
files <- c("00001-00000002.soi", "00001-00000002.toc", "legacy-00001-00000002.soi")
ballots <- lapply(files, function(file) read_preflib(data_file("preflib", file), "below"))
fit <- fit_quietly(ballots[[1]], n_clusters = 3, iter = 20)
log_lik <- vapply(ballots, function(x) sum(predict(fit, x, type = "log_lik")), 0)
print(stats::setNames(log_lik, files), digits = 12)

cat("\nNASCAR 2002, posterior log weights against the maximum-likelihood ones:\n")
races <- utils::read.csv(data_file("nascar-2002.csv"))
reference <- utils::read.csv(data_file("nascar-2002-mle.csv"))
races <- races[races$driver %in% reference$driver, ]
is_regular <- c(table(races$driver)[reference$driver] >= 20)
compare_with_mle <- function(beta) {
  fit <- fit_quietly(
    races,
    user = "race", item = "driver", time = "place", unranked = "unknown",
    n_clusters = 1, beta = beta
  )
  weights <- coef(fit)
  found <- log(weights$weight[match(reference$driver, weights$item)])
  mle <- reference$log_worth
  slope <- function(chosen) stats::cov(mle[chosen], found[chosen]) / stats::var(mle[chosen])
  data.frame(
    beta = glance(fit)$beta, correlation = stats::cor(mle, found), slope = slope(TRUE),
    regulars_correlation = stats::cor(mle[is_regular], found[is_regular]),
    regulars_slope = slope(is_regular)
  )
}
show_table(lapply(list(NULL, 1, 0.01), compare_with_mle))

cat("\nSeconds for 50 sweeps of the APA ballots times 20. Repeated rows share work as counts do,\n")
cat("unless that is turned off:\n")
apa <- read_preflib(data_file("preflib", "00028-00000001.soi"), "below")
rows <- unname(as.list(apa[cumsum(apa$weight)]))
counts <- 20 * apa$weight
repeated <- rep(rows, counts)
time_fit <- function(...) {
  median_seconds(function() fit_quietly(..., n_clusters = 4, chains = 1, iter = 50))
}
print(c(
  counts = time_fit(rows, weights = counts), repeated = time_fit(repeated),
  unshared = time_fit(repeated, control = dppl_control(common_count = 1e9))
))

cat("\nNanoseconds per entry and sweep, for a million entries in baskets of one size:\n")
print(vapply(c("10" = 10, "100" = 100, "1000" = 1000), function(size) {
  sim <- simulate_pl_mixture(1e6 / size, n_liked = 3000, list_length = size)
  fit <- fit_quietly(as.data.frame(sim$orderings), time = NULL, chains = 1, iter = 1)
  seconds(update(fit, iter = 10, threads = 1)) * 1e9 / 1e7
}, 0))
