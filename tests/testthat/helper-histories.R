# A small log without repeated pairs, in which few distinct times make many baskets.
basket_log <- function(n_users = 12, n_items = 15, n_times = 4) {
  pairs <- expand.grid(
    user = paste0("u", seq_len(n_users)), item = paste0("i", seq_len(n_items)),
    stringsAsFactors = FALSE
  )
  log <- pairs[sample(nrow(pairs), ceiling(stats::runif(1, 0.3, 0.6) * nrow(pairs))), ]
  log$time <- sample(n_times, nrow(log), replace = TRUE)
  log
}
