# Fits for tests that are not about convergence, without the report on it.
quiet_fit <- function(...) {
  suppressMessages(dppl_fit(...), classes = c("dppl_mixing", "dppl_uncompared"))
}

quiet_update <- function(...) {
  suppressMessages(update(...), classes = "dppl_mixing")
}

# Three clear groups, 50%, 30% and 20% of the users, who each like four of twelve items.
three_groups <- function(n_users = 300, ...) {
  weights <- matrix(0.02, 3, 12)
  weights[cbind(rep(1:3, each = 4), 1:12)] <- 4:1
  simulate_pl_mixture(n_users, weights = weights, list_length = 3, proportions = c(5, 3, 2), ...)
}

all_lists <- function(n_items, length) {
  grid <- as.matrix(expand.grid(rep(list(seq_len(n_items)), length)))
  Filter(function(items) !anyDuplicated(items), lapply(seq_len(nrow(grid)), function(i) grid[i, ]))
}

is_all_finite <- function(fit) {
  weights <- coef(fit)
  weights <- weights[!weights$item %in% fit$data$items[is.na(compared_sets(fit$data))], -2]
  values <- c(
    unlist(lapply(fit$chains, `[[`, "trace")), unlist(weights), predict(fit, type = "prob"),
    predict(fit, type = "log_lik"), recommend(fit)$score, pointwise_log_lik(fit)
  )
  all(is.finite(values))
}
