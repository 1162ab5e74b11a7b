# Exact draws of who has what, in the parameterisation of src/ccrm/model/parameters.h.

# Draws the items that someone has, and who has them. `shares` is users by features, and its columns
# need not sum to 1. Returns the `orderings`, and each item's `base` and `counts` by feature.
draw_links <- function(shares, parameter, call = caller_env()) {
  shape <- parameter$item_shape
  total <- if (length(shape) == 0) parameter$interest else sum(shape * parameter$interest)
  advice <- "Ask for fewer users, or a smaller `alpha`."
  n_expected <- parameter$alpha * cpp_laplace_exponent(parameter$sigma, double(), matrix(total))
  check_result_size(max(parameter$alpha * total, n_expected * ncol(shares)), advice, call)
  base <- draw_seen_bases(stats::rpois(1, n_expected), parameter$sigma, total)
  items <- if (length(shape) == 0) {
    list(base = base, counts = cbind(draw_positive_poisson(base * total)))
  } else {
    draw_compound_counts(base, shape, parameter$interest)
  }
  check_result_size(sum(items$counts), advice, call)
  c(items, list(orderings = allocate_counts(items$counts, shares)))
}

# Items by features, given draw_links().
draw_item_factors <- function(drawn, parameter) {
  counts <- drawn$counts
  if (length(parameter$item_shape) == 0) {
    return(array(1, dim(counts)))
  }
  rate <- 1 + outer(drawn$base, parameter$interest)
  shape <- counts + parameter$item_shape[col(counts)]
  array(stats::rgamma(length(counts), shape, rate), dim(counts))
}

# Base weights of the items seen at a total interest, without compounding. An item's first count
# comes at an interest t of density (1 + t)^(sigma - 1), and given t its base weight is a gamma.
draw_seen_bases <- function(n, sigma, total) {
  u <- stats::runif(n)
  log_rate <- if (sigma == 0) u * log1p(total) else log1p(u * expm1(sigma * log1p(total))) / sigma
  pmax(stats::rgamma(n, 1 - sigma, exp(log_rate)), 1e-200)
}

# The first arrival is within the mean, and the others are Poisson in what is left.
draw_positive_poisson <- function(mean) {
  first <- -log1p(stats::runif(length(mean)) * expm1(-mean))
  1 + stats::rpois(length(mean), pmax(mean - first, 0))
}

# Compounding only lowers the probability that someone has an item, so it thins the base weights.
# A negative binomial count is a Poisson number of tables, each of logarithmic size.
draw_compound_counts <- function(base, shape, interest) {
  log_odds <- log1p(outer(base, interest))
  hazard <- c(log_odds %*% shape)
  is_kept <- stats::runif(length(base)) < expm1(-hazard) / expm1(-base * sum(shape * interest))
  log_odds <- log_odds[is_kept, , drop = FALSE]
  hazard <- hazard[is_kept]
  n_left <- draw_positive_poisson(hazard)
  counts <- array(0, dim(log_odds))
  for (k in seq_along(shape)) {
    own <- shape[k] * log_odds[, k]
    probability <- if (k == length(shape)) 1 else own / pmax(hazard, own)
    n_tables <- stats::rbinom(length(own), n_left, probability)
    n_left <- n_left - n_tables
    hazard <- hazard - own
    item <- rep.int(seq_along(own), n_tables)
    sizes <- 1 + stats::rgeom(length(item), exp(-stats::runif(length(item)) * log_odds[item, k]))
    counts[n_tables > 0, k] <- diff(c(0, cumsum(sizes)[cumsum(n_tables[n_tables > 0])]))
  }
  list(base = base[is_kept], counts = counts)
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
