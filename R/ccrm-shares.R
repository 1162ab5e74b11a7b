# The reported features' shares of all rates, and the remainder that they leave.

# Each feature's share of all rates, over the chains that have it. With the features that are not
# reported, the shares sum to 1.
mean_shares <- function(fit, matches = fit$matches) {
  by_chain <- lapply(chain_means(fit), function(mean) proportions(cpp_feature_sizes(mean$items)))
  matched <- Map(function(shares, match) c(NA, shares)[match + 1], by_chain, matches)
  shares <- rowMeans(do.call(cbind, matched), na.rm = TRUE)
  # Only the reference has them all.
  shares * sum(Find(Negate(anyNA), matched)) / sum(shares)
}

# For each chain, its stored draws by its own features.
chain_shares <- function(fit) {
  draws <- lapply(stored_draws(fit, "parameters"), `[[`, "share")
  chain <- rep(seq_along(fit$chains), each = length(draws) / length(fit$chains))
  lapply(split(draws, chain), function(shares) do.call(rbind, shares))
}

# For each feature, a matrix of stored draws by the chains that have it.
share_draws <- function(fit) {
  by_chain <- chain_shares(fit)
  lapply(seq_len(count_features(fit)), function(feature) {
    own <- function(shares, match) shares[, match[feature], drop = FALSE]
    do.call(cbind, Map(own, by_chain, fit$matches))
  })
}

remainder_of <- function(fit) {
  if (count_features(fit) == fit$settings$rank) 0 else 1 - sum(mean_shares(fit))
}
