# The log probability of each user's list and cluster under the true weights and shares, as a matrix
# of users by clusters. `sim` comes from simulate_pl_mixture(), with lists of one length.
oracle_scores <- function(sim, proportions = NULL) {
  x <- sim$orderings
  # Users by places, as positions among the items seen.
  places <- matrix(x$item, nrow = length(x), byrow = TRUE)
  scores <- vapply(split(sim$weights, sim$weights$cluster), function(liked) {
    weights <- liked$weight[match(x$items, liked$item)]
    weights[is.na(weights)] <- sim$epsilon
    remaining <- sum(liked$weight) + (x$n_items - nrow(liked)) * sim$epsilon
    score <- 0
    for (place in seq_len(ncol(places))) {
      weight <- weights[places[, place]]
      # Where a list takes all the mass, rounding can leave less than its last weight.
      score <- score + log(weight / pmax(remaining, weight))
      remaining <- remaining - weight
    }
    score
  }, double(length(x)))
  if (is.null(proportions)) scores else sweep(scores, 2, log(proportions), `+`)
}

# A list with none but shared items is a tie, which the oracle breaks at random.
oracle_partition <- function(scores) {
  best <- scores[cbind(seq_len(nrow(scores)), max.col(scores, ties.method = "first"))]
  max.col(scores >= best - 1e-9, ties.method = "random")
}
