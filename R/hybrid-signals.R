# What the recommender learns about items. The core numbers them from the most popular down, and a
# fit's `items` holds their positions among the data's labels. update() adds new ones at the end.

neighbour_signals <- c("together", "after", "next")
no_neighbours <- list(start = 0L, neighbours = integer())
no_sales <- list(dates = double(), values = integer(), bestsellers = no_neighbours)
no_sequence <- list(items = integer(), parameters = integer())

# Items that nobody has come last.
popular_first <- function(log) {
  order(-cpp_fit_popularity(log)$n_users)
}

# `log` is numbered by popularity, and sales are counted up to each of the `dates`. Only the
# `linked` items get neighbours. A signal that is not wanted is fitted with size 0.
fit_signals <- function(log, settings, threads, dates = double(), linked = log$items,
                        sequence = NULL) {
  wanted <- function(signal) signal %in% settings$signals
  signals <- count_signals(log, settings, dates)
  size <- wanted("ridge") * ridge_size(log, signals$n_users, settings)
  signals$ridge <- cpp_fit_ridge(log, size, settings$penalty, threads)
  signals[neighbour_signals] <- list(no_neighbours)
  signals <- link_items(signals, log, linked, settings, threads)
  signals$latent <- cpp_fit_latent(log, wanted("latent") * settings$rank, draw_seeds(1), threads)
  signals$sequence <- if (wanted("sequence")) {
    fit_sequence(log, sequence %||% new_sequence(log, signals$n_users), threads)
  } else {
    no_sequence
  }
  signals
}

# The signals that take one pass over the log.
count_signals <- function(log, settings, dates) {
  popularity <- cpp_fit_popularity(log)
  n_users <- popularity$n_users
  list(
    n_users = n_users, share = n_users / sum(n_users),
    by_share = order(-n_users)[seq_len(sum(n_users > 0))],
    lateness = popularity$lateness * ("lateness" %in% settings$signals),
    sales = count_sales(log, settings, dates), has_calendar = length(dates) > 0,
    reorders = if (settings$has_repeats) cpp_fit_reorders(log) else integer()
  )
}

# Without the calendar, the histories' ends stand in for the present.
count_sales <- function(log, settings, dates) {
  if (length(dates) == 0 && "lateness" %in% settings$signals && has_order(log)) {
    gap <- hybrid_options$days_per_history * sum(row_sizes(log) > 0) / count_baskets(log)
    log$day <- -gap * count_later_baskets(log)
    dates <- 0
  }
  cpp_fit_sales(log, dates)
}

# Fits the neighbours of `items`. `n_linked` keeps the users that each item had at that time.
link_items <- function(signals, log, items, settings, threads) {
  n_links <- min(settings$n_links, max_result_values %/% log$n_items)
  sizes <- n_links * neighbour_signals %in% settings$signals
  signals[neighbour_signals] <-
    cpp_fit_neighbours(log, signals[neighbour_signals], items, sizes, threads)
  n_linked <- c(signals$n_linked, double(log$n_items - length(signals$n_linked)))
  signals$n_linked <- replace(n_linked, items, signals$n_users[items])
  signals
}

ridge_size <- function(log, n_users, settings) {
  n_common <- sum(n_users >= hybrid_options$min_ridge_degree)
  n_wanted <- max(n_common, count_rows(log), hybrid_options$min_ridge_items)
  min(n_wanted, sum(n_users > 0), settings$ridge_items)
}

# Its items count from 0. It has none unless the log has many baskets for each.
new_sequence <- function(log, n_users) {
  n_items <- min(sum(n_users > 0), hybrid_options$max_sequence_items)
  n_steps <- count_baskets(log) - count_rows(log)
  is_dense <- n_steps >= hybrid_options$min_baskets_per_item * n_items
  list(items = seq_len(is_dense * n_items) - 1L, parameters = integer())
}

fit_sequence <- function(log, start, threads) {
  if (length(start$items) == 0) {
    return(no_sequence)
  }
  parameters <- cpp_fit_sequence(log, start$items, start$parameters, draw_seeds(1), threads)
  list(items = start$items, parameters = parameters)
}

# The model for items that are numbered anew. Its items must stay in rising order.
renumber_sequence <- function(sequence, numbers) {
  items <- numbers[sequence$items + 1L] - 1L
  if (length(items) == 0) {
    return(no_sequence)
  }
  rows <- matrix(sequence$parameters, cpp_embedding_size())
  n_shared <- ncol(rows) - 2 * length(items)
  moved <- c(seq_len(n_shared), n_shared + order(items), n_shared + length(items) + order(items))
  list(items = sort(items), parameters = c(rows[, moved]))
}
