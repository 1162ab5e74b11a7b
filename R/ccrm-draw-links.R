# Exact draws of who has what, in the parameterisation of src/ccrm/model/parameters.h.

# Draws the items that someone has, and who has them. `shares` is users by features, and its columns
# need not sum to 1. Returns the `orderings`, and each item's `base` and `counts` by feature.
draw_links <- function(shares, parameter, call = caller_env()) {
  advice <- "Ask for fewer users, or a smaller `alpha`."
  check_size <- function(size) check_result_size(size, advice, call)
  base <- draw_seen_bases(parameter, check_size)
  counts <- draw_item_counts(base, parameter)
  check_size(sum(counts))
  list(base = base, counts = counts, orderings = allocate_counts(counts, shares))
}

is_compound <- function(parameter) {
  length(parameter$item_shape) > 0
}

# Base weights by features: minus the log of the chance that nobody has the item by that feature.
feature_hazards <- function(base, parameter) {
  exposure <- outer(base, parameter$interest)
  if (!is_compound(parameter)) {
    return(exposure)
  }
  log1p(exposure / (1 + parameter$tilt * exposure)) * rep(parameter$item_shape, each = length(base))
}

# Items by features, given draw_links().
draw_item_factors <- function(drawn, parameter) {
  counts <- drawn$counts
  if (!is_compound(parameter)) {
    return(array(1, dim(counts)))
  }
  rate <- 1 + outer(drawn$base, parameter$interest * (1 + parameter$tilt))
  shape <- counts + parameter$item_shape[col(counts)]
  array(stats::rgamma(length(counts), shape, rate), dim(counts))
}

# The base weights of the items that someone has. They are a Poisson process, drawn by thinning one
# whose intensity is constant on each cell of a grid in log(x). Below the grid the intensity is
# bounded by a power of x, and above it the mass is under 1e-20 of the whole.
draw_seen_bases <- function(parameter, check_size) {
  sigma <- parameter$sigma
  power <- 1 - sigma
  shape <- if (is_compound(parameter)) parameter$item_shape else 1
  total <- sum(shape * parameter$interest)
  log_seen <- function(x) log(-expm1(-rowSums(feature_hazards(x, parameter))))
  log_decay <- function(x) -x - c(log1p(outer(x, parameter$tilt * parameter$interest)) %*% shape)

  step <- 0.05 / sqrt(1 + abs(sigma))
  ends <- c(0.1 / (1 + total * (1 + parameter$tilt)), power + 10 * sqrt(power) + 60)
  edges <- exp(seq(log(ends[1]), log(ends[2]), step))
  from <- edges[-length(edges)]
  to <- edges[-1]
  log_bound <- -sigma * log(if (sigma > 0) from else to) + log_seen(to) + log_decay(from)
  log_masses <- c(log(total / power) + power * log(edges[1]), log(step) + log_bound)
  masses <- parameter$alpha * exp(log_masses - lgamma(power))
  check_size(sum(masses) * length(shape))

  cell <- rep.int(seq_along(masses), stats::rpois(length(masses), masses))
  u <- stats::runif(length(cell))
  x <- pmax(ifelse(cell == 1, edges[1] * u^(1 / power), edges[cell] * exp(-step * u)), 1e-200)
  log_bound <- ifelse(cell == 1, log(total) + power * log(x), c(0, log_bound)[cell])
  x <- x[log(stats::runif(length(x))) < -sigma * log(x) + log_seen(x) + log_decay(x) - log_bound]
  # An item's number must say nothing of its weight.
  x[sample.int(length(x))]
}

# The first arrival is within the mean, and the others are Poisson in what is left.
draw_positive_poisson <- function(mean) {
  first <- -log1p(stats::runif(length(mean)) * expm1(-mean))
  1 + stats::rpois(length(mean), pmax(mean - first, 0))
}

# Items by features, given that someone has each item. With compounding a count is negative
# binomial, which is a Poisson number of tables, each of logarithmic size.
draw_item_counts <- function(base, parameter) {
  hazards <- feature_hazards(base, parameter)
  hazard <- rowSums(hazards)
  n_left <- draw_positive_poisson(hazard)
  if (!is_compound(parameter)) {
    return(cbind(n_left, deparse.level = 0))
  }
  counts <- array(0, dim(hazards))
  for (k in seq_len(ncol(counts))) {
    own <- hazards[, k]
    probability <- if (k == ncol(counts)) 1 else own / pmax(hazard, own)
    n_tables <- stats::rbinom(length(own), n_left, probability)
    n_left <- n_left - n_tables
    hazard <- hazard - own
    log_odds <- rep.int(own / parameter$item_shape[k], n_tables)
    sizes <- 1 + stats::rgeom(length(log_odds), exp(-stats::runif(length(log_odds)) * log_odds))
    counts[n_tables > 0, k] <- diff(c(0, cumsum(sizes)[cumsum(n_tables[n_tables > 0])]))
  }
  counts
}

# Gives each count to a user, in proportion to the users' shares of its feature.
allocate_counts <- function(counts, shares) {
  n_items <- nrow(counts)
  features <- which(colSums(counts) > 0)
  item <- lapply(features, function(k) rep.int(seq_len(n_items), counts[, k]))
  user <- lapply(features, function(k) {
    sums <- cumsum(shares[, k])
    findInterval(stats::runif(sum(counts[, k])) * sums[length(sums)], sums, left.open = TRUE) + 1L
  })
  link_orderings(
    as.integer(unlist(user)), as.integer(unlist(item)), seq_len(nrow(shares)), seq_len(n_items)
  )
}

# Orderings in which each user's items are one tie. `user` and `item` are positions, and may repeat.
link_orderings <- function(user, item, users, items) {
  rows <- cpp_sort_into_rows(user, item, double(length(item)), length(users), length(items))
  new_orderings(rows$item, rows$start, items, tied = rows$tied, users = users)
}
