#' Continue a fit
#'
#' Runs a fit's chains on from where they stopped, for more sweeps or with more users.
#'
#' Without `new_data`, the new sweeps add to the kept ones. Give `warmup`, even 0, to count all
#' earlier sweeps as warm-up instead. With `new_data`, the earlier draws belong to other data and
#' are dropped. Each chain then starts from its last partition, with each new user in the likeliest
#' component, and the catalogue grows if the new items need room. The fit carries its own random
#' seed, so the result does not depend on [set.seed()].
#'
#' @param object A fit from [dppl_fit()].
#' @param new_data More users, in any form that [as_orderings()] takes. They need ids of their own:
#'   to lengthen the histories of fitted users, fit the joined log.
#' @param ... Passed to [as_orderings()].
#' @param iter Sweeps to add per chain, or `NULL` to decide from the diagnostics, up to the cap.
#' @inheritParams dppl_fit
#' @return The longer fit.
#' @examples
#' fit <- dppl_fit(dublin_west[1:300], n_clusters = 2, iter = 50)
#' fit <- update(fit, iter = 100)
#' update(fit, new_data = dublin_west[301:400], iter = 100)
#' @export
update.dppl_fit <- function(object, new_data = NULL, ..., iter = NULL, warmup = NULL,
                            threads = getOption("dppl.threads", 2), verbose = interactive()) {
  object <- check_fit(object)
  request <- check_run_request(iter, warmup, threads, verbose)
  if (!is.null(object$clusters$names)) {
    cli::cli_inform("The clusters may change places, so name them again with {.fn regroup}.")
  }
  update_mcmc(object, new_data, request, add_mixture_users, ...)
}

add_mixture_users <- function(fit, added, threads, call) {
  data <- read_fit_data(c(fit$data, added), .call = call)
  check_sampler_covers(data, fit$settings$sampler, call)
  fit$chains <- lapply(states_with_new_users(fit, added, threads), function(x) list(state = x))
  fit$data <- data
  fit$settings <- utils::modifyList(fit$settings, mixture_run_limits(data))
  fit
}

states_with_new_users <- function(fit, added, threads) {
  # Unseen items say nothing about the cluster, so leaving them out here loses nothing.
  distinct <- distinct_lists(suppressMessages(histories_for(fit$data, added)))
  lapply(fit$chains, function(chain) {
    last <- chain$state$snapshot
    posterior <- new_posterior(fit, list(last), list(seq_along(last$size)), length(last$size))
    label <- add_labels(chain$state$label, likeliest_clusters(posterior, distinct, threads))
    mixture_start(fit$settings, label, last$alpha, last$beta)
  })
}

# The labels may be stored as runs.
add_labels <- function(labels, added) {
  runs <- attr(labels, "run_length")
  structure(c(labels, added), run_length = if (!is.null(runs)) c(runs, rep(1L, length(added))))
}
