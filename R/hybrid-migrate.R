# Format 1 is a recommender of first events, with no calendar and no network in its rankers.
migrate_hybrid_1_to_2 <- function(fit) {
  n_users <- as.double(item_counts(fit$data)[fit$items])
  signals <- fit$signals
  tables <- c("together", "after")
  signals[tables] <- lapply(signals[tables], rename_fields, c(links = "neighbours"))
  fit$signals <- c(signals, list(
    n_users = n_users, n_linked = n_users, by_share = seq_along(n_users),
    "next" = list(start = integer(length(n_users) + 1), neighbours = integer()),
    sequence = no_sequence, reorders = integer(),
    sales = no_sales, has_calendar = FALSE
  ))
  fit$blends <- Map(migrate_blend_1_to_2, fit$blends, questions[names(fit$blends)])
  fit$settings[c("aim", "has_repeats", "penalty")] <- list("soon", NA, fit$penalty)
  fit$numbers <- numbers_of(fit$items, length(fit$data$items))
  fit$n_fitted_events <- length(fit$data$item)
  fit$validation$weight <- rep(1L, nrow(fit$validation))
  fit
}

migrate_blend_1_to_2 <- function(blend, is_open) {
  list(
    is_open = is_open, retrieval_weights = c(blend$mixture, 0, 0, 0),
    shortlist_size = blend$shortlist_size,
    # Four of the item alone, then three views of the ridge, together, after and latent.
    features = c(0:3, 9:11, 13:15, 17:19, 25:27),
    ranker = list(
      covariate_range = blend$context_range, logit = blend$ranking, network = matrix(0, 0, 0),
      inverse_temperature = blend$sharpness
    ),
    in_shortlist = blend$cover
  )
}
