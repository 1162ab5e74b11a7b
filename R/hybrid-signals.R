# What the recommender learns about items. The core numbers them from the most popular down, and
# `items` holds their positions among the data's labels.

popular_first <- function(x) {
  counts <- item_counts(x)
  order(-counts)[seq_len(sum(counts > 0))]
}

# The histories in the numbers of `items`, without any other item.
renumber_items <- function(x, items) {
  x$item <- match(seq_along(x$items), items)[x$item]
  if (anyNA(x$item)) {
    x <- take_entries(x, !is.na(x$item))
  }
  update_orderings(x, items = seq_along(items), n_items = length(items))
}

# `x` is numbered by popularity. A signal that is not wanted is fitted with size 0.
fit_signals <- function(x, penalty, control, threads) {
  wanted <- function(signal) signal %in% control$signals
  counts <- item_counts(x)
  n_neighbours <- min(control$n_links, max_result_values %/% length(counts))
  list(
    share = counts / sum(counts),
    lateness = if (wanted("lateness")) lateness_of(x) else double(length(counts)),
    ridge = cpp_fit_ridge(x, wanted("ridge") * ridge_size(x, control), penalty, threads),
    together = cpp_fit_neighbours(x, FALSE, wanted("together") * n_neighbours, threads),
    after = cpp_fit_neighbours(x, TRUE, wanted("after") * n_neighbours, threads),
    latent = cpp_fit_latent(x, wanted("latent") * control$rank, draw_seeds(1), threads)
  )
}

ridge_size <- function(x, control) {
  counts <- item_counts(x)
  n_common <- sum(counts >= hybrid_options$min_ridge_degree)
  min(max(n_common, length(x), hybrid_options$min_ridge_items), length(counts), control$ridge_items)
}

# How much more of each item's weight than usual lies at the ends of histories, as a log.
lateness_of <- function(x) {
  sizes <- row_sizes(x)
  basket <- if (is.null(x$tied)) seq_along(x$item) else cumsum(!x$tied)
  middle <- entry_ranks(x) + tabulate(basket)[basket] / 2 - 1
  weight <- 2^(hybrid_options$lateness_half_lives * (middle / rep.int(sizes, sizes) - 1))
  relative <- c(rowsum(weight, x$item)) / mean(weight)
  n_prior <- hybrid_options$lateness_prior_count
  log((relative + n_prior) / (item_counts(x) + n_prior))
}

# Each user's items as one basket.
without_order <- function(x) {
  update_orderings(x, tied = sequence(row_sizes(x)) > 1)
}

has_order <- function(x) {
  length(x$item) - sum(x$tied) > sum(row_sizes(x) > 0)
}
