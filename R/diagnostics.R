# Sweeps by chains by quantities.
trace_array <- function(fit) {
  traces <- lapply(fit$chains, function(chain) do.call(cbind, chain$trace))
  aperm(simplify2array(traces, except = NULL), c(1, 3, 2))
}

mixing_table <- function(fit) {
  traces <- trace_array(fit)
  rows <- lapply(dimnames(traces)[[3]], function(variable) {
    draws <- matrix(traces[, , variable], nrow = fit$n_kept)
    data.frame(
      variable = variable, varies = any(draws != draws[1]),
      rhat = posterior::rhat(draws), ess_bulk = suppressWarnings(posterior::ess_bulk(draws))
    )
  })
  do.call(rbind, rows)
}

worst_mixing <- function(table) {
  list(rhat = max(table$rhat, 1, na.rm = TRUE), ess = min(table$ess_bulk, Inf, na.rm = TRUE))
}

mixes_well <- function(mixing, settings) {
  mixing$rhat <= settings$max_rhat && mixing$ess >= settings$min_ess
}
