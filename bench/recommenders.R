# What the recommenders' benchmarks share: the public splits, and EASE (Steck 2019) as the peer.

seeded_fit <- function(...) {
  withr::with_seed(1, hybrid_fit(...))
}

cpu_seconds <- function(expression) {
  sum(system.time(expression)[c("user.self", "sys.self")])
}

# What the release in the library DPPL_RELEASE recommends to the users of a log.
release_recommendations <- function(train, open_basket = FALSE) {
  run_with(Sys.getenv("DPPL_RELEASE"), eval(bquote(function() {
    recommend(hybrid_fit(.(train), threads = 1), open_basket = .(open_basket), threads = 1)
  })))
}

# Each log's name, and whether its test part starts inside a basket.
public_logs <- c(movielens = FALSE, retail = TRUE, "retail-baskets" = FALSE)

read_part <- function(name, part) {
  file <- data_file("logs", paste0(name, ".", part, ".csv.gz"))
  utils::read.csv(file, colClasses = c(item = "character"))
}

read_split <- function(name) {
  lapply(c(train = "train", test = "test"), function(part) as_orderings(read_part(name, part)))
}

# Users by items. An item weighs half as much for every `half_life` items that came after its
# basket.
history_matrix <- function(x, half_life = Inf) {
  sizes <- diff(x$start)
  user <- rep(seq_along(sizes), sizes)
  basket <- if (is.null(x$tied)) seq_along(user) else cumsum(!x$tied)
  n_later <- x$start[user + 1] - cumsum(tabulate(basket))[basket]
  Matrix::sparseMatrix(
    user, x$item,
    x = 0.5^(n_later / half_life), dims = c(length(sizes), length(x$items))
  )
}

# A function of the penalty, which returns a function from weighted histories to scores. It inverts
# the smaller of the two Gram matrices, by Cholesky's method in R's LAPACK.
ease_solver <- function(x) {
  owned <- history_matrix(x)
  is_wide <- nrow(owned) < ncol(owned)
  gram <- as.matrix(if (is_wide) Matrix::tcrossprod(owned) else Matrix::crossprod(owned))
  function(penalty) {
    inverse <- chol2inv(chol(gram + diag(penalty, nrow(gram))))
    if (!is_wide) {
      return(function(histories) -t(as.matrix(histories %*% inverse)) / diag(inverse))
    }
    solved <- as.matrix(inverse %*% owned)
    scale <- 1 - Matrix::colSums(owned * solved)
    function(histories) crossprod(solved, as.matrix(Matrix::tcrossprod(owned, histories))) / scale
  }
}

# The rows of each column's `n` smallest values, in rising order of those.
smallest_by_column <- function(values, n) {
  vapply(seq_len(ncol(values)), function(k) {
    column <- values[, k]
    leading <- which(column <= sort.int(column, partial = n)[n])
    leading[order(column[leading])[seq_len(n)]]
  }, integer(n))
}

# `scores` is items by users.
best_of_scores <- function(scores, x, n = 10) {
  scores[cbind(x$item, rep(seq_len(length(x)), diff(x$start)))] <- -Inf
  n <- min(n, nrow(scores))
  best <- smallest_by_column(-scores, n)
  data.frame(user = rep(x$users, each = n), item = x$items[best])
}

# Tunes EASE on the same split repeated inside `train`, and fits it. The result is a function that
# gives the recommendations. With several `half_lives`, recent items may weigh more.
tuned_ease <- function(train, open_basket, half_lives = Inf, penalties = 10 * 3^(0:5)) {
  inner <- withr::with_seed(1, split_histories(train, open_basket = open_basket))
  tested <- inner$train[names(inner$test)]
  solve_inner <- ease_solver(inner$train)
  ndcg <- vapply(penalties, function(penalty) {
    scorer <- solve_inner(penalty)
    vapply(half_lives, function(half_life) {
      best <- best_of_scores(scorer(history_matrix(tested, half_life)), tested)
      score_recommendations(best, inner)$ndcg[1]
    }, 0)
  }, double(length(half_lives)))
  chosen <- expand.grid(half_life = half_lives, penalty = penalties)[which.max(ndcg), ]
  scorer <- ease_solver(train)(chosen$penalty)
  function(x = train) best_of_scores(scorer(history_matrix(x, chosen$half_life)), x)
}
