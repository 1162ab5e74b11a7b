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
#' @param covariates The new users' covariates, which a fit that has covariates needs.
#' @inheritParams dppl_fit
#' @return The longer fit.
#' @examples
#' fit <- dppl_fit(dublin_west[1:300], n_clusters = 2, iter = 50)
#' fit <- update(fit, iter = 100)
#' update(fit, new_data = dublin_west[301:400], iter = 100)
#' @export
update.dppl_fit <- function(object, new_data = NULL, ..., iter = NULL, warmup = NULL,
                            threads = getOption("dppl.threads", 2), verbose = interactive(),
                            covariates = NULL) {
  object <- check_fit(object)
  request <- check_run_request(iter, warmup, threads, verbose)
  if (!is.null(object$clusters$names)) {
    cli::cli_inform("The clusters may change places, so name them again with {.fn regroup}.")
  }
  if (is.null(new_data) && !is.null(covariates)) {
    cli::cli_abort(
      "{.arg covariates} are those of the users in {.arg new_data}, but there are none."
    )
  }
  add_users <- function(fit, added, threads, call) {
    add_mixture_users(with_new_covariates(fit, added, covariates, call), added, threads, call)
  }
  update_mcmc(object, new_data, request, add_users, ...)
}

add_mixture_users <- function(fit, added, threads, call) {
  data <- c(fit$data, added)
  # Counts are written out where the covariates tell their users apart.
  if (NROW(fit$covariates) == length(data)) data <- expand_weights(data, call)
  data <- read_fit_data(data, .tasks = TRUE, .call = call)
  check_sampler_covers(data, fit$settings, call)
  if (!is.null(fit$covariates)) covariate_coding(fit$covariates, data, call)
  report_sets(data)
  labels <- labels_with_new_users(fit, added, threads)
  fit$data <- data
  fit$settings <- utils::modifyList(fit$settings, mixture_run_limits(data))
  fit$chains <- Map(function(chain, label) {
    list(state = mixture_start(fit, label, chain$state$snapshot))
  }, fit$chains, labels)
  fit
}

with_new_covariates <- function(fit, added, covariates, call) {
  if (is.null(covariates) && is.null(fit$covariates)) {
    return(fit)
  }
  check_has_covariates(fit, call)
  users <- read_new_covariates(covariates, added, fit, call)
  fit$covariates <- vctrs::vec_rbind(
    vctrs::vec_slice(fit$covariates, user_rows(fit$data)),
    vctrs::vec_slice(users$table, user_rows(users$data))
  )
  fit
}

# For each chain.
labels_with_new_users <- function(fit, added, threads) {
  # Unseen items say nothing about the cluster, so leaving them out here loses nothing.
  histories <- suppressMessages(histories_for(fit$data, added))
  if (is.null(fit$data$draw)) histories$draw <- NULL
  distinct <- distinct_lists(histories)
  lapply(fit$chains, function(chain) {
    last <- chain$state$snapshot
    posterior <- new_posterior(fit, list(last), list(seq_along(last$size)), length(last$size))
    add_labels(chain$state$label, likeliest_clusters(posterior, distinct, threads))
  })
}

# The labels may be stored as runs.
add_labels <- function(labels, added) {
  runs <- attr(labels, "run_length")
  structure(c(labels, added), run_length = if (!is.null(runs)) c(runs, rep(1L, length(added))))
}
