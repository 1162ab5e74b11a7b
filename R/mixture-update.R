#' Continue a fit
#'
#' Runs a fit's chains on from where they stopped, for more sweeps or with more users.
#'
#' Without `new_data`, the new sweeps add to the kept ones. Give `warmup`, even 0, to count all
#' earlier sweeps as warm-up instead. With `new_data`, the earlier draws belong to other data and
#' are dropped. Each chain then starts from its last partition, with each new user in the likeliest
#' cluster, and the catalogue grows if the new items need room. The fit carries its own random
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
  check_fit(object)
  request <- check_run_request(iter, warmup, threads, verbose)
  if (is.null(new_data)) {
    rlang::check_dots_empty()
    return(continue_mcmc(object, request))
  }
  added <- read_new_data(new_data, object$data, ...)
  data <- read_fit_data(c(object$data, added))
  check_sampler_covers(data, object$settings$sampler)
  states <- states_with_new_users(object, added, threads)
  object$data <- data
  object$settings$run_cost <- mixture_run_cost(data)
  run_mcmc(object, states, request)
}

states_with_new_users <- function(fit, added, threads) {
  # Unseen items say nothing about the cluster, so leaving them out here loses nothing.
  distinct <- distinct_lists(suppressMessages(histories_for(fit$data, added)))
  lapply(fit$chains, function(chain) {
    last <- chain$state$snapshot
    posterior <- new_posterior(fit, list(last), list(seq_along(last$size)), length(last$size))
    label <- c(chain$state$label, likeliest_groups(posterior, distinct, threads))
    mixture_start(fit$settings, label, last$alpha, last$beta)
  })
}
