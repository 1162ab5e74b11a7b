#' How many new items will the next users bring?
#'
#' The posterior predictive number of items that the next `n_users` users will have, and that no
#' fitted user has.
#'
#' The next users are taken to be like the fitted ones: their interests are resampled from those, by
#' the Bayesian bootstrap. Given their interests and a draw of the parameters, the number of new
#' items is Poisson. The interval covers all three sources of chance. The fit carries its own random
#' seed, so the result does not depend on [set.seed()].
#'
#' @param fit A fit from [ccrm_fit()].
#' @param n_users One or more numbers of further users, at most 1,000 of them.
#' @param level The probability inside each interval.
#' @return A data frame with the columns `n_users`, `new_items` (the mean), `lower` and `upper`.
#' @examples
#' sim <- simulate_ccrm(n_users = 300, rank = 2, sigma = 0.5)
#' fit <- ccrm_fit(sim$orderings, rank = 2, iter = 200)
#' forecast_items(fit, n_users = c(100, 1000))
#' @export
forecast_items <- function(fit, n_users, level = 0.95) {
  check_fit(fit, "ccrm_fit")
  check_number(level, 0, 1)
  if (!is.numeric(n_users) || !length(n_users) %in% 1:1000) {
    stop_argument(n_users, "from 1 to 1,000 numbers", "n_users", rlang::current_env())
  }
  for (n in n_users) check_count(n, min = 0, max = 1e12, arg = "n_users")
  local_seed(fit$seeds[1] %% .Machine$integer.max)
  parameters <- stored_draws(fit, "parameters")
  chain <- rep(seq_along(fit$chains), each = length(parameters) / length(fit$chains))
  users <- lapply(fit$chains, function(chain) sample_users(chain$state$snapshot$users))
  means <- vapply(spaced(length(parameters), 400), function(draw) {
    expected_new_items(parameters[[draw]], users[[chain[draw]]], length(fit$data), n_users)
  }, double(length(n_users)))
  rows <- apply(matrix(means, length(n_users)), 1, function(mean) {
    counts <- stats::rpois(20000, mean)
    c(new_items = mean(mean), round(mean_and_interval(counts, level)[-1]))
  })
  data.frame(n_users = n_users, t(rows))
}

# Features by users, for at most 5,000 users, scaled so that the mean user has 1 of each feature.
sample_users <- function(bits) {
  shares <- as_doubles(bits[, sample.int(ncol(bits), min(ncol(bits), 5000)), drop = FALSE])
  shares / pmax(rowMeans(shares), 1e-300)
}

# One draw for each of `n_next`. In a Polya urn, n more users add up to n times the mean, with a
# variance of n (1 + n / n_fitted) users; a gamma weight on each sampled user matches both.
expected_new_items <- function(parameter, users, n_fitted, n_next) {
  n_effective <- pmax(n_next, 1) / (1 + n_next / n_fitted)
  shapes <- rep(n_effective / ncol(users), each = ncol(users))
  weights <- matrix(stats::rgamma(length(shapes), shapes), ncol(users))
  growth <- sweep(users %*% weights, 2, n_next / n_fitted / pmax(colSums(weights), 1e-300), `*`)
  interest <- parameter$interest * cbind(1, 1 + growth)
  psi <- cpp_exponent(parameter$sigma, parameter$item_shape, interest)
  pmax(parameter$alpha * (psi[-1] - psi[1]), 0)
}
