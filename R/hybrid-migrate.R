migrate_hybrid_1_to_2 <- function(fit) {
  tables <- c("together", "after")
  fit$signals[tables] <- lapply(fit$signals[tables], rename_fields, c(links = "neighbours"))
  fit$blends <- lapply(fit$blends, rename_fields, c(
    mixture = "retrieval_weights", context_range = "covariate_range",
    sharpness = "inverse_temperature", cover = "in_shortlist"
  ))
  fit
}
