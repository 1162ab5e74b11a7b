# Work on the user's `future` plan. Whoever has set a plan has loaded that package.

count_workers <- function() {
  if (!isNamespaceLoaded("future") || inherits(future::plan(), "sequential")) {
    return(0)
  }
  future::nbrOfWorkers()
}

has_workers <- function() {
  count_workers() > 0
}

# Calls `fun` once per piece, with that piece's arguments and the `shared` ones.
map_on_workers <- function(pieces, fun, shared) {
  futures <- lapply(pieces, function(piece) {
    # future limits the size of globals, to catch those sent by accident, and fixes that limit when
    # the plan is set. These arguments are meant and can be large, so they travel in the call.
    values <- rlang::new_environment(list(fun = fun, arguments = c(piece, shared)), baseenv())
    task <- rlang::new_function(NULL, quote(do.call(fun, arguments)), values)
    future::future(rlang::call2(task), substitute = FALSE, globals = FALSE, packages = "dppl")
  })
  lapply(futures, future::value)
}

# A function of (states, seeds, batch) that runs the chains, here or on workers. It lasts as long
# as `frame`.
batch_runner <- function(fit, request, frame = caller_env()) {
  sampler <- mcmc_sampler(fit)
  if (has_workers()) {
    return(worker_batch_runner(sampler, fit$data, fit$settings, request$threads, frame))
  }
  settings <- fit$settings
  prepared <- sampler$prepare(fit$data, settings)
  function(states, seeds, batch) {
    sampler$run(prepared, settings, states, seeds, batch, request$threads, request$meter$show)
  }
}

# Workers keep the prepared data between batches. A worker that lacks it says so and is sent it.
# Where none has kept it, as when each future is a new process, it goes with every batch.
worker_batch_runner <- function(sampler, data, settings, threads, frame) {
  run <- list(key = tempfile("run"), sampler = sampler, settings = settings, threads = threads)
  workers_keep_data <- NA
  withr::defer(envir = frame, if (isTRUE(workers_keep_data)) {
    map_on_workers(rep(list(list()), min(count_workers(), mcmc_limits$chains)), forget_run, list())
  })
  is_first <- TRUE
  function(states, seeds, batch) {
    pieces <- Map(list, state = states, seed = seeds)
    outputs <- vector("list", length(pieces))
    if (!is_first && !isFALSE(workers_keep_data)) {
      outputs <- map_on_workers(pieces, run_on_worker, list(run = run, batch = batch))
      workers_keep_data <<- any(lengths(outputs) > 0)
    }
    is_first <<- FALSE
    lacks_data <- lengths(outputs) == 0
    shared <- list(run = run, batch = batch, data = data)
    replace(outputs, lacks_data, map_on_workers(pieces[lacks_data], run_on_worker, shared))
  }
}

worker_cache <- new.env()

forget_run <- function() {
  rm(list = names(worker_cache), envir = worker_cache)
}

run_on_worker <- function(state, seed, run, batch, data = NULL) {
  if (!identical(worker_cache$key, run$key)) {
    if (is.null(data)) {
      return(NULL)
    }
    forget_run()
    worker_cache$prepared <- run$sampler$prepare(data, run$settings)
    worker_cache$key <- run$key
  }
  prepared <- worker_cache$prepared
  run$sampler$run(prepared, run$settings, list(state), seed, batch, run$threads, NULL)[[1]]
}
