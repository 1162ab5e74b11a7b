# The run of an MCMC fit, for any model. Chains advance together in stretches of a few seconds at
# most, so an interrupt loses little, and a stretch is the same on a thread as on a worker.

mcmc_models <- c("dppl_fit", "ccrm_fit")

mcmc_limits <- list(chains = 256, sweeps = 1e6)

# A model's function of (data, settings, states, seeds, stretch, threads, progress).
chain_runner <- function(fit) {
  UseMethod("chain_runner")
}

# Adds what a model works out once from its draws.
conclude <- function(fit, threads) {
  UseMethod("conclude")
}

new_mcmc_fit <- function(class, data, settings, chains, light_draws = "labels") {
  structure(
    list(
      version = fit_version, data = data, settings = settings, seeds = draw_seeds(chains),
      strides = rlang::set_names(c(1, 1), c(light_draws, "snapshots")),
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

# The first sweeps hold the search for a start. The rest of the warm-up is sampled and then marked
# stale, so that a fit that is interrupted there has draws to show.
run_mcmc <- function(fit, states, request, call = caller_env()) {
  check_trace_size(length(states), request$iter, call)
  warmup <- request$warmup %||% min((request$iter %||% 50) %/% 2, 1000)
  request$meter <- progress_meter(request$verbose, length(states), warmup + request$iter)
  fit$chains <- lapply(states, function(state) list(state = state))
  n_first <- min(warmup, first_stretch)
  fit <- advance(discard_draws(fit), request, warmup = n_first)
  if (warmup > n_first) {
    fit <- follow_rule(fit, count_rule(fit, request, warmup - n_first))
    fit$is_stale <- TRUE
    if (fit$stopped == "interrupt") {
      return(finish_run(fit, request))
    }
  }
  keep_sampling(fit, request)
}

check_trace_size <- function(n_chains, n_sweeps, call) {
  check_result_size(4 * n_chains * sum(n_sweeps), "Ask for fewer chains or sweeps.", call)
}

continue_mcmc <- function(fit, request, call = caller_env()) {
  if (!is.null(request$warmup)) {
    return(run_mcmc(fit, fit_states(fit), request, call))
  }
  check_trace_size(length(fit$chains), c(fit$n_kept, request$iter), call)
  request$warmup <- 0
  request$meter <- progress_meter(request$verbose, length(fit$chains), request$iter)
  keep_sampling(fit, request)
}

keep_sampling <- function(fit, request) {
  rule <- if (is.null(request$iter)) diagnostic_rule else count_rule
  fit <- follow_rule(fit, rule(without_stale_draws(fit), request))
  finish_run(fit, request)
}

follow_rule <- function(fit, rule) {
  force(rule)
  fit$stopped <- NULL
  tryCatch(
    while (is.null(fit$stopped)) {
      fit <- rule(without_stale_draws(fit))
    },
    interrupt = function(condition) {
      if (fit$n_kept == 0) rlang::interrupt()
      fit$stopped <<- "interrupt"
    }
  )
  fit
}

finish_run <- function(fit, request) {
  request$meter$close()
  report_mixing(conclude(fit, request$threads))
}

advance <- function(fit, request, warmup = 0, n_kept = 0) {
  if (n_kept > 0) fit <- thin_draws(fit, fit$n_kept + n_kept)
  stretch <- list(
    warmup = warmup, n_before = fit$n_kept, n_kept = n_kept,
    draw_stride = fit$strides[[1]], snapshot_stride = fit$strides[["snapshots"]]
  )
  states <- fit_states(fit)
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
