# How a short fit grows with its data, on one thread.
# Usage: Rscript bench/scaling.R [million] [tenfold] [hundred]
source("bench/common.R")

short_fit <- function(x) {
  dppl_fit(x, chains = 1, iter = 10, threads = 1)
}

simulate_design <- function(design) {
  set.seed(1)
  do.call(simulate_pl_mixture, design)
}

# The aim is the true partition in 25 P and 2 GB.
million <- function(epsilon) {
  sim <- simulate_design(list(1e6, n_clusters = 50, list_length = 20, epsilon = epsilon))
  p <- unit_p(sim, times = 1)
  fit_seconds <- seconds(fit <- short_fit(sim$orderings))
  data.frame(
    epsilon, p_seconds = p, fit_p = fit_seconds / p,
    vi = variation_of_information(partition(fit), sim$cluster),
    peak_mb = peak_mb(short_fit, sim$orderings)
  )
}

# A design, and what makes it ten times as large. The aim is a ratio of at most 13.
growths <- list(
  users = list(list(n_users = 1e4, list_length = 20), n_users = 1e5),
  users = list(list(n_users = 1e5, list_length = 20), n_users = 1e6),
  users = list(list(n_users = 1e4, list_length = 20, epsilon = 1e-5), n_users = 1e5),
  length = list(list(n_liked = 1000, list_length = 100), list_length = 1000),
  length = list(list(list_length = 50, epsilon = 1e-5), list_length = 500),
  items = list(list(n_liked = 100), n_liked = 1000),
  items = list(list(n_liked = 1000), n_liked = 10000)
)

tenfold <- function(what, growth) {
  designs <- list(growth[[1]], utils::modifyList(growth[[1]], growth[-1]))
  data <- lapply(designs, function(design) simulate_design(design)$orderings)
  times <- vapply(data, function(x) median_seconds(function() short_fit(x)), 0)
  data.frame(
    what, from = toString(paste(names(designs[[1]]), designs[[1]])),
    items_seen = toString(vapply(data, function(x) length(x$items), 0L)),
    seconds = times[1], tenfold_seconds = times[2], ratio = times[2] / times[1]
  )
}

hundreds <- list(
  ballots = function() dublin_west[sample(length(dublin_west), 100)],
  random = function() replicate(100, sample(10), simplify = FALSE),
  paper = function() simulate_pl_mixture(100)$orderings,
  baskets = function() suppressMessages(as_orderings(retail))[1:100]
)

# The default call, which uses two threads. The aim is a second. The first row of a session also
# loads the posterior package.
hundred <- function(data, seed) {
  set.seed(seed)
  x <- hundreds[[data]]()
  fit_seconds <- seconds(fit <- suppressMessages(dppl_fit(x)))
  data.frame(data, seed, seconds = fit_seconds, glance(fit)[c("iter", "rhat", "ess_bulk")])
}

run_parts(list(
  hundred = function() show_table(Map(hundred, rep(names(hundreds), each = 3), 1:3)),
  tenfold = function() show_table(Map(tenfold, names(growths), growths)),
  million = function() show_table(lapply(c(0, 1e-5), million))
))
