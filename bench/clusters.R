# Do the default clusters of real data converge, and replicate between seeds?
# Usage: Rscript bench/clusters.R [parts]
source("bench/common.R")

adjusted_rand <- function(a, b) {
  pairs <- function(counts) sum(choose(counts, 2))
  both <- table(a, b)
  margins <- c(pairs(rowSums(both)), pairs(colSums(both)))
  expected <- prod(margins) / pairs(length(a))
  (pairs(both) - expected) / (mean(margins) - expected)
}

timed_fit <- function(seed, x, ...) {
  set.seed(seed)
  time <- seconds(fit <- suppressWarnings(suppressMessages(dppl_fit(x, ...))))
  list(fit = fit, row = data.frame(seed = seed, seconds = time, glance(fit)[-(1:2)]))
}

# The longer run continues the first, so its clusters are compared with that run's own.
compare_longer <- function(fit) {
  longer <- suppressMessages(update(fit, iter = 4 * glance(fit)$iter))
  before <- summary(fit)$clusters
  after <- summary(longer)$clusters
  match <- max.col(table(factor(partition(fit), before$cluster), partition(longer)))
  data.frame(
    clusters = nrow(before), five_times_as_long = nrow(after),
    rand = adjusted_rand(partition(fit), partition(longer)),
    shares_inside = sum(before$lower <= after$share[match] & after$share[match] <= before$upper)
  )
}

replicate_clusters <- function(x, seeds = 1:5, runs_longer = TRUE) {
  runs <- lapply(seeds, timed_fit, x)
  show_table(lapply(runs, `[[`, "row"))
  labels <- lapply(runs, function(run) partition(run$fit))
  rand <- utils::combn(labels, 2, function(pair) adjusted_rand(pair[[1]], pair[[2]]))
  cat("Adjusted Rand index between seeds:", sprintf("%.2f", sort(rand)), "\n")
  if (runs_longer) show_table(list(compare_longer(runs[[1]]$fit)))
}

top_lists <- function(file) read_preflib(data_file("preflib", file), "below")
meath <- function() top_lists("00001-00000003.soi")
ballots <- function(file) suppressMessages(read_ballots(data_file("ballots", file)))
sports <- function() {
  as_orderings(utils::read.csv(data_file("surveys", "sports.csv"))[1:8], format = "ranks")
}

# Each chain's mean log-likelihood, against the best that is known.
find_modes <- function(name, x, n_clusters, best) {
  runs <- lapply(1:10, function(seed) {
    run <- timed_fit(seed, x, n_clusters = n_clusters)
    draws <- posterior::as_draws_df(run$fit)
    data.frame(run$row, gap = best - min(tapply(draws$log_lik, draws$.chain, mean)))
  })
  runs <- do.call(rbind, runs)
  show_table(list(data.frame(
    data = name, n_clusters = n_clusters, seeds_within_10 = sum(runs$gap < 10),
    worst_gap = max(runs$gap), converged = sum(runs$converged),
    seconds = stats::median(runs$seconds)
  )))
}

run_parts(list(
  dublin = function() replicate_clusters(dublin_west),
  meath = function() replicate_clusters(meath()),
  apa = function() replicate_clusters(top_lists("00028-00000001.soi")),
  sports = function() replicate_clusters(sports()),
  others = function() {
    files <- c("aberdeen-2022-ward6.blt", "glasgow-2012-ward5.csv", "minneapolis-2013.csv.gz")
    for (file in files) replicate_clusters(ballots(file), 1:3, runs_longer = FALSE)
  },
  retail = function() replicate_clusters(suppressMessages(as_orderings(retail)), 1:2, FALSE),
  dublin_modes = function() {
    find_modes("Dublin West", dublin_west, 4, -207958)
    find_modes("Dublin West", dublin_west, 8, -205325)
  },
  meath_modes = function() {
    find_modes("Meath", meath(), 5, -579518)
    find_modes("Meath", meath(), 8, -574721)
  },
  hundred = function() {
    show_table(lapply(1:10, function(seed) timed_fit(seed, dublin_west[100 * seed + 1:100])$row))
  }
))
