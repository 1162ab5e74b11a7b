# The draws that a fit stores. Each chain has its last `state`, a `trace` of every kept sweep, and
# `labels` and `snapshots` of the sweeps whose number their stride divides. Strides are powers of
# two, so that thinning further only ever drops draws, and each snapshot has its labels.

most_snapshots <- 256

append_output <- function(chain, output) {
  list(
    state = output$state,
    trace = if (is.null(chain$trace)) output$trace else Map(c, chain$trace, output$trace),
    labels = c(chain$labels, output$labels),
    snapshots = c(chain$snapshots, output$snapshots)
  )
}

# Counts the kept sweeps as warm-up.
discard_draws <- function(fit) {
  fit$chains <- lapply(fit$chains, `[`, "state")
  fit$n_warmup <- fit$n_warmup + fit$n_kept
  fit$n_kept <- 0
  fit$is_stale <- FALSE
  fit$strides <- c(labels = 1, snapshots = 1)
  fit
}

without_stale_draws <- function(fit) {
  if (fit$is_stale) discard_draws(fit) else fit
}

# Widens the strides until `n_sweeps` sweeps fit the memory budget.
thin_draws <- function(fit, n_sweeps) {
  bytes_per_sweep <- function(part) {
    sum(vapply(fit$chains, function(chain) as.double(utils::object.size(chain$state[[part]])), 0))
  }
  stride_for <- function(n_slots) {
    2^ceiling(log2((n_sweeps + 1) / (floor(n_slots) + 1)))
  }
  half_budget <- fit$settings$draws_mb * 1e6 / 2
  labels <- max(fit$strides[["labels"]], stride_for(half_budget / bytes_per_sweep("label")))
  n_slots <- min(half_budget / bytes_per_sweep("snapshot"), most_snapshots / length(fit$chains))
  strides <- c(
    labels = labels,
    snapshots = max(fit$strides[["snapshots"]], labels, stride_for(n_slots))
  )
  fit$chains <- lapply(fit$chains, function(chain) {
    for (part in names(strides)) {
      sweeps <- seq_along(chain[[part]]) * fit$strides[[part]]
      chain[[part]] <- chain[[part]][sweeps %% strides[[part]] == 0]
    }
    chain
  })
  fit$strides <- strides
  fit
}

# The numbers of each chain's sweeps that stored_draws() returns. The last is always among them.
stored_sweeps <- function(fit, part) {
  stride <- fit$strides[[part]]
  unique(c(seq_len(fit$n_kept %/% stride) * stride, fit$n_kept))
}

# The "labels" or "snapshots" of all chains, one chain after the other.
stored_draws <- function(fit, part) {
  n_earlier <- length(stored_sweeps(fit, part)) - 1
  last <- c(labels = "label", snapshots = "snapshot")[[part]]
  draws <- lapply(fit$chains, function(chain) {
    c(chain[[part]][seq_len(n_earlier)], list(chain$state[[last]]))
  })
  unlist(draws, recursive = FALSE)
}

check_fit <- function(fit, arg = caller_arg(fit), call = caller_env()) {
  check_class(fit, "dppl_fit", "dppl_fit", arg, call)
  if (!isTRUE(fit$version <= fit_version)) {
    cli::cli_abort(c(
      "{.arg {arg}} was saved by a later version of {.pkg dppl}.",
      i = "Update the package to open it."
    ), call = call)
  }
  fit
}
