# A small log without repeated pairs, in which few distinct times make many baskets.
basket_log <- function(n_users = 12, n_items = 15, n_times = 4) {
  pairs <- expand.grid(
    user = paste0("u", seq_len(n_users)), item = paste0("i", seq_len(n_items)),
    stringsAsFactors = FALSE
  )
  log <- pairs[sample(nrow(pairs), ceiling(stats::runif(1, 0.3, 0.6) * nrow(pairs))), ]
  log$time <- sample(n_times, nrow(log), replace = TRUE)
  log
}

# Users walk round a ring of items, a step or two at a time, so the last item tells the next.
ring_walks <- function(n_users = 300, n_items = 60, length = 8) {
  lapply(seq_len(n_users), function(user) {
    (sample(n_items, 1) + cumsum(sample(2, length, replace = TRUE, prob = 4:3))) %% n_items + 1
  })
}

# The floats of a ridge or of latent features, with a row per item.
float_table <- function(table) {
  values <- dppl:::floats_from_bits(matrix(table$values, 8 * ceiling(table$n_columns / 8)))
  t(values)[, seq_len(table$n_columns), drop = FALSE]
}

# From the item in each row to the item in each column.
neighbour_matrix <- function(table) {
  neighbours <- matrix(table$neighbours, 2)
  n_items <- length(table$start) - 1
  rates <- matrix(0, n_items, n_items)
  rates[cbind(rep(seq_len(n_items), diff(table$start)), neighbours[1, ] + 1)] <-
    dppl:::floats_from_bits(neighbours)[2, ]
  rates
}

# Weekly orders. Each holds the user's three staples with probabilities 0.9, 0.6 and 0.3, and two
# other items at random.
staple_orders <- function(n_users = 200, n_weeks = 8, n_items = 120) {
  staples <- replicate(n_users, sample(n_items, 3))
  visits <- expand.grid(place = 1:5, week = seq_len(n_weeks), user = seq_len(n_users))
  item <- sample(n_items, nrow(visits), replace = TRUE)
  is_staple <- visits$place <= 3
  item[is_staple] <- staples[cbind(visits$place, visits$user)[is_staple, ]]
  log <- data.frame(user = visits$user, item, time = as.Date("2024-01-01") + 7 * visits$week)
  is_bought <- stats::runif(nrow(log)) < c(0.9, 0.6, 0.3, 1, 1)[visits$place]
  structure(unique(log[is_bought, ]), staples = staples)
}
