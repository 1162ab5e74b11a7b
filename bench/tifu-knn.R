# TIFU-KNN (Hu, He, Gao and Zhang 2020), the peer for the next basket. A user's vector is a decayed
# mean of their baskets, and the scores mix it with the mean vector of the nearest users.

# Items by users. A user's baskets are divided into `n_groups` groups. A basket's weight decays
# within its group, and a group's weight decays toward the past.
tifu_vectors <- function(log, n_groups, basket_decay, group_decay) {
  n_groups <- pmin(n_groups, log$n_baskets)
  group_size <- log$n_baskets / n_groups
  n_later_groups <- floor(log$n_later / group_size)
  n_later_within <- log$n_later - ceiling(n_later_groups * group_size)
  weight <- basket_decay^n_later_within * group_decay^n_later_groups / log$n_baskets
  Matrix::sparseMatrix(as.integer(log$item), as.integer(log$user), x = weight)
}

tifu_log <- function(log) {
  basket <- data.table::frank(list(log$user, log$time), ties.method = "dense")
  last <- stats::ave(basket, log$user, FUN = max)
  data.frame(
    user = factor(log$user), item = factor(log$item), n_later = last - basket,
    n_baskets = last - stats::ave(basket, log$user, FUN = min) + 1
  )
}

# Returns a function of the number of neighbours, which returns one of the user's own share of the
# scores, which returns recommendations for the `users`.
tifu_knn <- function(log, users, setting, max_neighbours) {
  vectors <- do.call(tifu_vectors, c(list(log), setting))
  tested <- match(users, levels(log$user))
  own <- vectors[, tested]
  distances <- Matrix::colSums(vectors^2) - 2 * as.matrix(Matrix::crossprod(vectors, own))
  distances[cbind(tested, seq_along(tested))] <- Inf
  nearest <- smallest_by_column(distances, max_neighbours)
  own <- as.matrix(own)
  function(k) {
    weights <- Matrix::sparseMatrix(
      c(nearest[seq_len(k), ]), rep(seq_along(tested), each = k),
      x = 1 / k, dims = dim(distances)
    )
    others <- as.matrix(vectors %*% weights)
    function(own_share) {
      best <- smallest_by_column(others * (1 - 1 / own_share) - own, 10)
      data.frame(user = rep(users, each = 10), item = levels(log$item)[best])
    }
  }
}

# Tunes 96 settings on the last baskets of another fifth of the users, and recommends for `users`.
tuned_tifu_knn <- function(train, users) {
  inner <- last_basket_split(train, first = 1)
  parts <- lapply(inner, as_orderings)
  log <- tifu_log(inner$train)
  settings <- expand.grid(n_groups = c(3, 7), basket_decay = c(0.9, 1), group_decay = c(0.7, 0.9))
  mixes <- expand.grid(own_share = c(0.2, 0.5, 0.7, 0.9), k = c(100, 300, 900))
  ndcg <- vapply(seq_len(nrow(settings)), function(row) {
    model <- tifu_knn(log, unique(inner$test$user), settings[row, ], max(mixes$k))
    tables <- lapply(unique(mixes$k), function(k) lapply(unique(mixes$own_share), model(k)))
    tables <- stats::setNames(unlist(tables, recursive = FALSE), rownames(mixes))
    score_recommendations(tables, parts, repeats = TRUE)$ndcg[seq_along(tables)]
  }, double(nrow(mixes)))
  best <- arrayInd(which.max(ndcg), dim(ndcg))
  mix <- mixes[best[1], ]
  tifu_knn(tifu_log(train), users, settings[best[2], ], mix$k)(mix$k)(mix$own_share)
}
