# The rank of a factorisation, where the user gives none.

highest_rank <- function(data, control) {
  as.integer(min(
    control$max_rank, length(data), length(data$items),
    max(length(data$item) / ccrm_options$links_per_feature, 2),
    ccrm_limits$weights / count_weights(data, 1)
  ))
}

# Returns the `rank`, and `starts` if a pilot run has found some. The search only approximates the
# model, and can miss weak features. So where the rank is in doubt and the data are small enough,
# the sampler decides. If it keeps far fewer features, its two chains were in different modes. If it
# keeps them all, there may be more.
choose_rank <- function(data, max_rank, control, request) {
  options <- ccrm_options$pilot
  found <- cpp_choose_rank(cpp_prepare_ccrm(data), max_rank, request$threads)
  choice <- found["rank"]
  is_in_doubt <- found$rank > 1 &&
    (found$highest_plausible > found$rank || found$rank >= options$min_rank)
  pilot_rank <- min(found$highest_plausible + options$surplus, max_rank)
  while (is_in_doubt && pilot_rank * length(data$item) <= options$max_size) {
    starts <- pilot_features(data, pilot_rank, control, request)
    n_kept <- length(starts[[1]]$parameter$interest)
    if (n_kept >= max(choice$rank - 1, 2)) choice <- list(rank = n_kept, starts = starts)
    is_in_doubt <- n_kept == pilot_rank && pilot_rank < max_rank
    pilot_rank <- min(pilot_rank + options$surplus, max_rank)
  }
  choice
}

# Runs two chains with features to spare. Those that the data don't need shrink, or differ between
# the chains. Returns where each chain ended, without them.
pilot_features <- function(data, rank, control, request) {
  options <- ccrm_options$pilot
  request[c("warmup", "iter")] <- options[c("warmup", "iter")]
  control$draws_mb <- options$draws_mb
  control$trajectory_interval <- ccrm_options$hamiltonian$interval
  pilot <- suppressMessages(run_ccrm(data, rank, 2, control, request), classes = "dppl_mixing")
  if (pilot$stopped == "interrupt") rlang::interrupt()
  shares <- mean_shares(pilot)
  is_kept <- shares >= options$min_relative_share / length(shares)
  Map(fit_states(pilot), pilot$matches, f = function(state, match) {
    kept <- match[is_kept]
    by_feature <- c("user_shape", "item_shape", "user_total", "interest")
    state$parameter[by_feature] <- lapply(state$parameter[by_feature], `[`, kept)
    snapshot <- lapply(state$mean, function(weights) weights[kept, , drop = FALSE])
    list(parameter = state$parameter, snapshot = snapshot)
  })
}
