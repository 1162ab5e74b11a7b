#' Rare settings of a factorisation
#'
#' Priors, stopping rules and memory budgets, for [ccrm_fit()]. The default priors are vague.
#'
#' @param max_rank The highest rank that `rank = NULL` may choose. Small data allow at most one
#'   feature per 50 entries.
#' @param alpha_prior The shape and rate of the gamma prior of `alpha`.
#' @param sigma_prior,shape_prior,interest_prior,tilt_prior Each is the mean and the standard
#'   deviation of a normal prior on a logarithm. In this order, they are for `1 - sigma`, each gamma
#'   shape, the users' mean interest in each feature, and the tilt times the number of users. The
#'   first two are cut off at -8 and 8. `vignette("factorisation-model")` defines these quantities.
#' @param max_iter With `iter = NULL`, the most kept sweeps per chain. By default a run makes from
#'   100 to 5,000, and fewer where a sweep has more to do.
#' @param draws_mb Megabytes for stored draws, at most 16,000. Half is for the parameters and half
#'   for the weights. Draws are thinned evenly to fit, and at most 256 draws of the weights are
#'   kept. The weights' means and intervals use every sweep, whatever is stored.
#' @inheritParams dppl_control
#' @return A list of class `ccrm_control`.
#' @examples
#' sim <- simulate_ccrm(n_users = 200, rank = 2)
#' fit <- ccrm_fit(sim$orderings, control = ccrm_control(max_rank = 8, max_iter = 100))
#' @export
ccrm_control <- function(max_rank = 128, alpha_prior = c(0.01, 1e-6), sigma_prior = c(0, 2),
                         shape_prior = c(-1, 2), interest_prior = c(-3, 4), max_rhat = 1.05,
                         min_ess = 100, max_iter = NULL, draws_mb = 256, tilt_prior = c(-2, 3)) {
  model <- list(
    max_rank = check_count(max_rank, 2, ccrm_limits$rank),
    alpha_prior = check_pair(alpha_prior, c(1e-3, 1e-9), c(1e6, 1e6)),
    sigma_prior = check_pair(sigma_prior, c(-6, 1e-3), c(6, 10)),
    shape_prior = check_pair(shape_prior, c(-6, 1e-3), c(6, 10)),
    interest_prior = check_pair(interest_prior, c(-20, 1e-3), c(5, 10)),
    tilt_prior = check_pair(tilt_prior, c(-20, 1e-3), c(20, 10))
  )
  structure(c(model, run_control(max_rhat, min_ess, max_iter, draws_mb)), class = "ccrm_control")
}
