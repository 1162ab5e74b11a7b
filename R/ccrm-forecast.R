#' How many new items will the next users bring?
#'
#' The posterior predictive number of items that the next `n_users` users will have, and that no
#' fitted user has.
#'
#' The next users are taken to be like the fitted ones, and are resampled from those by the Bayesian
#' bootstrap. Each adds to the total interest in proportion to the items that they alone are
#' expected to have. Given that total and a draw of the parameters, the number of new items is
#' Poisson. The interval covers all three sources of uncertainty, but not users of a kind that the
#' fit never saw, so it is too narrow where a few users bring most new items. The fit carries its
#' own random seed, so the result does not depend on [set.seed()].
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
  fit <- check_fit(fit, "ccrm_fit")
  check_number(level, 0, 1)
  if (!is.numeric(n_users) || !length(n_users) %in% 1:1000) {
    stop_argument(n_users, "from 1 to 1,000 numbers", "n_users", rlang::current_env())
  }
  for (n in n_users) check_count(n, min = 0, max = 1e12, arg = "n_users")
  local_seed(fit$seeds[1] %% .Machine$integer.max)
  parameters <- stored_draws(fit, "parameters")
  chain <- rep(seq_along(fit$chains), each = length(parameters) / length(fit$chains))
  novelty <- lapply(fit_states(fit), sample_novelty)
  n_draws <- ccrm_options$forecast_draws
  means <- vapply(rep_len(spaced(length(parameters), n_draws), n_draws), function(draw) {
    growth <- draw_growth(novelty[[chain[draw]]], length(fit$data), n_users)
    items_gained(parameters[[draw]], outer(parameters[[draw]]$interest, growth))
  }, double(length(n_users)))
  probabilities <- sample(stats::ppoints(ccrm_options$forecast_quantiles))
  rows <- apply(matrix(means, length(n_users)), 1, function(mean) {
    counts <- stats::qpois(probabilities, pmax(mean, 0))
    c(new_items = mean(mean), round(mean_and_interval(counts, level)[-1]))
  })
  data.frame(n_users = n_users, t(rows))
}

# The items that a draw expects each column of `extra` interest to add.
items_gained <- function(parameter, extra) {
  interest <- pmax(parameter$interest + cbind(0, extra), 0)
  psi <- cpp_laplace_exponent(parameter$sigma, parameter$item_shape, interest)
  parameter$alpha * (psi[-1] - psi[1])
}

# For a sample of users, the items that each alone is expected to have, relative to the mean.
sample_novelty <- function(state) {
  bits <- state$snapshot$users
  users <- sample.int(ncol(bits), min(ncol(bits), ccrm_options$forecast_users))
  shares <- floats_from_bits(bits[, users, drop = FALSE])
  novelty <- pmax(-items_gained(state$parameter, -state$parameter$interest * shares), 1e-300)
  novelty / mean(novelty)
}

# One draw of what `n_next` more users add to the interest, as a share of it.
draw_growth <- function(novelty, n_fitted, n_next) {
  n_drawn <- ccrm_options$forecast_users
  bootstrap_weights <- stats::rgamma(length(novelty), n_fitted / length(novelty))
  mean_novelty <- stats::weighted.mean(novelty, bootstrap_weights)
  drawn <- novelty[sample.int(length(novelty), n_drawn, replace = TRUE, prob = bootstrap_weights)]
  # Past `n_drawn` users, the deviation from the mean is scaled up, not drawn.
  deviation <- c(0, cumsum(drawn - mean_novelty))[pmin(n_next, n_drawn) + 1]
  pmax(n_next * mean_novelty + deviation * sqrt(pmax(n_next / n_drawn, 1)), 0) / n_fitted
}
