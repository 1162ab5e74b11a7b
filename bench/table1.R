# The three rows of Table 1 of Gaudel and Clemencon (2011), in the unit P.
# Usage: Rscript bench/table1.R [rows]
source("bench/common.R")

rows <- list(
  list(n_liked = 100, list_length = 100, epsilon = 0),
  list(n_liked = 1000, list_length = 1000, epsilon = 0),
  list(n_liked = 100, list_length = 500, epsilon = 1e-5)
)
chosen <- as.integer(commandArgs(TRUE))
if (length(chosen) == 0) chosen <- seq_along(rows)

short_fit <- function(lists, ...) {
  dppl_fit(lists, n_items = 1e6, chains = 1, iter = 10, threads = 1, ...)
}

time_row <- function(row, sampler) {
  set.seed(row)
  sim <- do.call(simulate_pl_mixture, rows[[row]])
  lists <- as_plain_lists(sim$orderings)
  p <- unit_p(sim)
  fit_seconds <- seconds(fit <- short_fit(lists, sampler = sampler))
  # This counts the storing of draws too, and a share of the set-up.
  n_sweeps <- if (sampler == "paper") 5 else c(100, 30, 30)[row]
  sweep_seconds <- seconds(update(fit, iter = n_sweeps, threads = 1)) / n_sweeps
  is_default <- sampler == "default"
  data.frame(
    row = row, sampler = sampler, p_seconds = p, sweep_p = sweep_seconds / p,
    short_fit_p = fit_seconds / p, vi = variation_of_information(partition(fit), sim$cluster),
    peak_mb = if (is_default) peak_mb(short_fit, lists) else NA,
    all_default_p = if (is_default && row == 1) seconds(dppl_fit(lists, n_items = 1e6)) / p else NA
  )
}

show_table(c(lapply(chosen, time_row, "default"), lapply(chosen, time_row, "paper")))
