migrate_ccrm_1_to_2 <- function(fit) {
  fit$settings <- rename_fields(fit$settings, c(most_rank = "rank", search_round = "search_sweeps"))
  fit$settings$max_sweeps <- 5000
  fit$chains <- lapply(fit$chains, function(chain) {
    chain$state <- rename_fields(chain$state, c(user_level = "user_base", item_level = "item_base"))
    chain
  })
  fit
}
