# The run of an MCMC fit, for any model. Chains advance together in stretches of a few seconds at
# most, so an interrupt loses little, and a stretch is the same on a thread as on a worker.

fit_version <- 1L

mcmc_limits <- list(chains = 256, sweeps = 1e6)

# Sweep costs are counted, in units of about a nanosecond, so that they follow from the seed.
stretch_cost <- 1.5e9
run_cost <- 2.5e9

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
  if (fit$stopped == "interrupt") {
    cli::cli_inform(c(
      "Interrupted: the fit holds {format_count(fit$n_kept)} sweeps per chain.",
      i = "{.fn update} continues it."
    ))
  }
  conclude(fit, request$threads)
}

longest_stretch <- function(fit) {
  max(ceiling(stretch_cost / fit$sweep_cost), 10)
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

# The default cap is on the work done, so it is lower where a sweep costs more.
diagnostic_rule <- function(fit, request) {
  settings <- fit$settings
  n_before <- fit$n_kept
  cost_before <- fit$cost
  next_check <- n_before + min(100, settings$max_iter)
  function(fit) {
    fit <- advance(fit, request, n_kept = min(next_check - fit$n_kept, longest_stretch(fit)))
    if (fit$n_kept < next_check) {
      return(fit)
    }
    n_affordable <- (run_cost - (fit$cost - cost_before)) / fit$sweep_cost
    n_new <- fit$n_kept - n_before
    n_left <- (settings$max_iter %||% clamp(round(n_new + n_affordable, -1), 200, 5000)) - n_new
    mixing <- worst_mixing(mixing_table(fit))
    is_warming <- is.null(request$warmup) && mixing$rhat > 1.1 && n_affordable > 1.5 * fit$n_kept
    if (mixes_well(mixing, settings)) {
      fit$stopped <- "diagnostics"
    } else if (n_left <= 0) {
      fit$stopped <- "cap"
    } else if (is_warming && n_left >= fit$n_kept && fit$n_warmup < 2500) {
      next_check <<- min(2 * fit$n_kept, settings$max_iter %||% max(round(n_affordable, -1), 200))
      fit <- discard_draws(fit)
    } else {
      growth <- clamp(1.1 * settings$min_ess / mixing$ess, 1.2, 2)
      next_check <<- min(ceiling(growth * fit$n_kept), fit$n_kept + n_left)
    }
    fit
  }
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
