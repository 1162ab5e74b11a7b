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
  settings <- fit$settings
  at_start <- fit[c("n_kept", "n_warmup", "cost")]
  next_check <- fit$n_kept + min(100, settings$max_iter)
  function(fit) {
    fit <- without_provisional_draws(fit)
    fit <- advance(fit, request, n_kept = min(next_check - fit$n_kept, max_batch_size(fit)))
    if (fit$n_kept < next_check) {
      return(fit)
    }
    n_left <- sweeps_left(fit, at_start)
    mixing <- worst_mixing(mixing_table(fit))
    is_warming <- is.null(request$warmup) && isTRUE(mixing$rhat > 1.1)
    if (mixes_well(mixing, settings)) {
      fit$stopped <- "diagnostics"
    } else if (n_left <= 0) {
      fit$stopped <- "cap"
    } else if (is_warming && n_left >= fit$n_kept && fit$n_warmup <= n_left) {
      next_check <<- min(2 * fit$n_kept, n_left)
      fit$is_provisional <- TRUE
    } else {
      growth <- clamp(1.1 * settings$min_ess / max(mixing$ess, 1, na.rm = TRUE), 1.2, 1.5)
      next_check <<- min(ceiling(growth * fit$n_kept), fit$n_kept + n_left)
    }
    fit
  }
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
  clamp(n_affordable, fit$settings$min_sweeps - n_run, 5000 - n_kept)
}
