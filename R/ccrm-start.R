# How many chains a factorisation has, and where they start.

# Returns the chains' first `states`, and whether each feature of the first `is_found_again` by the
# searches. `searched` may hold the results of searches that are already done.
#
# Where searches on large data disagree, there are many modes, which no chain will cross. The
# searches' modes are still much alike, so the other chains start at random. They test the features
# more sternly, and predictions gain from their variety.
choose_starts <- function(data, rank, chains, threads, searched = NULL) {
  options <- ccrm_options$chains
  if (count_weights(data, rank) > options$max_weights) chains <- chains %||% options$on_huge_data
  links <- cpp_prepare_ccrm(data)
  may_be_random <- rank > 1 && !affords_trajectories(data, rank)
  n_searches <- if (may_be_random) {
    n_chains <- chains %||% options$in_many_modes
    min(max(ceiling(n_chains / 2), 2), n_chains)
  } else {
    chains %||% options$usual
  }
  searched <- most_typical_first(searched %||% cpp_find_starts(links, rank, n_searches, threads))
  agreement <- agreement_with_first(searched)
  has_many_modes <- may_be_random && any(agreement < ccrm_options$close_agreement)
  chains <- chains %||% if (has_many_modes) options$in_many_modes else options$usual
  n_random <- if (has_many_modes) max(chains - length(searched), 0) else 0
  random <- if (n_random > 0) cpp_random_starts(links, rank, draw_seeds(n_random), threads)
  list(
    states = rep_len(lapply(c(searched, random), chain_start), chains),
    is_found_again = rowMeans(agreement >= ccrm_options$min_agreement) >= ccrm_options$min_searches
  )
}

# The first start's features, by starts.
agreement_with_first <- function(starts) {
  weights <- lapply(starts, `[[`, "snapshot")
  top_item_agreement(weights, match_features(weights))
}

# Only the first chain's features can be reported, so it takes the start that shares most with the
# others. The starts come best first, and only so many of the best are tried.
most_typical_first <- function(starts) {
  if (length(starts) <= 2) {
    return(starts)
  }
  with_first <- function(i) c(starts[i], starts[-i])
  n_shared <- vapply(seq_len(min(length(starts), ccrm_options$chains$usual)), function(i) {
    sum(agreement_with_first(with_first(i)) >= ccrm_options$min_agreement)
  }, 0)
  with_first(which.max(n_shared))
}

# A state from its `parameter` and `snapshot`. The chain gives itself base weights.
chain_start <- function(start) {
  c(start, list(user_base = double(), item_base = double(), mean = NULL, variance = NULL))
}
