# Which features a factorisation reports. `matches` has a vector for each chain, which holds the
# chain's own number for each feature, or 0 if the chain lacks it.

# The features of the reference, with each of the `weights` standing for a chain.
match_features <- function(weights, reference = weights[[1]]) {
  lapply(weights, cpp_match_features, reference)
}

count_features <- function(fit) {
  length(fit$matches[[1]])
}

largest_first <- function(fit, matches) {
  lapply(matches, `[`, order(-mean_shares(fit, matches)))
}

# The first chain's features that half of the chains have too. Near that limit the answer would
# change with the seed, so a close call is decided by the searches, which draw no random number.
reproduced_features <- function(fit) {
  means <- chain_means(fit)
  matches <- match_features(means)
  agreement <- top_item_agreement(means, matches)
  has <- agreement >= ccrm_options$min_agreement
  is_clear <- rowMeans(agreement >= ccrm_options$close_agreement) == 1
  matches <- Map(`*`, matches, asplit(has, 2))
  is_kept <- fit$settings$rank == 1 |
    (are_enough(has) & (fit$is_found_again | is_clear) & has_steady_share(fit) &
      !is_copy(means[[1]]))
  largest_first(fit, lapply(matches, function(match) c(match)[is_kept]))
}

# `has` is features by chains.
are_enough <- function(has) {
  rowSums(has) >= min(max(ncol(has) / 2, 2), ncol(has))
}

# A feature that the data don't need has a share that wanders, or dies away.
has_steady_share <- function(fit) {
  shares <- chain_shares(fit)[[1]]
  colMeans(shares^2) <= (1 + ccrm_options$max_share_variation^2) * colMeans(shares)^2
}

# A rank that is too high can also split one feature into copies. Only the largest is reported.
is_copy <- function(weights) {
  sizes <- cpp_feature_sizes(weights$items)
  is_alike <- cpp_feature_affinities(weights$items) > ccrm_options$max_affinity
  rowSums(is_alike & outer(sizes, sizes, `<`)) > 0
}

# Features by chains: the weight that the chain and the first chain give each other's top items,
# over the weight that they give their own. So items of nearly equal weight may change places
# freely.
top_item_agreement <- function(weights, matches) {
  tops <- Map(weights, matches, f = function(own, match) {
    matched <- list(draws = list(own), matches = list(match))
    cpp_feature_items(matched, ccrm_options$compared_items, FALSE)
  })
  kept <- function(chain, other) {
    rows <- tops[[other]]
    weight <- item_values(weights[[chain]], weights[[chain]], matches[[chain]], rows)
    c(rowsum(weight, rows$feature) / rowsum(tops[[chain]]$weight, rows$feature))
  }
  agreement <- lapply(seq_along(weights), function(chain) (kept(chain, 1) + kept(1, chain)) / 2)
  agreement <- do.call(cbind, agreement)
  replace(agreement, is.na(agreement), 0)
}

# A chain's `values` at `rows`, which have a `feature` and an `item`, over a power of the feature's
# total weight.
item_values <- function(values, weights, match, rows, power = 1) {
  cells <- cbind(replace(match, match == 0, NA)[rows$feature], rows$item)
  sizes <- cpp_feature_sizes(weights$items)
  c(floats_from_bits(rbind(values$items[cells]))) / sizes[cells[, 1]]^power
}

item_moments <- function(state, match, rows) {
  mean <- item_values(state$mean, state$mean, match, rows)
  variance <- item_values(state$variance, state$mean, match, rows, power = 2)
  # The stored variance takes the feature's total as known, but a large item moves that too.
  list(mean = mean, variance = variance * pmax(1 - mean, 0))
}
