migrate_mixture_1_to_2 <- function(fit) {
  fit$settings <- rename_fields(fit$settings, c(most_clusters = "max_components"))
  fit$settings$second_search_at <- NULL
  fit$settings["leapfrog_steps"] <- list(NULL)
  added <- c(mixture_run_limits(fit$data), personal = FALSE, dppl_control()["kappa_prior"])
  fit$settings <- utils::modifyList(fit$settings, added)
  fit$chains <- Map(migrate_mixture_chain_1_to_2, fit$chains, fit$seeds, list(fit))
  fit$strides <- rlang::set_names(fit$strides[c(1, 2, 2)], c("labels", "sketches", "snapshots"))

  # The fit keeps the clusters that it was saved with.
  saved <- fit$estimate
  clusters <- list(
    n = max(saved$label), is_clear = TRUE, users = saved[c("label", "probability")],
    of_component = saved$matches[shared_places(fit, "labels", "sketches")]
  )
  fit$clusters <- with_cluster_draws(clusters, stored_draws(fit, "sketches"))
  fit[c("estimate", "chain_gap")] <- NULL
  fit
}

# Format 1 has no sketches, so each snapshot yields one.
migrate_mixture_chain_1_to_2 <- function(chain, seed, fit) {
  state <- chain$state
  names <- c(unit = "prior_rate", picks = "count")
  snapshots <- lapply(c(list(state$snapshot), chain$snapshots), rename_fields, names)
  sketches <- Map(function(snapshot, seed) {
    cpp_sketch_snapshot(new_posterior(fit, list(), list(), 0, seed), snapshot)
  }, snapshots, seed + seq_along(snapshots))
  chain$snapshots <- snapshots[-1]
  chain$sketches <- sketches[-1]
  chain$state <- list(
    snapshot = snapshots[[1]], label = state$label, sketch = sketches[[1]], order = state$order,
    tuning = utils::modifyList(first_tuning, state["beta_step"])
  )
  chain
}
