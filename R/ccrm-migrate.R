migrate_ccrm_1_to_2 <- function(fit) {
  fit$chains <- lapply(fit$chains, migrate_ccrm_chain_1_to_2, fit)
  # The fit keeps all the features of its best chain.
  means <- chain_means(fit)
  fit$matches <- largest_first(fit, match_features(means, means[[best_chain(fit)]]))
  old <- fit$settings
  rank <- count_features(fit)
  fit$settings <- c(
    old[setdiff(names(ccrm_control()), "tilt_prior")], ccrm_control()["tilt_prior"],
    run_settings(fit$data, rank), list(is_rank_capped = old$learns_rank && rank == old$max_rank)
  )
  fit$is_found_again <- rep(TRUE, rank)
  fit$needs_restart <- TRUE
  fit
}

best_chain <- function(fit) {
  which.max(colMeans(trace_matrices(fit)$log_lik))
}

# Format 1 has no tilt. Nor has it shares or variances, so those come from its snapshots.
migrate_ccrm_chain_1_to_2 <- function(chain, fit) {
  state <- rename_fields(chain$state, c(user_level = "user_base", item_level = "item_base"))
  with_share <- function(parameter, snapshot) {
    sizes <- cpp_feature_sizes(snapshot$items)
    c(parameter, list(share = sizes / sum(sizes)))
  }
  state$parameter <- with_share(c(state$parameter, tilt = 0), state$snapshot)
  chain$parameters <- lapply(chain$parameters, c, tilt = 0)
  places <- seq_along(chain$snapshots) * fit$strides[["snapshots"]] / fit$strides[["parameters"]]
  chain$parameters[places] <- Map(with_share, chain$parameters[places], chain$snapshots)

  n_earlier <- length(stored_sweeps(fit, "snapshots")) - 1
  snapshots <- c(chain$snapshots[seq_len(n_earlier)], list(state$snapshot))
  state$variance <- lapply(c(users = "users", items = "items"), function(side) {
    mean <- floats_from_bits(state$mean[[side]])
    add_square <- function(sum, draw) sum + (floats_from_bits(draw[[side]]) - mean)^2
    bits_from_floats(Reduce(add_square, snapshots, 0) / length(snapshots))
  })
  chain$state <- state
  chain
}

# The chains of format 1 may differ in rank, and their draws are of a model without a tilt.
restart_from_best_chain <- function(fit) {
  state <- fit$chains[[best_chain(fit)]]$state
  if (is_compound(state$parameter)) {
    state$parameter$tilt <- exp(fit$settings$tilt_prior[1]) / length(fit$data)
  }
  fit$chains[] <- list(list(state = state))
  fit$needs_restart <- NULL
  discard_draws(fit)
}
