#' Continue a factorisation
#'
#' Runs a fit's chains on from where they stopped, for more sweeps or with more users and items.
#' The fit keeps its rank.
#'
#' Without `new_data`, the new sweeps add to the kept ones. Give `warmup`, even 0, to count all
#' earlier sweeps as warm-up instead. With `new_data`, the earlier draws belong to other data and
#' are dropped, and each chain starts from its last weights. The fit carries its own random seed, so
#' the result does not depend on [set.seed()].
#'
#' A fit that dppl 0.1.0 saved has draws from an earlier form of the model. They count as warm-up,
#' and all chains go on from where the best one stopped.
#'
#' @param object A fit from [ccrm_fit()].
#' @inheritParams update.dppl_fit
#' @return The longer fit.
#' @examples
#' x <- simulate_ccrm(n_users = 300, rank = 2)$orderings
#' fit <- ccrm_fit(x[1:200], rank = 2, iter = 50)
#' fit <- update(fit, iter = 100)
#' update(fit, new_data = x[201:300], iter = 100)
#' @export
update.ccrm_fit <- function(object, new_data = NULL, ..., iter = NULL, warmup = NULL,
                            threads = getOption("dppl.threads", 2), verbose = interactive()) {
  object <- check_fit(object, "ccrm_fit")
  request <- check_run_request(iter, warmup, threads, verbose)
  if (isTRUE(object$needs_restart)) object <- restart_from_best_chain(object)
  time <- time_argument(new_data, ...)
  rlang::inject(update_mcmc(object, new_data, request, add_ccrm_users, ..., !!!time))
}

add_ccrm_users <- function(fit, added, threads, call) {
  added <- update_orderings(added, unranked = "below")
  data <- as_links(read_fit_data(c(fit$data, added), .call = call))
  check_weight_count(data, fit$settings$rank, call)
  users <- seq_len(length(fit$data))[seq_len(length(data))]
  items <- match_ids(data$items, fit$data$items)
  fit$chains <- lapply(fit_states(fit), function(x) list(state = renumber_state(x, users, items)))
  fit$data <- data
  fit$settings <- utils::modifyList(fit$settings, run_settings(data, fit$settings$rank))
  fit
}

# `users` and `items` hold each row's old number, or NA for a new row, which the chain then starts.
renumber_state <- function(state, users, items) {
  growth <- length(users) / length(state$user_base)
  totals <- c("user_total", "interest")
  state$parameter[totals] <- lapply(state$parameter[totals], `*`, growth)
  state$parameter$tilt <- state$parameter$tilt / growth
  list(
    parameter = state$parameter, mean = NULL, variance = NULL,
    user_base = state$user_base[users], item_base = state$item_base[items],
    snapshot = list(
      users = state$snapshot$users[, users, drop = FALSE],
      items = state$snapshot$items[, items, drop = FALSE]
    )
  )
}
