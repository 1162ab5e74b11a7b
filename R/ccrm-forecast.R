#' How many new items will the next users bring?
#'
#' Forecasts the number of items that the next `n_users` users will have, and that no fitted user
#' has.
#'
#' The model says how the number of items grows with the users' total interest. What each further
#' user adds to that interest is learned from the fitted users, and above all from how many items
#' each of them alone has. The next users are resampled from the fitted ones by a smoothed Bayesian
#' bootstrap, which allows for users who are more extreme than any so far. The interval covers the
#' uncertainty of the parameters, of who the next users are, and of what they take.
#'
#' Real catalogues often have more rare items than the model expects. So the model's growth is
#' corrected to match the numbers of items that have one user, two users and so on. The interval
#' covers the uncertainty of that correction too.
#'
#' The next users must come from the same population as the fitted ones, and choose from the same
#' catalogue. The data can check the growth only for about as many users again, so a forecast for
#' many more rests on the model. The fit carries its own random seed, so the result does not depend
#' on [set.seed()].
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
  novelty <- lapply(fit_states(fit), sample_novelty, sole_items(fit$data))
  frequencies <- tabulate(item_counts(fit$data), ccrm_options$forecast_degrees)
  n_draws <- ccrm_options$forecast_draws
  means <- vapply(rep_len(spaced(length(parameters), n_draws), n_draws), function(draw) {
    growth <- draw_growth(novelty[[chain[draw]]], length(fit$data), n_users)
    growth_curve(parameters[[draw]], growth) *
      draw_correction(parameters[[draw]], frequencies, growth)
  }, double(length(n_users)))
  probabilities <- sample(stats::ppoints(ccrm_options$forecast_quantiles))
  rows <- apply(matrix(means, length(n_users)), 1, function(mean) {
    counts <- stats::qpois(probabilities, pmax(mean, 0))
    c(new_items = mean(mean), round(mean_and_interval(counts, level)[-1]))
  })
  data.frame(n_users = n_users, t(rows))
}

# The items that a draw expects each column of `extra` interest to add. To the items that nobody
# has, the tilt is like interest that is already there.
items_gained <- function(parameter, extra) {
  interest <- pmax(parameter$interest * (1 + parameter$tilt) + cbind(0, extra), 0)
  psi <- cpp_laplace_exponent(parameter$sigma, parameter$item_shape, 0, interest)
  parameter$alpha * (psi[-1] - psi[1])
}

# The same, if all interest grows by each share in `growth`. A share below 0 loses items.
growth_curve <- function(parameter, growth) {
  items_gained(parameter, outer(parameter$interest, growth))
}

# The model is fitted to all items, and a real catalogue often has more rare ones than it expects.
# That shows where the growth curve is known: without a share p of the users, an item of degree m
# is lost with probability p^m. This draws the data's losses over the model's, for a small p and for
# a half, from the `frequencies` of low degrees. It extends the two as a power of the users.
draw_correction <- function(parameter, frequencies, growth) {
  dropped <- c(0.01, 0.5)
  drawn <- stats::rgamma(length(frequencies), frequencies)
  observed <- c(outer(dropped, seq_along(drawn) - 1, `^`) %*% drawn)
  expected <- -growth_curve(parameter, -dropped) / dropped
  prior <- ccrm_options$forecast_prior_items
  ratios <- (observed + stats::rgamma(1, prior)) / (pmax(expected, 0) + prior)
  power <- diff(log(ratios)) / diff(log1p(-dropped))
  ratios[1] * (1 + pmin(growth, ccrm_options$forecast_reach))^power
}

# For each user, the number of items that no other user has.
sole_items <- function(data) {
  tabulate(entry_rows(data)[item_counts(data)[data$item] == 1], length(data))
}

# A user's novelty is the expected number of items that the user alone has. The model's value is
# moved towards the observed one, as far as they differ by more than Poisson noise. Returns the
# novelties of a sample of users, over their mean.
sample_novelty <- function(state, observed) {
  bits <- state$snapshot$users
  users <- sample.int(ncol(bits), min(ncol(bits), ccrm_options$forecast_users))
  shares <- floats_from_bits(bits[, users, drop = FALSE])
  expected <- pmax(-items_gained(state$parameter, -state$parameter$interest * shares), 1e-300)
  observed <- observed[users]
  expected <- expected * max(sum(observed), 1) / sum(expected)
  novelty <- pmax(expected + beyond_noise(observed - expected, expected), 1e-300)
  novelty / mean(novelty)
}

# Shrinks residuals until their mean square has lost the variance of their noise.
beyond_noise <- function(residuals, variances) {
  residuals * sqrt(max(1 - sum(variances) / sum(residuals^2), 0))
}

# One draw of what `n_next` more users add to the interest, as a share of it.
draw_growth <- function(novelty, n_fitted, n_next) {
  n_drawn <- ccrm_options$forecast_users
  spread <- ccrm_options$forecast_smoothing * sqrt(log(max(mean(novelty^2), 1)))
  novelty <- novelty * stats::rlnorm(length(novelty), -spread^2 / 2, spread)
  bootstrap_weights <- stats::rgamma(length(novelty), n_fitted / length(novelty))
  mean_novelty <- stats::weighted.mean(novelty, bootstrap_weights)
  drawn <- novelty[sample.int(length(novelty), n_drawn, replace = TRUE, prob = bootstrap_weights)]
  # Past `n_drawn` users, the deviation from the mean is scaled up, not drawn.
  deviation <- c(0, cumsum(drawn - mean_novelty))[pmin(n_next, n_drawn) + 1]
  pmax(n_next * mean_novelty + deviation * sqrt(pmax(n_next / n_drawn, 1)), 0) / n_fitted
}
