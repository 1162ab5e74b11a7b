# The run of an MCMC fit, for any model. Chains advance together in batches of a few seconds at
# most, so an interrupt loses little, and a batch is the same on a thread as on a worker.

mcmc_models <- c("dppl_fit", "ccrm_fit")

mcmc_limits <- list(chains = 256, sweeps = 1e6)

# What the run needs to know of a model's sampler:
#   prepare     a function of (data, settings), called once per run and process
#   run         a function of (what that gave, settings, states, seeds, batch, threads, progress)
#   last_draws  for each kind of stored draw, the field of a chain's state that holds the latest
#   memory      each kind's part of `draws_mb`
#   max_draws   the most of each kind to keep from all chains
#   warns_at    the reasons for stopping that are a warning
mcmc_sampler <- function(fit) {
  UseMethod("mcmc_sampler")
}

# The sweeps of warm-up that a default run adds to its first batch.
extra_warmup <- function(fit) {
  UseMethod("extra_warmup")
}

#' @export
extra_warmup.default <- function(fit) { # nolint: object_name_linter.
  0
}

# Replaces the states of chains that are hopelessly behind, and then marks the draws as provisional.
restart_chains <- function(fit) {
  UseMethod("restart_chains")
}

#' @export
restart_chains.default <- function(fit) { # nolint: object_name_linter.
  fit
}

# Adds what the diagnostics need to know of the draws so far.
review <- function(fit, threads) {
  UseMethod("review")
}

#' @export
review.default <- function(fit, threads) { # nolint: object_name_linter.
  fit
}

# Adds what a model works out once from its draws.
conclude <- function(fit, threads) {
  UseMethod("conclude")
}

new_mcmc_fit <- function(class, data, settings, chains) {
  data <- first_events_only(data)
  fit <- structure(
    list(
      version = fit_version, data = data, settings = settings, seeds = draw_seeds(chains),
      cost = 0, n_batches = 0, n_warmup = 0, n_kept = 0
    ),
    class = c(class, "dppl_mcmc")
  )
  fit$strides <- vapply(mcmc_sampler(fit)$last_draws, function(field) 1, 0)
  fit
}

check_run_request <- function(iter, warmup, threads, verbose, call = caller_env()) {
  list(
    iter = check_count(iter, max = mcmc_limits$sweeps, allow_null = TRUE, call = call),
    warmup = check_count(warmup, 0, mcmc_limits$sweeps, allow_null = TRUE, call = call),
    threads = check_threads(threads, call),
    verbose = check_flag(verbose, call = call)
  )
}

# Past its first batch, the warm-up stores provisional draws, so that a fit that is interrupted
# there has something to show.
run_mcmc <- function(fit, states, request, call = caller_env()) {
  check_trace_size(length(states), request$iter, call)
  warmup <- request$warmup %||% min((request$iter %||% 50) %/% 2, 1000)
  request$meter <- progress_meter(request$verbose, length(states), warmup + request$iter)
  request$run_batch <- batch_runner(fit, request)
  fit$chains <- lapply(states, function(state) list(state = state))
  fit$restarted <- NULL
  n_first <- min(warmup, first_batch_size)
  fit <- advance(discard_draws(fit), request, warmup = n_first)
  if (is.null(request$warmup %||% request$iter)) warmup <- warmup + extra_warmup(fit)
  if (warmup > n_first) {
    fit$is_provisional <- TRUE
    fit <- follow_rule(fit, count_rule(fit, request, warmup - n_first))
    if (fit$stopped == "interrupt") {
      return(finish_run(fit, request))
    }
    fit <- restart_chains(fit)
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
  request$run_batch <- batch_runner(fit, request)
  keep_sampling(fit, request)
}

# The run of update(). A model gives `add_users`, a function that returns the larger fit with a
# start in each chain's state.
update_mcmc <- function(fit, new_data, request, add_users, ..., .call = caller_env()) {
  if (is.null(new_data)) {
    check_dots_unused(..., .call = .call)
    return(continue_mcmc(fit, request, .call))
  }
  added <- first_events_only(read_new_data(new_data, fit$data, ..., .call = .call))
  fit <- rlang::try_fetch(
    add_users(fit, added, request$threads, .call),
    dppl_combine = function(error) {
      cli::cli_abort("Can't add {.arg new_data} to the fit's data.", parent = error, call = .call)
    }
  )
  run_mcmc(fit, fit_states(fit), request, .call)
}

keep_sampling <- function(fit, request) {
  rule <- if (is.null(request$iter)) diagnostic_rule else count_rule
  fit <- without_provisional_draws(fit)
  fit <- follow_rule(fit, rule(fit, request))
  finish_run(fit, request)
}

follow_rule <- function(fit, rule) {
  force(rule)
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
  fit
}

finish_run <- function(fit, request) {
  request$meter$close()
  report_mixing(conclude(fit, request$threads))
}

advance <- function(fit, request, warmup = 0, n_kept = 0) {
  if (n_kept > 0) fit <- thin_draws(fit, fit$n_kept + n_kept)
  batch <- list(
    warmup = warmup, n_before = fit$n_kept, n_kept = n_kept, strides = fit$strides,
    is_provisional = fit$is_provisional
  )
  outputs <- request$run_batch(fit_states(fit), fit$seeds + fit$n_batches, batch)
  request$meter$add(warmup + n_kept)

  fit$chains <- Map(append_output, fit$chains, outputs, list(names(fit$strides)))
  fit$sweep_cost <- mean(vapply(outputs, `[[`, 0, "sweep_cost"))
  fit$cost <- fit$cost + (warmup + n_kept) * fit$sweep_cost
  fit$n_batches <- fit$n_batches + 1
  fit$n_warmup <- fit$n_warmup + warmup
  fit$n_kept <- fit$n_kept + n_kept
  fit
}
