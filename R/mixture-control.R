#' Rare settings of a mixture fit
#'
#' Priors, stopping rules, memory budgets and the samplers' tuning, for [dppl_fit()].
#'
#' @param alpha_prior The shape and rate of the gamma prior of `alpha`.
#' @param beta_prior The mean and standard deviation of the normal prior of `log(beta)`. For top
#'   lists over M items the default is `-log(M) / 2` and `1 + log(M) / 4`, which puts both `1 / M`
#'   and 1 within two standard deviations. For subset rankings it is 0 and 1.5.
#' @param max_rhat,min_ess With `iter = NULL`, the run goes on until each quantity that must
#'   converge has an R-hat of at most `max_rhat`, and a bulk effective sample size of at least
#'   `min_ess`: see [diagnostics()].
#' @param max_iter With `iter = NULL`, the most kept sweeps per chain. By default the cap is on the
#'   work done, and at most 100,000 sweeps are kept.
#' @param draws_mb Megabytes for stored draws, at most 16,000: half for partitions, three eighths
#'   for weights, and an eighth for what the clusters are found from. Draws are thinned evenly to
#'   fit, and at most 256 draws of the weights are kept. Each chain's last draw is kept on top of
#'   this.
#' @param split_merge Split-or-merge attempts per sweep; a fraction is a chance. The default is 1
#'   for up to 20,000 entries, and falls to 0.1.
#' @param single_moves Whether users are also moved one at a time. `FALSE` leaves only splits and
#'   merges, which is exact but slow.
#' @param common_count A list whose items each have at least this many users is reassigned given
#'   the weights, which is faster. Other lists are reassigned with their own items left out of the
#'   weights, which mixes better. Every value is exact. The default is 64, or an eighth of the
#'   users if that is less, but at least 8.
#' @param paper_steps,paper_start For `sampler = "paper"`: the Metropolis-Hastings steps of
#'   Algorithm 3 (the paper's T_MH; its T_Gibbs is `warmup + iter`), and the number of random
#'   components to start from.
#' @param leapfrog_steps The steps of each sweep's Hamiltonian move, or 0 for no such move. By
#'   default warm-up decides. Every value is exact.
#' @param kappa_prior The mean and standard deviation of the normal prior of `log(kappa)`, which
#'   says how close personal weights are to their component's.
#' @return A list of class `dppl_control`.
#' @examples
#' fit <- dppl_fit(dublin_west[1:300], control = dppl_control(alpha_prior = c(2, 4)))
#' @export
dppl_control <- function(alpha_prior = c(1, 1), beta_prior = NULL, max_rhat = 1.05, min_ess = 100,
                         max_iter = NULL, draws_mb = 128, split_merge = NULL, single_moves = TRUE,
                         common_count = NULL, paper_steps = 5, paper_start = 10,
                         leapfrog_steps = NULL, kappa_prior = c(1.5, 1.5)) {
  model <- list(
    alpha_prior = check_pair(alpha_prior, min = c(1e-3, 1e-6), max = c(1e6, 1e6)),
    beta_prior = if (!is.null(beta_prior)) check_pair(beta_prior, c(-40, 1e-3), c(15, 10)),
    kappa_prior = check_pair(kappa_prior, c(-2, 1e-3), c(10, 3)),
    split_merge = check_number(split_merge, 0, 1e4, allow_null = TRUE),
    single_moves = check_flag(single_moves),
    common_count = check_count(common_count, allow_null = TRUE),
    leapfrog_steps = check_count(leapfrog_steps, 0, 1e4, allow_null = TRUE),
    paper_steps = check_count(paper_steps, max = 1e4),
    paper_start = check_count(paper_start, max = 1e4)
  )
  structure(c(model, run_control(max_rhat, min_ess, max_iter, draws_mb)), class = "dppl_control")
}

# The settings that every MCMC fit has.
run_control <- function(max_rhat, min_ess, max_iter, draws_mb, call = caller_env()) {
  list(
    max_rhat = check_number(max_rhat, 1, 100, call = call),
    min_ess = check_number(min_ess, 0, 1e9, call = call),
    max_iter = check_count(max_iter, max = mcmc_limits$sweeps, allow_null = TRUE, call = call),
    draws_mb = check_number(draws_mb, 0, 16000, call = call)
  )
}
