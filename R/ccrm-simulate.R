#' Simulate from the power-law factorisation
#'
#' Draws who has what from the model of [ccrm_fit()], exactly: the process is not truncated. It
#' has no tilt, which is the limit that a fit may learn on the most popular items.
#'
#' Each user has an activity of mean 1, which is split over the features by gamma factors. Each item
#' has a popularity from the generalised gamma process, times gamma factors of mean 1. So a user has
#' about `alpha * tau^(sigma - 1) * interest` items, fewer if some are very popular.
#'
#' @param n_users The number of users.
#' @param rank The number of features. With 1 there are no factors.
#' @param alpha,sigma,tau The generalised gamma process. A larger `alpha` gives more items, a larger
#'   `sigma` a longer tail, and a smaller `tau` more popular items at the top.
#' @param ... Must be empty.
#' @param interest A user's mean interest, summed over the features.
#' @param activity_shape,user_shape,item_shape The gamma shapes of the users' activities, of their
#'   factors, and of the items' factors. Smaller ones give more uneven users and sharper features.
#' @return A list with the `orderings`, in which each user's items are one tie, and the true values:
#'   `gamma` (users by features), `w` (items by features), `w0` (each item's popularity), `rank`,
#'   `alpha`, `sigma` and `tau`. The items are those that someone has, numbered from the most
#'   popular. At most 500 million links and weights are drawn.
#' @examples
#' sim <- simulate_ccrm(n_users = 1000, rank = 3, alpha = 50, sigma = 0.5)
#' sim$orderings
#' table(table(as.data.frame(sim$orderings)$item))[1:5]
#' @export
simulate_ccrm <- function(n_users = 1000, rank = 3, alpha = 20, sigma = 0.3, tau = 1, ...,
                          interest = 1, activity_shape = 2, user_shape = 0.3, item_shape = 0.3) {
  rlang::check_dots_empty()
  check_count(n_users, max = fit_limits$users)
  check_count(rank, max = ccrm_limits$rank)
  check_number(alpha, 1e-9, 1e12)
  check_number(sigma, -1000, 0.9999)
  check_number(tau, 1e-9, 1e9)
  check_number(interest, 1e-9, 1e9)
  check_number(activity_shape, 1e-3, 1e6)
  check_number(user_shape, 1e-3, 1e6)
  check_number(item_shape, 1e-3, 1e6)
  check_result_size(as.double(n_users) * rank, "Ask for fewer users or features.")

  activity <- stats::rgamma(n_users, activity_shape, activity_shape)
  factors <- if (rank > 1) stats::rgamma(n_users * rank, user_shape, user_shape) else 1
  gamma <- matrix(interest / rank * activity * factors, n_users)
  # The same process rescaled so that tau and the factors' rate are 1.
  factor_rate <- if (rank > 1) item_shape else 1
  parameter <- list(
    alpha = alpha * tau^sigma, sigma = sigma, interest = colSums(gamma) / (tau * factor_rate),
    item_shape = rep(item_shape, if (rank > 1) rank else 0), tilt = 0
  )
  drawn <- draw_links(gamma, parameter)
  w0 <- drawn$base / tau
  w <- w0 * draw_item_factors(drawn, parameter) / factor_rate
  # The most popular item is number 1.
  x <- drawn$orderings
  by_degree <- order(-item_counts(x))
  list(
    orderings = link_orderings(entry_rows(x), order(by_degree)[x$item], x$users, x$items),
    gamma = gamma, w = w[by_degree, , drop = FALSE], w0 = w0[by_degree], rank = rank,
    alpha = alpha, sigma = sigma, tau = tau
  )
}

#' Simulate data from a factorisation
#'
#' Replicates the fit's data, for posterior predictive checks. Each replicate takes one stored draw
#' of the parameters and of the users' interests, and draws a new catalogue for those users.
#'
#' @param object A fit from [ccrm_fit()].
#' @inheritParams simulate.dppl_fit
#' @return A list of `nsim` [orderings][as_orderings], whose items are numbered from 1.
#' @examples
#' fit <- ccrm_fit(simulate_ccrm(n_users = 200)$orderings, rank = 3, iter = 50)
#' simulate(fit, seed = 1)[[1]]
#' @export
simulate.ccrm_fit <- function(object, nsim = 1, seed = NULL, ...) {
  rlang::check_dots_empty()
  object <- check_fit(object, "ccrm_fit")
  stored <- stored_weights(object)
  call <- rlang::current_env()
  replicate_draws(object, length(stored$draws), nsim, seed, function(draw) {
    shares <- t(floats_from_bits(stored$draws[[draw]]$users))
    drawn <- draw_links(shares, stored$parameters[[draw]], call)
    update_orderings(drawn$orderings, users = object$data$users)
  })
}
