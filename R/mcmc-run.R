# The run of an MCMC fit, for any model. Chains advance together in stretches of a few seconds at
# most, so an interrupt loses little, and a stretch is the same on a thread as on a worker.

fit_version <- 1L

mcmc_limits <- list(chains = 256, sweeps = 1e6)

# Sweep costs are counted, in units of about a nanosecond, so that they follow from the seed.
stretch_cost <- 1.5e9
run_cost <- 2e9

# A model's function of (data, settings, states, seeds, stretch, threads, progress).
chain_runner <- function(fit) {
  UseMethod("chain_runner")
}

# Adds what a model works out once from its draws.
conclude <- function(fit, threads) {
  UseMethod("conclude")
}

new_mcmc_fit <- function(class, data, settings, chains) {
  structure(
    list(
      version = fit_version, data = data, settings = settings, seeds = draw_seeds(chains),
      cost = 0, n_stretches = 0, n_warmup = 0, n_kept = 0
    ),
    class = c(class, "dppl_mcmc")
  )
}

draw_seeds <- function(n) {
  sample.int(2^50, n)
}

clamp <- function(x, low, high) {
  min(max(x, low), high)
}

check_run_request <- function(iter, warmup, threads, verbose, call = caller_env()) {
  list(
    iter = check_count(iter, max = mcmc_limits$sweeps, allow_null = TRUE, call = call),
    warmup = check_count(warmup, 0, mcmc_limits$sweeps, allow_null = TRUE, call = call),
    threads = check_threads(threads, call),
    verbose = check_flag(verbose, call = call)
  )
}

run_mcmc <- function(fit, states, request) {
  warmup <- request$warmup %||% min(ceiling((request$iter %||% 50) / 2), 1000)
  request$meter <- progress_meter(request$verbose, length(states), warmup + request$iter)
  fit$chains <- lapply(states, function(state) list(state = state))
  fit <- advance(discard_draws(fit), request, warmup = warmup)
  keep_sampling(fit, request)
}

continue_mcmc <- function(fit, request) {
  if (!is.null(request$warmup)) {
    return(run_mcmc(fit, lapply(fit$chains, `[[`, "state"), request))
  }
  request$warmup <- 0
  request$meter <- progress_meter(request$verbose, length(fit$chains), request$iter)
  keep_sampling(fit, request)
}

keep_sampling <- function(fit, request) {
  rule <- if (is.null(request$iter)) diagnostic_rule(fit, request) else count_rule(fit, request)
  fit$stopped <- NULL
  tryCatch(
    while (is.null(fit$stopped)) {
      fit <- rule(fit)
    },
    interrupt = function(condition) {
      if (fit$n_kept == 0) rlang::interrupt()
      fit$stopped <<- "interrupt"
    }
  )
  request$meter$close()
  report_mixing(conclude(fit, request$threads))
}

# Early stretches are short, so that an interrupt soon has something to keep.
longest_stretch <- function(fit) {
  clamp(ceiling(stretch_cost / fit$sweep_cost), 10, max(2 * fit$n_kept, 250))
}

# A rule takes a fit one step further, and sets `stopped` when that was the last.
count_rule <- function(fit, request) {
  goal <- fit$n_kept + request$iter
  function(fit) {
    fit <- advance(fit, request, n_kept = min(goal - fit$n_kept, longest_stretch(fit)))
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
    fit <- advance(fit, request, n_kept = min(next_check - fit$n_kept, longest_stretch(fit)))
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
      fit <- discard_draws(fit)
    } else {
      growth <- clamp(1.1 * settings$min_ess / max(mixing$ess, 1, na.rm = TRUE), 1.2, 2)
      next_check <<- min(ceiling(growth * fit$n_kept), fit$n_kept + n_left)
    }
    fit
  }
}

# The default cap is on the work done, so it is lower where a sweep costs more.
sweeps_left <- function(fit, at_start) {
  n_kept <- fit$n_kept - at_start$n_kept
  if (!is.null(fit$settings$max_iter)) {
    return(fit$settings$max_iter - n_kept)
  }
  n_run <- n_kept + fit$n_warmup - at_start$n_warmup
  n_affordable <- 10 * floor((run_cost - (fit$cost - at_start$cost)) / fit$sweep_cost / 10)
  clamp(n_affordable, 200 - n_run, 5000 - n_kept)
}

advance <- function(fit, request, warmup = 0, n_kept = 0) {
  if (n_kept > 0) fit <- thin_draws(fit, fit$n_kept + n_kept)
  stretch <- list(
    warmup = warmup, n_before = fit$n_kept, n_kept = n_kept,
    label_stride = fit$strides[["labels"]], snapshot_stride = fit$strides[["snapshots"]]
  )
  states <- lapply(fit$chains, `[[`, "state")
  seeds <- fit$seeds + fit$n_stretches
  run <- chain_runner(fit)
  outputs <- if (has_workers()) {
    pieces <- Map(list, states = lapply(states, list), seeds = seeds)
    shared <- list(
      data = fit$data, settings = fit$settings, stretch = stretch, threads = request$threads,
      progress = NULL
    )
    unlist(map_on_workers(pieces, run, shared), recursive = FALSE)
  } else {
    run(fit$data, fit$settings, states, seeds, stretch, request$threads, request$meter$show)
  }
  request$meter$add(warmup + n_kept)

  fit$chains <- Map(append_output, fit$chains, outputs)
  fit$sweep_cost <- mean(vapply(outputs, `[[`, 0, "sweep_cost"))
  fit$cost <- fit$cost + (warmup + n_kept) * fit$sweep_cost
  fit$n_stretches <- fit$n_stretches + 1
  fit$n_warmup <- fit$n_warmup + warmup
  fit$n_kept <- fit$n_kept + n_kept
  fit
}
