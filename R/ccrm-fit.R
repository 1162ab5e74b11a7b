#' Factorise who has what, over a growing catalogue
#'
#' Finds the features behind a binary matrix of users by items, such as purchases or clicks, with
#' the model of Todeschini and Caron (2015). It uses no order. The catalogue is unbounded, so the
#' model reproduces the long tail of real logs and can [forecast new items][forecast_items].
#'
#' @section Model:
#' User i has item j with probability \eqn{1 - \exp(-\sum_k \gamma_{ik} w_{jk})}. An item's weight
#' \eqn{w_{jk}} on feature k is its popularity, a jump of a generalised gamma process, times a gamma
#' factor. A user's interest \eqn{\gamma_{ik}} is a gamma activity times a gamma factor. With
#' `rank = 1` there are no factors, which is the model of Caron (2012).
#'
#' The process has the parameters `alpha` and `sigma`; `tau` only sets a scale, and is 1. With
#' `sigma` above 0, the items seen grow as the users to that power, and the items' degrees follow a
#' power law. Below 0, the catalogue is finite. All parameters are learned; [ccrm_control()] gives
#' their priors, and `vignette("factorisation-model")` the mathematics.
#'
#' @section Sampler:
#' A Gibbs sampler with Metropolis-Hastings and slice steps. The items that nobody has are
#' integrated out exactly. A sweep takes time in proportion to the rank times the entries, users and
#' items, and never visits the zeros of the matrix.
#'
#' Each chain starts with a search: it fits too many features to nine tenths of the entries, and
#' merges those whose merger predicts the other tenth no worse. With `rank = NULL` that sets the
#' chain's rank, up to `max_rank`. The kept sweeps are exact draws for that rank, on all entries.
#'
#' @inheritSection dppl_fit Length of the run
#' @inheritSection dppl_fit Threads and workers
#' @section Limits:
#' At most 256 chains, a million sweeps, rank 1,024, 100 million users and 500 million entries. The
#' rank times the users and items is at most a billion. Weights are held in single precision. A fit
#' holds the data, each chain's last and mean weights, and at most `draws_mb` of other draws.
#'
#' @param x Who has what, in any form that [as_orderings()] takes. Order, and items that nobody has,
#'   play no part.
#' @param ... Passed to [as_orderings()], such as `time = NULL` for a log without times.
#' @param rank The number of features, or `NULL` to let the data decide.
#' @param chains The number of Markov chains. Predictions average them, and gain from each. The
#'   default is 4, or 2 if the rank times the users and items is above 10 million.
#' @param control Rare settings, from [ccrm_control()].
#' @inheritParams dppl_fit
#' @return A `ccrm_fit`. It is plain R data, which [saveRDS()] can store.
#' @references
#' Todeschini, A. and Caron, F. (2015). Approche bayesienne non parametrique pour la factorisation
#' de matrice binaire a faible rang avec loi de puissance. *47emes Journees de Statistique*.
#'
#' Caron, F. (2012). Bayesian nonparametric models for bipartite graphs. *Advances in Neural
#' Information Processing Systems* 25, 2051-2059.
#' @seealso [summary.ccrm_fit()], [plot.ccrm_fit()], [predict.ccrm_fit()], [recommend()],
#'   [forecast_items()], [simulate_ccrm()]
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
  data <- read_fit_data(x, ...)
  data <- as_links(data)
  settings <- ccrm_settings(rank, control, data, warmup %||% (iter %||% Inf) / 2)
  n_weights <- check_weight_count(data, settings$rank)
  chains <- chains %||% if (n_weights > 1e7) 2 else 4
  fit <- new_mcmc_fit("ccrm_fit", data, settings, chains)
  run_mcmc(fit, rep(list(list()), chains), request)
}

ccrm_limits <- list(rank = 1024, weights = 1e9)

# A row per user, and only the items that someone has.
as_links <- function(data) {
  data <- expand_counts(data, caller_env())
  is_seen <- item_counts(data) > 0
  link_orderings(entry_rows(data), cumsum(is_seen)[data$item], data$users, data$items[is_seen])
}

check_weight_count <- function(data, rank, call = caller_env()) {
  n_weights <- rank * (as.double(length(data)) + length(data$items))
  if (n_weights > ccrm_limits$weights) {
    cli::cli_abort(c(
      "At rank {rank}, the users and items have {format_count(n_weights)} weights; a fit takes at
       most {format_count(ccrm_limits$weights)}.",
      i = "Lower {.arg rank}, or fit a sample of the users."
    ), call = call)
  }
  n_weights
}

ccrm_settings <- function(rank, control, data, warmup) {
  n_supported <- min(
    length(data), length(data$items), ceiling(length(data$item) / ccrm_options$links_per_feature)
  )
  rank_bound <- rank %||% clamp(n_supported, 2, control$max_rank)
  c(unclass(control), list(
    is_compound = rank_bound > 1, learns_rank = is.null(rank), rank = rank_bound,
    # A given rank with a short warm-up gets a short search too.
    search_sweeps = min(if (!is.null(rank)) warmup %/% 10, ccrm_options$search_sweeps),
    max_cost = clamp(5e4 * length(data$item), 1e8, 4e8), max_sweeps = 5000, min_sweeps = 120
  ))
}

#' @export
mcmc_sampler.ccrm_fit <- function(fit) { # nolint: object_name_linter.
  list(
    prepare = prepare_ccrm, run = cpp_run_ccrm,
    last_draws = c(parameters = "parameter", snapshots = "snapshot"),
    memory = c(1, 1) / 2, max_draws = c(Inf, 256)
  )
}

prepare_ccrm <- function(data, settings) {
  cpp_prepare_ccrm(data)
}

#' @export
conclude.ccrm_fit <- function(fit, threads) { # nolint: object_name_linter.
  fit$matches <- match_features(fit)
  fit
}
