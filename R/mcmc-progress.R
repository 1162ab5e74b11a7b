# A progress bar over the sweeps of all chains. `n_sweeps` is empty while the total is unknown.
# `show` takes the sweeps done in the running batch, and `add` a finished batch's length.
progress_meter <- function(verbose, n_chains, n_sweeps, frame = caller_env()) {
  if (!verbose) {
    return(list(show = NULL, add = function(n) NULL, close = function() NULL))
  }
  total <- if (length(n_sweeps) == 0) NA else n_sweeps
  bar <- cli::cli_progress_bar(
    "Sweeps", total = total, auto_terminate = FALSE, .envir = frame,
    format = if (is.na(total)) "{cli::pb_spin} Sweep {cli::pb_current} | {cli::pb_elapsed}"
  )
  n_done <- 0
  show <- function(steps) {
    cli::cli_progress_update(id = bar, set = n_done + steps %/% n_chains, .envir = frame)
  }
  list(
    show = show,
    add = function(n) {
      n_done <<- n_done + n
      show(0)
    },
    close = function() cli::cli_progress_done(id = bar)
  )
}
