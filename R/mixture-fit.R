#' Cluster rankings with a Dirichlet-process mixture of Plackett-Luce models
#'
#' Finds the groups in rankings or purchase histories without being told how many there are. Each
#' group has a weight per item, and its users list items by drawing without replacement in
#' proportion to those weights.
#'
#' @section Model:
#' Each user belongs to a *component*, which is one set of weights. The components come from a
#' Dirichlet process with concentration `alpha`, whose base is the Dirichlet(`beta`, ..., `beta`)
#' distribution over the catalogue. With `n_clusters = K` their shares are Dirichlet(`alpha / K`,
#' ..., `alpha / K`), so those that the data do not need stay empty. A tie is an unknown order among
#' its items. [dppl_control()] gives the priors of `alpha` and `beta`.
#'
#' Real people do not follow a few Plackett-Luce models, so a Dirichlet process may use hundreds of
#' components. The fit reports a few *clusters*, each a group of similar components. [regroup()]
#' says how they are chosen, and picks another number of them.
#'
#' @section Surveys and games:
#' A user may have several lists, as in a MaxDiff survey or a set of paired comparisons: see `task`,
#' `format = "best_worst"` and `format = "pairs"` in [as_orderings()]. All of a user's lists are
#' then in one cluster. People differ even within a cluster, so such users also get *personal
#' weights*: each is the component's weight times a Gamma(`kappa`, `kappa`) factor, with `kappa`
#' learned. A large `kappa` means that the members of a group are much alike.
#'
#' Where pairs can be drawn, item a beats item b with probability `w_a / (w_a + theta * w_b)`, and
#' what is left is the chance of a draw (Rao and Kupper 1967). `theta` is learned.
#'
#' If each user has only one pair, as in a table of games, nothing can tell groups of users apart.
#' The fit then has one component, unless you give `n_clusters` or `alpha`.
#'
#' In subset rankings, the fit says if some items were never compared with the others, and never
#' ranks them against each other. A fit with one cluster prints and plots as a league table.
#' `vignette("surveys")` shows all of this.
#'
#' @section Samplers:
#' Both samplers leave the exact posterior invariant. The default one searches for a good start in
#' warm-up. Each of its sweeps then draws the weights through latent times (Caron and Doucet 2012),
#' moves users, tries a split or a merge, and draws `alpha` and `beta`. Where components overlap, it
#' adds a Hamiltonian move with the users' labels summed out. Its time and memory follow the entries
#' of the distinct lists and the items seen, not the counts or the size of the catalogue. Only a
#' list with ties costs time for each of its users. `vignette("mixture-model")` has the details.
#'
#' A finite mixture has local modes, so its warm-up searches them by EM, and restarts any chain
#' whose log-likelihood is more than 7 below the best chain's. The fit says when that happened, and
#' when modes fit about equally well. A `warmup` under 50 leaves too little time for this.
#'
#' `sampler = "paper"` is Algorithms 1 to 3 of Gaudel and Clemencon (2011), kept as a reference. It
#' departs from them in one way: Algorithm 3 starts from the component's present weights, because a
#' few steps from random weights are not exact. It starts from a random partition with weights from
#' the prior. It takes only one top list per user, without ties. The paper fixes `alpha` and `beta`.
#' Left `NULL`, they are drawn given the partition and the weights, and the first weights are fitted
#' to the random partition. `vignette("paper-experiments")` compares the two samplers.
#'
#' @section Length of the run:
#' With `iter = NULL` the chains run until [diagnostics()] are good or a cap on the work is reached,
#' and the fit says which. With `warmup = NULL` too, early sweeps on which the chains disagree are
#' counted as warm-up. Past the first few dozen sweeps, Ctrl-C returns the fit so far, less the last
#' few seconds, and [update()][update.dppl_fit] continues it.
#'
#' If the run is quick, it goes on to an effective sample size of 400. It goes on further while it
#' is not clear which number of clusters is best.
#'
#' With up to 256 items, the cap is about 15 to 40 minutes a chain. With more items it is under a
#' minute a chain, or 200 sweeps if those take longer, because such chains either agree soon or not
#' at all. You get a warning if the run reaches the cap, or if it ends because its chains have
#' settled in different modes.
#'
#' @section Threads and workers:
#' Chains run on threads, and spare threads share the work within a chain. Under a
#' `future::plan()` other than `sequential`, each chain runs on a worker. [set.seed()] fixes the
#' result whatever the threads or workers.
#'
#' @section Limits:
#' At most 256 chains, a million sweeps, 100 million users and 500 million entries, with weights
#' counted out. No result, the trace of sweeps included, holds more than 500 million
#' numbers. A weight below 1e-140 of its component's total is raised to that. A fit holds the data,
#' each chain's last draw, and at most `draws_mb` of other draws; see [dppl_control()]. The paper's
#' sampler holds a weight for each component and item seen, and stops at 50 million. Running out of
#' memory is an ordinary error.
#'
#' With several lists per user, personal weights or draws, the limits are a million labelled items
#' and 100 million entries. A top list then counts as a ranking of the whole catalogue.
#'
#' @param x Rankings or histories, in any form that [as_orderings()] takes.
#' @param ... Passed to [as_orderings()], such as `n_items`, `unranked` or `weights`.
#' @param n_clusters `NULL` for the Dirichlet process, a number for a finite mixture of at most that
#'   many components, each of which is then a cluster, or 1 for a single Plackett-Luce model.
#' @param alpha,beta A number fixes the parameter, and `NULL` learns it. A larger `alpha` favours
#'   more components, and a smaller `beta` favours components that like few items.
#' @param chains The number of Markov chains.
#' @param iter Kept sweeps per chain, or `NULL` to decide from the diagnostics.
#' @param warmup Sweeps to discard first. The default is half of `iter`, but no more than 1,000.
#' @param threads The most threads to use. The option `dppl.threads` sets the default.
#' @param sampler `"default"` or `"paper"`.
#' @param verbose Whether to show a progress bar.
#' @param control Rare settings, from [dppl_control()].
#' @param covariates A data frame that describes the users, such as their age and region, to explain
#'   who is in which cluster: see [covariate_effects()]. It has a column `user` with their ids, or
#'   else one row per user in the order of the data. Values may be missing.
#' @param personal Whether each user has personal weights. `NULL` means yes if some user has several
#'   lists.
#' @return A `dppl_fit`. It is plain R data, which [saveRDS()] can store.
#' @references
#' Gaudel, R. and Clemencon, S. (2011). Le filtrage collaboratif vu comme un probleme de consensus
#' d'ordonnements. *Conference Francophone d'Apprentissage*, 167-182.
#'
#' Caron, F. and Doucet, A. (2012). Efficient Bayesian inference for generalized Bradley-Terry
#' models. *Journal of Computational and Graphical Statistics* 21, 174-196.
#'
#' Rao, P. V. and Kupper, L. L. (1967). Ties in paired-comparison experiments: a generalization of
#' the Bradley-Terry model. *Journal of the American Statistical Association* 62, 194-204.
#' @seealso [summary.dppl_fit()], [regroup()], [pairwise_probs()], [partition()], [plot.dppl_fit()],
#'   [predict.dppl_fit()], [recommend()]
#' @examples
#' set.seed(1)
#' sim <- simulate_pl_mixture(n_users = 500, list_length = 20)
#' fit <- dppl_fit(sim$orderings)
#' fit
#' table(found = partition(fit), true = sim$cluster)
#' @export
dppl_fit <- function(x, ..., n_clusters = NULL, alpha = NULL, beta = NULL,
                     chains = 4, iter = NULL, warmup = NULL,
                     threads = getOption("dppl.threads", 2), sampler = c("default", "paper"),
                     verbose = interactive(), control = dppl_control(), covariates = NULL,
                     personal = NULL) {
  model <- list(
    max_components = check_count(n_clusters, allow_null = TRUE) %||% 0,
    alpha = check_number(alpha, 1e-100, 1e9, allow_null = TRUE),
    beta = check_number(beta, 1e-100, 1e9, allow_null = TRUE),
    sampler = rlang::arg_match(sampler)
  )
  check_count(chains, max = mcmc_limits$chains)
  request <- check_run_request(iter, warmup, threads, verbose)
  check_class(control, "dppl_control", "dppl_control")
  if (!is.null(personal)) check_flag(personal)
  data <- read_fit_data(x, ..., .tasks = TRUE)
  check_unranked(data)
  model$personal <- personal %||% has_tasks(data)
  if (is.null(c(n_clusters, alpha)) && are_single_games(data)) model$max_components <- 1
  check_sampler_covers(data, model)
  check_no_id_column(covariates, data)
  users <- if (is.null(covariates)) list(data = data) else read_covariates(covariates, data)
  # The regression comes last, and must not fail then.
  if (!is.null(covariates)) covariate_coding(users$table, users$data)
  report_sets(data)

  fit <- new_mcmc_fit("dppl_fit", users$data, mixture_settings(model, control, data), chains)
  fit$covariates <- users$table
  run_mcmc(fit, rep(list(mixture_start(fit)), chains), request)
}

