#' Factorise who has what, over a growing catalogue
#'
#' Finds the features behind a binary matrix of users by items, such as purchases or clicks, with
#' the model of Todeschini and Caron (2015). It uses no order. The catalogue is unbounded, so the
#' model reproduces the long tail of real logs and can [forecast new items][forecast_items].
#'
#' @section Model:
#' User i has item j with probability \eqn{1 - \exp(-\sum_k \gamma_{ik} w_{jk})}, where k runs over
#' the features. An item's weight \eqn{w_{jk}} on a feature is the item's popularity times a gamma
#' factor. A user's interest \eqn{\gamma_{ik}} is the user's activity times a gamma factor. With
#' `rank = 1` there are no factors, which gives the model of Caron (2012).
#'
#' The popularities come from a generalised gamma process, with the parameters `alpha` and `sigma`.
#' If `sigma` is above 0, the number of items seen grows as the number of users to that power, and
#' the items' degrees follow a power law. If it is below 0, the catalogue is finite. All parameters
#' are learned, and [ccrm_control()] gives their priors. `vignette("factorisation-model")` has the
#' mathematics.
#'
#' @section Rank and features:
#' The rank is the number of features. Unless you give it, the fit compares ranks by how well they
#' predict held-out pairs of a user and an item, and takes the lowest that no higher one clearly
#' beats. If that leaves doubt and the data are small, a pilot run of the sampler decides. All
#' chains have that one rank.
#'
#' Several searches then look for the best features, each on another nine tenths of the pairs, and
#' the chains start from the best results. A large log has many *modes*, which are sets of features
#' that fit about equally well. If the searches disagree there, half of the chains start at random
#' instead.
#'
#' A feature is reported only if at least half of the chains, and at least two, have it with much
#' the same top items. What the other features hold is shown as the remainder. Predictions use all
#' the features of all chains. The searches are the same for every seed, so a new seed shows only a
#' part of the doubt about the features. `vignette("benchmarks")` has a harder test.
#'
#' @section Length of the run:
#' The sampler is exact. A sweep takes time in proportion to the rank times the entries, users and
#' items, and never visits the zeros of the matrix.
#'
#' With `iter = NULL` the chains run until the reported features' shares and `sigma` have good
#' [diagnostics()], or until a cap on the work is reached, and the fit says which.
#'
#' * Data are small if the entries, users and items, times the rank or 8 if that is more, come to at
#'   most 600,000. Every third sweep then also has a Hamiltonian move, which takes longer and goes
#'   much further. Chains that have the same features usually converge, and may take about 20
#'   seconds each.
#' * Otherwise the cap is about a second a chain, or 150 sweeps if those take longer. On a large log
#'   the chains stay in different modes, so they reach the cap with a high R-hat. The intervals
#'   then include the differences between the modes.
#'
#' Past the first few dozen sweeps, Ctrl-C returns the fit so far, and [update()][update.ccrm_fit]
#' continues it.
#'
#' @inheritSection dppl_fit Threads and workers
#' @section Limits:
#' At most 256 chains, a million sweeps, rank 1,024, 100 million users and 500 million entries. The
#' rank times the users and items is at most a billion. Counts in `weights` are written out as
#' users, which may add at most a million users and 20 million entries.
#'
#' Weights are held in single precision. A fit holds the data, the last value, mean and variance of
#' each chain's weights, and at most `draws_mb` of other draws.
#'
#' @param x Who has what, in any form that [as_orderings()] takes. Order, and items that nobody has,
#'   play no part.
#' @param ... Passed to [as_orderings()], such as the names of a log's `user` and `item`
#'   columns. A log needs no column of times.
#' @param rank The number of features, or `NULL` to let the data decide.
#' @param chains The number of Markov chains. Predictions average them, and gain from each. The
#'   default is 4, or 6 if some start at random, or 2 if the rank times the users and items is above
#'   10 million.
#' @param control Rare settings, from [ccrm_control()].
#' @inheritParams dppl_fit
#' @return A `ccrm_fit`. It is plain R data, which [saveRDS()] can store.
#' @references
#' Todeschini, A. and Caron, F. (2015). Approche bayesienne non parametrique pour la factorisation
#' de matrice binaire a faible rang avec loi de puissance. *47emes Journees de Statistique*.
#'
#' Caron, F. (2012). Bayesian nonparametric models for bipartite graphs. *Advances in Neural
#' Information Processing Systems* 25, 2051-2059.
#' @seealso [summary.ccrm_fit()], [augment.ccrm_fit()], [plot.ccrm_fit()], [predict.ccrm_fit()],
#'   [recommend()], [forecast_items()], [simulate_ccrm()]
#' @examples
#' set.seed(1)
#' sim <- simulate_ccrm(n_users = 300, rank = 3)
#' fit <- ccrm_fit(sim$orderings, iter = 200)
#' fit
#' head(recommend(fit, n = 3))
#' forecast_items(fit, n_users = 300)
#' @export
ccrm_fit <- function(x, ..., rank = NULL, chains = NULL, iter = NULL, warmup = NULL,
                     threads = getOption("dppl.threads", 2), verbose = interactive(),
                     control = ccrm_control()) {
  check_count(rank, max = ccrm_limits$rank, allow_null = TRUE)
  check_count(chains, max = mcmc_limits$chains, allow_null = TRUE)
  request <- check_run_request(iter, warmup, threads, verbose)
  check_class(control, "ccrm_control", "ccrm_control")
  data <- rlang::inject(read_fit_data(x, ..., !!!time_argument(x, ...)))
  data <- as_links(data)
  check_weight_count(data, rank %||% 1)
  max_rank <- if (is.null(rank)) highest_rank(data, control)
  choice <- if (is.null(rank)) choose_rank(data, max_rank, control, request) else list(rank = rank)
  fit <- run_ccrm(data, choice$rank, chains, control, request, choice$starts)
  fit$settings$is_rank_capped <- isTRUE(choice$rank == max_rank && max_rank > 1)
  fit
}

run_ccrm <- function(data, rank, chains, control, request, searched = NULL, call = caller_env()) {
  settings <- utils::modifyList(run_settings(data, rank), unclass(control))
  starts <- choose_starts(data, rank, chains, request$threads, searched)
  fit <- new_mcmc_fit("ccrm_fit", data, settings, length(starts$states))
  fit$is_found_again <- starts$is_found_again
  run_mcmc(fit, starts$states, request, call)
}
