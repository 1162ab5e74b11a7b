# The factorisation: accuracy and time with default settings, the paper's claims, and speed.
# Usage: Rscript bench/factorisation.R [accuracy] [claims] [sweep] [scale]
source("bench/common.R")
source("bench/recommenders.R")

quiet_ccrm <- function(...) suppressMessages(ccrm_fit(...))

accuracy <- function() {
  show_table(lapply(names(public_logs), function(name) {
    split <- read_split(name)
    runs <- vapply(1:5, function(seed) {
      set.seed(seed)
      time <- seconds(fit <- quiet_ccrm(split$train))
      c(time, score_recommendations(fit, split)$ndcg[1], glance(fit)$rank)
    }, double(3))
    data.frame(
      log = name, seconds = stats::median(runs[1, ]), ndcg = mean(runs[2, ]),
      lowest = min(runs[2, ]), highest = max(runs[2, ]), rank = stats::median(runs[3, ])
    )
  }))
}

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

# The largest gap between the distribution functions of the items' degrees, in data and replicates.
degree_gap <- function(fit) {
  degrees <- function(x) tabulate(x$item)
  observed <- degrees(fit$data)
  replicated <- unlist(lapply(simulate(fit, 10), degrees))
  max(abs(stats::ecdf(observed)(observed) - stats::ecdf(replicated)(observed)))
}

claims <- function() {
  set.seed(1)
  cases <- expand.grid(rank = c(1, NA), log = names(public_logs), stringsAsFactors = FALSE)
  show_table(Map(cases$rank, cases$log, f = function(rank, name) {
    split <- read_split(name)
    fit <- quiet_ccrm(split$train, rank = if (!is.na(rank)) rank)
    data.frame(
      log = name, glance(fit)[c("rank", "sigma")], auc = link_auc(fit, split),
      ndcg = score_recommendations(fit, split)$ndcg[1], degree_gap = degree_gap(fit)
    )
  }))
  events <- do.call(rbind, lapply(read_split("movielens"), as.data.frame))
  everyone <- as_orderings(events, time = NULL)
  show_table(lapply(1:10, function(half) {
    fit <- quiet_ccrm(everyone[sample(length(everyone), length(everyone) %/% 2)])
    data.frame(
      forecast_items(fit, length(everyone) - length(fit$data)),
      brought = length(everyone$items) - length(fit$data$items)
    )
  }))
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

run_parts(list(accuracy = accuracy, claims = claims, sweep = sweep_speed, scale = scale))