# One game per user says nothing about groups of users.
are_single_games <- function(data) {
  data$unranked == "unknown" && !has_tasks(data) && max(row_sizes(data)) == 2
}

mixture_settings <- function(model, control, data) {
  log_items <- log(data$n_items)
  control$beta_prior <- control$beta_prior %||%
    if (data$unranked == "below") c(-log_items / 2, 1 + log_items / 4) else c(0, 1.5)
  control$split_merge <- control$split_merge %||% clamp(2e4 / count_entries(data), 0.1, 1)
  control$common_count <- control$common_count %||% clamp(length(data) %/% 8, 8, 64)
  c(model, unclass(control), mixture_run_limits(data))
}

first_tuning <- list(n_sweeps = 0L, has_searched = FALSE, beta_step = 1, leapfrog_step = 0)

# A chain without components searches for its start, from `label` if there is one. It takes its
# other parameters from the snapshot `last`, if that has them.
mixture_start <- function(fit, label = integer(), last = list()) {
  settings <- fit$settings
  snapshot <- list(
    alpha = last$alpha %||% settings$alpha %||% 1,
    beta = last$beta %||% settings$beta %||% exp(settings$beta_prior[1]),
    size = integer(), n_cells = integer(), prior_rate = double(), pool_exposure = double(),
    item = integer(), count = integer(), exposure = double()
  )
  if (settings$personal) snapshot$kappa <- last$kappa %||% exp(settings$kappa_prior[1])
  if (!is.null(fit$data$draw)) snapshot$theta <- last$theta %||% first_theta(fit$data)
  list(snapshot = snapshot, label = label, order = integer(), tuning = first_tuning)
}

# What would give equal items the data's share of draws.
first_theta <- function(data) {
  weight <- row_weights(data)[list_users(data)]
  share <- sum(weight[data$draw]) / (sum(weight) + 1)
  (1 + share) / (1 - share)
}
