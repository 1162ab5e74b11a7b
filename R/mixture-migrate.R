migrate_mixture_1_to_2 <- function(fit) {
  fit$settings <- rename_fields(fit$settings, c(most_clusters = "max_components"))
  fit$settings$second_search_at <- NULL
  rename_snapshot <- function(x) rename_fields(x, c(unit = "prior_rate", picks = "count"))
  fit$chains <- lapply(fit$chains, function(chain) {
    chain$snapshots <- lapply(chain$snapshots, rename_snapshot)
    chain$state$snapshot <- rename_snapshot(chain$state$snapshot)
    chain$state$n_warmup <- 0
    chain
  })
  fit
}
