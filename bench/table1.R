# The three rows of Table 1 of Gaudel and Clemencon (2011), in the unit P.
# Usage: Rscript bench/table1.R [rows]
source("bench/common.R")
source("inst/experiments/paper-grid.R")

rows <- subset(table_cases(), method == "paper")
chosen <- as.integer(commandArgs(TRUE))
if (length(chosen) == 0) chosen <- seq_len(nrow(rows))

short_fit <- function(lists, ...) {
  dppl_fit(lists, n_items = 1e6, chains = 1, iter = 10, threads = 1, ...)
}

time_row <- function(row, sampler) {
  set.seed(row)
  sim <- do.call(simulate_pl_mixture, as.list(rows[row, design_columns]))
  lists <- as_plain_lists(sim$orderings)
  p <- unit_p(sim)
  fixed <- if (sampler == "paper") list(alpha = paper_alpha, beta = rows$beta[row])
  fit_seconds <- seconds(fit <- rlang::inject(short_fit(lists, sampler = sampler, !!!fixed)))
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
