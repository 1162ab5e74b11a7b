# The factorisation: accuracy and time with default settings, how far its features, rank, intervals
# and forecast can be trusted, and speed.
# Usage: Rscript bench/factorisation.R [a part, as named in the last lines]...
source("bench/common.R")
source("bench/recommenders.R")

quiet_ccrm <- function(...) suppressMessages(ccrm_fit(...))

# The chance that a held-out link is likelier than a random item which its user lacks.
link_auc <- function(fit, split) {
  train <- as.data.frame(split$train)
  held_out <- as.data.frame(split$test)
  held_out <- held_out[held_out$item %in% train$item, ]
  others <- transform(held_out, item = sample(unique(train$item), nrow(held_out), replace = TRUE))
  key <- function(pairs) paste(pairs$user, pairs$item)
  is_link <- key(others) %in% c(key(train), key(held_out))
  mean((predict(fit, held_out) > predict(fit, others))[!is_link])
}

# The links of replicates over the data's, and the largest gap between the distribution functions of
# the items' degrees in the two.
check_replicates <- function(fit) {
  observed <- tabulate(fit$data$item)
  replicated <- unlist(lapply(simulate(fit, 20, seed = 1), function(x) tabulate(x$item)))
  data.frame(
    links = sum(replicated) / 20 / sum(observed),
    degree_gap = max(abs(stats::ecdf(observed)(observed) - stats::ecdf(replicated)(observed)))
  )
}

# For each feature of each fit, the most of its top 20 items that a feature of each other fit has.
shared_top_items <- function(fits) {
  tops <- lapply(fits, function(fit) {
    weights <- coef(fit, n = 20)
    split(weights$item, weights$feature)
  })
  most_shared <- function(top, others) max(vapply(others, function(x) sum(x %in% top), 0))
  unlist(lapply(seq_along(tops), function(i) {
    lapply(tops[-i], function(others) vapply(tops[[i]], most_shared, 0, others))
  }))
}

describe_features <- function(fits) {
  shared <- shared_top_items(fits)
  glances <- do.call(rbind, lapply(fits, glance))
  data.frame(
    rank = stats::median(glances$rank), reported = min(glances$n_features),
    remainder = max(glances$remainder), least_shared = min(shared), share_14 = mean(shared >= 14)
  )
}

on_log <- function(name) {
  split <- read_split(name)
  times <- list()
  fits <- lapply(1:3, function(seed) {
    set.seed(seed)
    times[[seed]] <<- system.time(fit <- quiet_ccrm(split$train))
    fit
  })
  ndcg <- vapply(fits, function(fit) score_recommendations(fit, split)$ndcg[1], 0)
  times <- apply(do.call(rbind, times), 2, stats::median)
  show_table(list(data.frame(
    seconds = times[["elapsed"]], cpu = sum(times[1:2]), ndcg = mean(ndcg), lowest = min(ndcg),
    describe_features(fits)
  )))
  show_table(list(describe_features(list(fits[[1]], quiet_ccrm(renumbered(split$train))))))
  show_table(lapply(fits, function(fit) glance(fit)[c("chains", "iter", "rhat", "sigma")]))
  show_table(lapply(list(quiet_ccrm(split$train, rank = 1), fits[[1]]), function(fit) {
    data.frame(
      glance(fit)[c("rank", "sigma")], auc = link_auc(fit, split),
      ndcg = score_recommendations(fit, split)$ndcg[1], check_replicates(fit)
    )
  }))
}

# Renumbering the users and items changes what the searches hold out, which a seed does not.
renumbered <- function(x) {
  log <- as.data.frame(x)
  log$user <- match(log$user, sample(unique(log$user)))
  as_orderings(log, time = NULL, items = sample(unique(log$item)))
}

given_rank <- function() {
  set.seed(1)
  retail <- read_split("retail")$train
  logs <- list(retail[seq(1, length(retail), 3)], read_split("movielens")$train)
  show_table(lapply(logs, function(x) {
    fits <- lapply(list(x, x, renumbered(x)), quiet_ccrm, rank = 8)
    cbind(other = c("seed", "numbering"), rbind(
      describe_features(fits[1:2]), describe_features(fits[c(1, 3)])
    ))
  }))
}

ranks <- function(n_users = 2000, true_ranks = c(noise = 0, 1, 2, 4, 8)) {
  show_table(lapply(true_ranks, function(rank) {
    found <- vapply(101:110, function(seed) {
      set.seed(seed)
      x <- if (rank > 0) {
        simulate_ccrm(n_users, rank)$orderings
      } else {
        replicate(n_users, sample(300, 15), simplify = FALSE)
      }
      glance(quiet_ccrm(x, chains = 1, iter = 2))$rank
    }, 0)
    data.frame(rank = rank, found = toString(found))
  }))
}

convergence <- function() {
  cases <- data.frame(n_users = c(300, 1000, 1000, 2000, 2000), rank = c(3, 2, 3, 4, 8))
  show_table(Map(cases$n_users, cases$rank, f = function(n_users, rank) {
    set.seed(201)
    x <- simulate_ccrm(n_users, rank)$orderings
    cpu <- cpu_seconds(fit <- quiet_ccrm(x))
    data.frame(glance(fit)[c("n_users", "rank", "warmup", "iter", "rhat", "ess_bulk")], cpu = cpu)
  }))
}

