# Surveys with known answers, and the posterior of a tiny one in plain R.

# A row of weights per user.
personal_weights <- function(weights, cluster, kappa = Inf) {
  own <- weights[cluster, , drop = FALSE]
  if (is.finite(kappa)) own * rgamma(length(own), kappa) else own
}

# Each user plays `n_tasks` random pairs.
simulate_pairs <- function(own, n_tasks, theta = 1) {
  user <- rep(seq_len(nrow(own)), each = n_tasks)
  a <- sample.int(ncol(own), length(user), TRUE)
  b <- (a + sample.int(ncol(own) - 1, length(user), TRUE) - 1) %% ncol(own) + 1
  odds <- own[cbind(user, b)] / own[cbind(user, a)]
  u <- runif(length(user))
  winner <- ifelse(
    u < 1 / (1 + theta * odds), "a", ifelse(1 - u < 1 / (1 + theta / odds), "b", "draw")
  )
  data.frame(user, a, b, winner)
}

as_pairs <- function(games, ...) {
  as_orderings(games, format = "pairs", columns = c("a", "b"), winner = "winner", ...)
}

# `users` is a list of users, each a list of lists as pl_probability() takes them. A list with the
# attribute `draw` is a drawn pair.
panel_orderings <- function(users, n_items, unranked) {
  lists <- unlist(users, recursive = FALSE)
  x <- as_orderings(lapply(lists, c), items = seq_len(n_items), unranked = unranked)
  update_orderings(
    x,
    users = seq_along(users), task = sequence(lengths(users)),
    user_start = row_offsets(lengths(users)),
    draw = vapply(lists, function(list) !is.null(attr(list, "draw")), NA)
  )
}

drawn <- function(a, b) {
  structure(list(c(a, b)), draw = TRUE)
}

# By row of `own`.
lists_probability <- function(lists, own, theta, subsets) {
  beats <- function(pair) own[, pair[1]] / (own[, pair[1]] + theta * own[, pair[2]])
  Reduce(`*`, lapply(lists, function(list) {
    if (!is.null(attr(list, "draw"))) {
      1 - beats(list[[1]]) - beats(rev(list[[1]]))
    } else if (subsets && length(unlist(list)) == 2) {
      beats(list)
    } else {
      pl_probability(list, own, subsets)
    }
  }))
}

# Draws from the posterior given all users but the last, by drawing one user after another from the
# prior and resampling by their likelihood. The last user is drawn, and has a `likelihood`.
panel_posterior <- function(users, n_items, subsets, personal, n_clusters, n = 6e5) {
  has_draws <- !is.null(panel_orderings(users, n_items, "unknown")$draw)
  draw_share <- runif(n) * has_draws
  draws <- vctrs::data_frame(
    alpha = rgamma(n, 2, 2), beta = exp(rnorm(n, 0, 0.7)), kappa = exp(rnorm(n, 0.5, 1)),
    theta = (1 + draw_share) / (1 - draw_share), label = matrix(0L, n, 0),
    shared = matrix(0, n, 0), first_beats_second = matrix(0, n, 0)
  )
  for (i in seq_along(users)) {
    if (i > 1) draws <- vctrs::vec_slice(draws, resample(draws$likelihood))
    # A user copies an earlier one's component, or draws one.
    label <- if (is.null(n_clusters)) rep(i, n) else sample.int(n_clusters, n, TRUE)
    copies <- which(runif(n) < (i - 1) / (i - 1 + draws$alpha))
    label[copies] <- draws$label[cbind(copies, ceiling(runif(length(copies)) * (i - 1)))]
    draws$label <- cbind(draws$label, label)
    n_new <- max(i, n_clusters) * n_items - ncol(draws$shared)
    draws$shared <- cbind(draws$shared, matrix(rgamma(n * n_new, draws$beta), n))
    own <- vapply(seq_len(n_items), function(j) {
      draws$shared[cbind(seq_len(n), (label - 1) * n_items + j)]
    }, double(n))
    own <- pmax(if (personal) own * rgamma(length(own), draws$kappa) else own, 1e-100)
    beats <- lists_probability(list(1:2), own, draws$theta, TRUE)
    draws$first_beats_second <- cbind(draws$first_beats_second, beats)
    draws$likelihood <- pmax(lists_probability(users[[i]], own, draws$theta, subsets), 0)
  }
  draws
}

resample <- function(weights) {
  findInterval(ppoints(length(weights)), cumsum(weights) / sum(weights)) + 1
}

panel_control <- function(...) {
  dppl_control(alpha_prior = c(2, 2), beta_prior = c(0, 0.7), kappa_prior = c(0.5, 1), ...)
}
