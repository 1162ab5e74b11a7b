# The draws that a fit stores. Each chain has its last `state`, a `trace` of every kept sweep, and
# a list for each kind of draw that its model has, from the sweeps whose number that kind's stride
# divides. The last kind is `snapshots`, the largest. Strides are powers of two, so that thinning
# further only ever drops draws, and a snapshot's sweep has the other kinds too.

append_output <- function(chain, output, kinds) {
  trace <- if (is.null(chain$trace)) output$trace else Map(c, chain$trace, output$trace)
  draws <- lapply(rlang::set_names(kinds), function(kind) c(chain[[kind]], output[[kind]]))
  c(list(state = output$state, trace = trace), draws)
}

fit_states <- function(fit) {
  lapply(fit$chains, `[[`, "state")
}

# Counts the kept sweeps as warm-up.
discard_draws <- function(fit) {
  fit$chains <- lapply(fit$chains, `[`, "state")
  fit$n_warmup <- fit$n_warmup + fit$n_kept
  fit$n_kept <- 0
  fit$is_provisional <- FALSE
  fit$strides[] <- 1
  fit
}

# Counts about `n` early sweeps as warm-up. The others keep their places between the strides.
discard_early_draws <- function(fit, n) {
  n <- n %/% max(fit$strides) * max(fit$strides)
  without_first <- function(draws, n) draws[seq_along(draws) > n]
  fit$chains <- lapply(fit$chains, function(chain) {
    chain$trace <- lapply(chain$trace, without_first, n)
    chain[names(fit$strides)] <- Map(without_first, chain[names(fit$strides)], n / fit$strides)
    chain
  })
  fit$n_warmup <- fit$n_warmup + n
  fit$n_kept <- fit$n_kept - n
  fit
}

without_provisional_draws <- function(fit) {
  if (fit$is_provisional) discard_draws(fit) else fit
}

# Widens the strides until `n_sweeps` sweeps fit the memory budget.
thin_draws <- function(fit, n_sweeps) {
  sampler <- mcmc_sampler(fit)
  bytes <- vapply(sampler$last_draws, function(last) {
    sum(vapply(fit$chains, function(chain) as.double(utils::object.size(chain$state[[last]])), 0))
  }, 0)
  budgets <- fit$settings$draws_mb * 1e6 * sampler$memory
  n_slots <- pmin(budgets / bytes, sampler$max_draws / length(fit$chains))
  strides <- pmax(fit$strides, 2^ceiling(log2((n_sweeps + 1) / (floor(n_slots) + 1))))
  strides[["snapshots"]] <- max(strides)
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

# One kind of draw from all chains, one chain after the other.
stored_draws <- function(fit, part) {
  n_earlier <- length(stored_sweeps(fit, part)) - 1
  last <- mcmc_sampler(fit)$last_draws[[part]]
  draws <- lapply(fit$chains, function(chain) {
    c(chain[[part]][seq_len(n_earlier)], list(chain$state[[last]]))
  })
  unlist(draws, recursive = FALSE)
}

# The places, among the stored draws of one kind, of those whose sweeps have the `other` kind too.
shared_places <- function(fit, part, other) {
  sweeps <- stored_sweeps(fit, part)
  in_every_chain(which(sweeps %in% stored_sweeps(fit, other)), length(sweeps), length(fit$chains))
}

in_every_chain <- function(places, per_chain, n_chains) {
  c(outer(places, (seq_len(n_chains) - 1) * per_chain, `+`))
}

# Calls `replicate` on the numbers of `nsim` random draws.
replicate_draws <- function(fit, n_draws, nsim, seed, replicate, call = caller_env()) {
  check_count(nsim, call = call)
  check_result_size(nsim * count_entries(fit$data), "Ask for fewer replicates.", call)
  check_count(seed, min = -.Machine$integer.max, allow_null = TRUE, call = call)
  with_seed_attribute(seed, lapply(sample.int(n_draws, nsim, replace = nsim > n_draws), replicate))
}