intervals <- function() {
  covered <- function(truth, table) mean(truth >= table$lower & truth <= table$upper)
  results <- vapply(1:20, function(seed) {
    set.seed(seed)
    sim <- simulate_ccrm(1000, rank = 3, sigma = stats::runif(1, 0, 0.6))
    fit <- quiet_ccrm(sim$orderings, rank = 3, iter = 150)
    rates <- t(t(sim$w) * colSums(sim$gamma))
    weights <- coef(fit, n = 1e5)
    found <- stats::xtabs(weight ~ item + feature, weights)
    own <- max.col(stats::cor(sqrt(found), sqrt(rates)))
    truth <- proportions(rates, 2)[cbind(weights$item, own[weights$feature])]
    is_top <- stats::ave(truth, weights$feature, FUN = seq_along) <= 20
    pairs <- data.frame(user = sample(1000), item = sample(nrow(rates), 1000, replace = TRUE))
    probability <- -expm1(-rowSums(sim$gamma[pairs$user, ] * sim$w[pairs$item, ]))
    c(
      weights = covered(truth, weights), top_20 = covered(truth[is_top], weights[is_top, ]),
      shares = covered(proportions(colSums(rates))[own], summary(fit)$features),
      sigma = covered(sim$sigma, diagnostics(fit)[3, ]),
      links = covered(probability, predict(fit, pairs, interval = TRUE))
    )
  }, double(5))
  print(rowMeans(results), digits = 3)
}

# Fits `n_users` random users, and forecasts as many others. The width that is needed is that of a
# normal interval with the forecasts' mean squared error.
forecast_on <- function(name, n_users) {
  set.seed(1)
  everyone <- as_orderings(do.call(rbind, lapply(read_split(name), as.data.frame)), time = NULL)
  halves <- do.call(rbind, lapply(1:20, function(half) {
    both <- everyone[sample(length(everyone), 2 * n_users)]
    fit <- quiet_ccrm(both[seq_len(n_users)], rank = 12, chains = 2, iter = 100)
    brought <- length(unique(both$item)) - glance(fit)$n_items
    data.frame(forecast_items(fit, n_users), brought = brought)
  }))
  needed <- 3.92 * sqrt(mean((halves$new_items - halves$brought)^2))
  show_table(list(data.frame(
    forecast = mean(halves$new_items), brought = mean(halves$brought),
    held = sum(halves$brought >= halves$lower & halves$brought <= halves$upper),
    width = mean(halves$upper - halves$lower) / needed
  )))
}

start <- function() {
  shapes <- list(users = as.list(rep_len(1:5e4, 1e5)), items = list(1:2e5))
  print(vapply(shapes, function(x) seconds(quiet_ccrm(x, iter = 1)), 0))
}

# The difference between a longer and a shorter run leaves out what both spend on setting up.
seconds_per_step <- function(run, n_steps) {
  (seconds(run(n_steps + 2)) - seconds(run(2))) / n_steps
}

sweep_speed <- function() {
  x <- read_split("retail")$train
  owned <- history_matrix(x)
  has_peer <- requireNamespace("rsparse", quietly = TRUE)
  if (has_peer) {
    options(rsparse_omp_threads = 1)
    lgr::get_logger("rsparse")$set_threshold("warn")
  }
  show_table(lapply(c(10, 50), function(rank) {
    fit <- quiet_ccrm(x, rank = rank, chains = 1, iter = 100, control = ccrm_control(draws_mb = 0))
    sweeps_on <- function(threads) function(n) update(fit, iter = n, threads = threads)
    iterate <- function(n) {
      rsparse::WRMF$new(rank = rank)$fit_transform(owned, n_iter = n, convergence_tol = -1)
    }
    times <- apply(MARGIN = 1, FUN = stats::median, replicate(7, c(
      one = seconds_per_step(sweeps_on(1), 100), two = seconds_per_step(sweeps_on(2), 100),
      wrmf = if (has_peer) seconds_per_step(iterate, 10) else NA
    )))
    data.frame(
      rank = rank, ns_per_entry = 1e9 * times[["one"]] / length(x$item),
      wrmf_ns_per_entry = 1e9 * times[["wrmf"]] / length(x$item),
      ratio = times[["one"]] / times[["wrmf"]], two_threads = times[["one"]] / times[["two"]]
    )
  }))
}

scale <- function() {
  set.seed(1)
  show_table(lapply(c(5e4, 5e5), function(n_users) {
    x <- simulate_ccrm(n_users, 10, alpha = 2000, sigma = 0.4, interest = 0.01)$orderings
    run <- function(x) recommend(suppressMessages(ccrm_fit(x, rank = 50, iter = 20)))
    time <- seconds(megabytes <- peak_mb(run, x))
    data.frame(
      users = n_users, items = length(x$items), entries = length(x$item), seconds = time,
      peak_mb = megabytes
    )
  }))
}

run_parts(c(
  sapply(names(public_logs), function(name) function() on_log(name)),
  given_rank = given_rank, ranks = ranks, weak_ranks = function() ranks(1000, 8),
  convergence = convergence, intervals = intervals,
  forecast_movielens = function() forecast_on("movielens", 335),
  forecast_retail = function() forecast_on("retail", 600),
  start = start, sweep = sweep_speed, scale = scale
))
