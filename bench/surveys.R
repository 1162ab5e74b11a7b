# Several lists per user, beside the hierarchical logit of bayesm, which must be installed.
# Usage: Rscript bench/surveys.R [parts]
source("bench/common.R")

cpu_seconds <- function(code) {
  sum(system.time(code)[c("user.self", "sys.self")])
}

# `choices` has a row per option of each choice, in order: `user`, `item`, its `sign`, and whether
# it is `chosen`. Every choice has `n_options`. The last item is the reference.
run_bayesm <- function(choices, n_options, n_components, n_draws, keep) {
  n_items <- max(choices$item)
  users <- lapply(split(choices, choices$user), function(own) {
    design <- own$sign * diag(n_items)[own$item, -n_items]
    list(y = (which(own$chosen) - 1) %% n_options + 1, X = design)
  })
  seconds <- cpu_seconds(utils::capture.output(fit <- bayesm::rhierMnlRwMixture(
    list(p = n_options, lgtdata = unname(users)), list(ncomp = n_components),
    list(R = n_draws, keep = keep, nprint = 0)
  )))
  kept <- -seq_len(n_draws / keep / 2)
  list(utilities = fit$betadraw[, , kept], seconds = seconds)
}

topmodel_pairs <- function() {
  pairs <- utils::read.csv(data_file("surveys", "topmodel-pairs.csv"))
  train <- pairs[!pairs$test, c("user", "winner", "loser")]
  test <- pairs[pairs$test, ]
  rows <- lapply(1:5, function(seed) {
    set.seed(seed)
    seconds <- cpu_seconds(fit <- dppl_fit(train, format = "pairs", user = "user"))
    scored <- merge(test, pairwise_probs(fit, by = "user"), by = 1:3)
    data.frame(
      model = "dppl", seconds, held_out = mean(log(scored$probability)),
      glance(fit)[c("n_clusters", "converged")]
    )
  })

  items <- sort(unique(pairs$winner))
  set.seed(1)
  shown <- rbind(pmin(train$winner, train$loser), pmax(train$winner, train$loser))
  peer <- run_bayesm(data.frame(
    user = rep(train$user, each = 2), item = match(shown, items), sign = 1,
    chosen = c(shown) == rep(train$winner, each = 2)
  ), 2, 1, 20000, 10)
  utility <- function(user, item) {
    if (item == items[length(items)]) 0 else peer$utilities[user, match(item, items), ]
  }
  chances <- mapply(function(user, winner, loser) {
    mean(stats::plogis(utility(user, winner) - utility(user, loser)))
  }, test$user, test$winner, test$loser)
  show_table(c(rows, list(data.frame(
    model = "bayesm", seconds = peer$seconds, held_out = mean(log(chances)), n_clusters = NA,
    converged = NA
  ))))
}

# Four segments. People vary around their segment's utilities by a normal, which is bayesm's model
# and not ours, and rank the four items of each task by Gumbel noise.
simulate_maxdiff <- function(n_users, n_tasks = 15, n_items = 30) {
  segment <- sample.int(4, n_users, TRUE, 4:1)
  means <- matrix(stats::rnorm(4 * n_items), 4)
  utilities <- means[segment, ] + stats::rnorm(n_users * n_items, 0, 0.6)
  user <- rep(seq_len(n_users), each = n_tasks)
  shown <- t(replicate(length(user), sample.int(n_items, 4)))
  values <- utilities[cbind(user, c(shown))] - log(matrix(stats::rexp(length(shown)), ncol = 4))
  tasks <- data.frame(user, shown, best = max.col(values), worst = max.col(-values))
  tasks[c("best", "worst")] <- lapply(tasks[c("best", "worst")], function(k) LETTERS[k])
  list(tasks = tasks, segment = segment, shown = shown)
}

fit_maxdiff <- function(study, ...) {
  dppl_fit(
    study$tasks,
    format = "best_worst", columns = paste0("X", 1:4), best = "best", worst = "worst",
    user = "user", ...
  )
}

# The effective draws are of the population's mean log weights against the last item, worst of 29.
maxdiff <- function(n_users = 5000, peer_draws = 1000) {
  set.seed(1)
  study <- simulate_maxdiff(n_users)
  seconds <- cpu_seconds(fit <- fit_maxdiff(study))
  draws <- unclass(posterior::as_draws_array(weight_draws(fit)))
  n <- fit$clusters$n
  log_weights <- array(log(draws[, , -seq_len(n)]), c(dim(draws)[1:2], 30, n))
  ess <- vapply(1:29, function(item) {
    against <- log_weights[, , item, ] - log_weights[, , 30, ]
    # Several of these draws share a stored sweep, so only one of each is counted.
    sweeps <- round(
      seq(1, dim(draws)[1], length.out = length(dppl:::stored_sweeps(fit, "snapshots")))
    )
    posterior::ess_bulk(apply(against * draws[, , seq_len(n)], 1:2, sum)[sweeps, ])
  }, 0)
  print(glance(fit))
  print(table(found = partition(fit), true = study$segment))
  rows <- list(data.frame(model = "dppl", seconds, ess = min(ess), per_second = min(ess) / seconds))
  if (peer_draws > 0) {
    # The usual coding: a choice of the best, and one of the worst with the signs reversed.
    chosen <- function(side) outer(match(study$tasks[[side]], LETTERS), 1:4, `==`)
    peer <- run_bayesm(data.frame(
      user = rep(study$tasks$user, each = 8), item = c(t(cbind(study$shown, study$shown))),
      sign = rep(c(1, -1), each = 4), chosen = c(t(cbind(chosen("best"), chosen("worst"))))
    ), 4, 4, peer_draws, 5)
    ess <- min(apply(apply(peer$utilities, 2:3, mean), 1, posterior::ess_bulk))
    rows[[2]] <- data.frame(
      model = "bayesm", seconds = peer$seconds, ess, per_second = ess / peer$seconds
    )
  }
  show_table(rows)
}

growth <- function() {
  sizes <- list(c(1000, 15), c(10000, 15), c(1000, 150))
  show_table(lapply(sizes, function(size) {
    set.seed(1)
    study <- simulate_maxdiff(size[1], size[2])
    seconds <- cpu_seconds(fit_maxdiff(study, chains = 1, iter = 100))
    data.frame(users = size[1], tasks = size[2], seconds)
  }))
}

run_parts(list(
  topmodel = topmodel_pairs, maxdiff = maxdiff, growth = growth
))
