# Small numerical helpers, and seeds.

draw_seeds <- function(n) {
  sample.int(2^50, n)
}

clamp <- function(x, low, high) {
  min(max(x, low), high)
}

local_seed <- function(seed, frame = caller_env()) {
  if (!is.null(seed)) withr::local_seed(seed, .local_envir = frame)
}

# The value of `code` under `seed`, with the attribute that stats::simulate() describes.
with_seed_attribute <- function(seed, code) {
  local_seed(seed)
  if (!exists(".Random.seed", globalenv())) stats::runif(1)
  start <- if (is.null(seed)) {
    get(".Random.seed", globalenv())
  } else {
    structure(seed, kind = as.list(RNGkind()))
  }
  structure(code, seed = start)
}

mean_and_interval <- function(draws, level = 0.95) {
  bounds <- cpp_central_interval(draws, level)
  c(mean = mean(draws), lower = bounds[1], upper = bounds[2])
}

# The place of each of 1, ..., n in `items`, or NA.
numbers_of <- function(items, n) {
  replace(rep(NA_integer_, n), items, seq_along(items))
}

# Evenly spaced places in 1, ..., n, ending with n.
spaced <- function(n, max_n) {
  n_chosen <- min(n, max_n)
  ceiling(seq_len(n_chosen) * n / n_chosen)
}
