# When a run stops. A rule takes a fit one batch further, and sets `stopped` after the last.

# Sweep costs are counted, in units of about a nanosecond, so that they follow from the seed.
batch_cost <- 1.5e9

# The first batch is short, since the cost of a sweep is not yet known.
first_batch_size <- 25

# Early batches are short, so that an interrupt soon has something to keep.
max_batch_size <- function(fit) {
  clamp(ceiling(batch_cost / fit$sweep_cost), 10, max(2 * fit$n_kept, 250))
}

count_rule <- function(fit, request, n_sweeps = request$iter) {
  goal <- fit$n_kept + n_sweeps
  function(fit) {
    fit <- advance(fit, request, n_kept = min(goal - fit$n_kept, max_batch_size(fit)))
    if (fit$n_kept == goal) fit$stopped <- "iter"
    fit
  }
}

# Checks after 100 sweeps, and then when the effective sample sizes promise to be enough.
diagnostic_rule <- function(fit, request) {
  at_start <- fit[c("n_kept", "n_warmup", "cost")]
  next_check <- fit$n_kept + min(100, fit$settings$max_iter)
  function(fit) {
    fit <- without_provisional_draws(fit)
    fit <- advance(fit, request, n_kept = min(next_check - fit$n_kept, max_batch_size(fit)))
    if (fit$n_kept < next_check) {
      return(fit)
    }
    n_left <- sweeps_left(fit, at_start)
    may_discard <- is.null(request$warmup) && n_left >= fit$n_kept && fit$n_warmup <= n_left
    if (may_discard) fit <- restart_chains(fit)
    if (fit$is_provisional) {
      return(fit)
    }
    fit <- review(fit, request$threads)
    # The review may have raised the cap.
    n_left <- sweeps_left(fit, at_start)
    mixing <- worst_mixing(fit)
    goal <- ess_goal(fit, fit$cost - at_start$cost)
    fit$stopped <- reason_to_stop(fit, mixing, goal, n_left)
    fit <- confirm_stop(fit, request$threads, n_left)
    if (is.null(fit$stopped)) {
      growth <- clamp(1.1 * goal / max(mixing$ess, 1, na.rm = TRUE), 1.2, 1.5)
      n_wanted <- ceiling(growth * fit$n_kept)
      if (may_discard && isTRUE(mixing$rhat > 1.1)) {
        fit <- extend_warmup(fit)
        if (fit$is_provisional) n_wanted <- 2 * fit$n_kept
      }
      next_check <<- min(n_wanted, n_left + if (fit$is_provisional) 0 else fit$n_kept)
    }
    fit
  }
}

reason_to_stop <- function(fit, mixing, goal, n_left) {
  is_good <- mixes_well(mixing, fit$settings)
  if (is_good && (mixing$ess >= goal || n_left <= 0)) {
    "diagnostics"
  } else if (n_left <= 0) {
    "cap"
  } else if (are_in_different_modes(fit, mixing)) {
    "modes"
  }
}

# Lets a model judge what costs too much to work out at every check, and withdraw `stopped`.
confirm_stop <- function(fit, threads, n_left) {
  UseMethod("confirm_stop")
}

#' @export
confirm_stop.default <- function(fit, threads, n_left) { # nolint: object_name_linter.
  fit
}

# The effective sample size at which the run stops, after work that has cost this much.
ess_goal <- function(fit, cost) {
  UseMethod("ess_goal")
}

#' @export
ess_goal.default <- function(fit, cost) { # nolint: object_name_linter.
  fit$settings$min_ess
}

# Counts early kept sweeps as warm-up: all of them, unless a model can do without a part.
extend_warmup <- function(fit) {
  UseMethod("extend_warmup")
}

#' @export
extend_warmup.default <- function(fit) { # nolint: object_name_linter.
  fit$is_provisional <- TRUE
  fit
}

# The default cap is on the work done, which a model gives as `max_cost`, so it is lower where a
# sweep costs more.
sweeps_left <- function(fit, at_start) {
  n_kept <- fit$n_kept - at_start$n_kept
  if (!is.null(fit$settings$max_iter)) {
    return(fit$settings$max_iter - n_kept)
  }
  n_run <- n_kept + fit$n_warmup - at_start$n_warmup
  cost_left <- fit$settings$max_cost - (fit$cost - at_start$cost)
  n_affordable <- 10 * floor(cost_left / fit$sweep_cost / 10)
  clamp(n_affordable, fit$settings$min_sweeps - n_run, fit$settings$max_sweeps - n_kept)
}
