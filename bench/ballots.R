# Real ballots with every fifth voter held out, beside PLMIX where it is installed.
# Usage: Rscript bench/ballots.R
source("bench/common.R")

hold_out <- function(x) {
  is_test <- seq_len(length(x)) %% 5 == 0
  list(train = x[!is_test], test = x[is_test])
}

default_fit <- function(name, x) {
  parts <- hold_out(x)
  set.seed(1)
  time <- seconds(fit <- suppressMessages(dppl_fit(parts$train)))
  data.frame(
    data = name, method = "dppl, defaults", seconds = time, clusters = max(partition(fit)),
    held_out = mean(predict(fit, parts$test, type = "log_lik"))
  )
}

as_padded_matrix <- function(x) {
  long <- as.data.frame(x)
  padded <- matrix(0, length(x), x$n_items)
  padded[cbind(match(long$user, unique(long$user)), long$rank)] <- match(long$item, x$items)
  padded
}

quietly <- function(expression) {
  utils::capture.output(value <- suppressMessages(expression))
  value
}

# One run of EM at its default settings for each size, and the lowest BIC.
plmix_search <- function(train, test, sizes = c(1, 2, 4, 8, 12, 16, 20, 24)) {
  set.seed(1)
  fit_size <- function(size) quietly(PLMIX::mapPLMIX(train, K = ncol(train), G = size))
  time <- seconds(fits <- lapply(sizes, fit_size))
  best <- fits[[which.min(vapply(fits, `[[`, 0, "bic"))]]
  log_lik <- PLMIX::loglikPLMIX(best$P_map, ref_order = col(best$P_map), best$W_map, test)
  data.frame(
    data = "Dublin West", method = "PLMIX, BIC search", seconds = time,
    clusters = length(best$W_map), held_out = log_lik / nrow(test)
  )
}

# One chain on one thread, and the same number of sweeps, for both.
sampling_rate <- function(method, run, seeds = 1:3) {
  runs <- vapply(seeds, function(seed) {
    set.seed(seed)
    time <- seconds(log_lik <- run())
    c(seconds = time, ess = posterior::ess_bulk(log_lik))
  }, double(2))
  data.frame(method = method, t(rowMeans(runs)), ess_per_second = sum(runs[2, ]) / sum(runs[1, ]))
}

has_plmix <- requireNamespace("PLMIX", quietly = TRUE)
dublin <- hold_out(dublin_west)
padded <- lapply(dublin, as_padded_matrix)
show_table(list(
  default_fit("Dublin West", dublin_west),
  if (has_plmix) plmix_search(padded$train, padded$test),
  default_fit("APA", read_preflib(data_file("preflib", "00028-00000001.soi"), "below"))
))

dppl_chain <- function(sampler) {
  function() {
    fit <- dppl_fit(
      dublin$train,
      n_clusters = 4, chains = 1, iter = 400, warmup = 200, threads = 1, sampler = sampler
    )
    posterior::as_draws_df(fit)$log_lik
  }
}
plmix_chain <- function() {
  quietly(PLMIX::gibbsPLMIX(padded$train, K = 9, G = 4, n_iter = 600, n_burn = 200))$log_lik
}
show_table(list(
  sampling_rate("dppl", dppl_chain("default")),
  if (has_plmix) sampling_rate("PLMIX", plmix_chain),
  if (!has_plmix) sampling_rate("the paper's sampler", dppl_chain("paper"))
))
