# What the benchmarks share. Run each from the package's root, with the package installed.
library(dppl)

seconds <- function(expression) {
  gc()
  started <- Sys.time()
  force(expression)
  as.double(Sys.time() - started, units = "secs")
}

median_seconds <- function(run, times = 3) {
  stats::median(replicate(times, seconds(run())))
}

# Weights of the items seen by clusters. A weight of 0 would time log(0), so it is tiny instead.
true_weights <- function(sim) {
  seen <- sim$orderings$items
  n_clusters <- max(sim$weights$cluster)
  weights <- matrix(max(sim$epsilon, 1e-300), length(seen), n_clusters)
  liked <- sim$weights[sim$weights$item %in% seen, ]
  weights[cbind(match(liked$item, seen), liked$cluster)] <- liked$weight
  n_others <- sim$orderings$n_items - tabulate(sim$weights$cluster)
  totals <- c(tapply(sim$weights$weight, sim$weights$cluster, sum)) + n_others * sim$epsilon
  list(weights = weights, totals = totals + 1e-9)
}

# The seconds of one plain likelihood pass over simulated data.
unit_p <- local({
  compiled <- new.env()
  function(sim, times = 5) {
    if (is.null(compiled$plain_pass)) Rcpp::sourceCpp("bench/plain_pass.cpp", env = compiled)
    truth <- true_weights(sim)
    x <- sim$orderings
    pass <- function() compiled$plain_pass(x$item, x$start, truth$weights, truth$totals)
    median_seconds(pass, times)
  }
})

as_plain_lists <- function(x) {
  unname(split(x$items[x$item], rep(seq_len(length(x)), diff(x$start))))
}

# The peak resident megabytes of a new R process that calls `run(input)`. Linux only.
peak_mb <- function(run, input) {
  file <- tempfile(fileext = ".rds")
  on.exit(unlink(file))
  environment(run) <- globalenv()
  saveRDS(list(run = run, input = input), file, compress = FALSE)
  code <- "library(dppl); job <- readRDS(commandArgs(TRUE)); invisible(job$run(job$input));
    cat(grep('VmHWM', readLines('/proc/self/status'), value = TRUE))"
  rscript <- file.path(R.home("bin"), "Rscript")
  output <- system2(rscript, c("-e", shQuote(code), file), stdout = TRUE)
  as.double(gsub("\\D", "", output)) / 1024
}

# Calls `run` in a new process that loads dppl from the library, and returns its value.
run_with <- function(library, run) {
  file <- tempfile(fileext = ".rds")
  on.exit(unlink(file))
  environment(run) <- globalenv()
  saveRDS(run, file)
  code <- "paths <- commandArgs(TRUE); library(dppl, lib.loc = paths[1]); set.seed(1)
    saveRDS(suppressMessages(readRDS(paths[2])()), paths[2], compress = FALSE)"
  system2(file.path(R.home("bin"), "Rscript"), shQuote(c("-e", code, library, file)))
  readRDS(file)
}

show_table <- function(rows) {
  print(do.call(rbind, rows), digits = 3, row.names = FALSE, width = 200)
}

# A file in the folder that the variable DPPL_DATA names; the benchmarks vignette lists them.
data_file <- function(...) {
  path <- file.path(Sys.getenv("DPPL_DATA"), ...)
  if (!file.exists(path)) stop("Set DPPL_DATA to a folder that holds ", file.path(...), ".")
  path
}

# Runs the parts that the command line names, or all of them.
run_parts <- function(parts) {
  chosen <- commandArgs(trailingOnly = TRUE)
  stopifnot(all(chosen %in% names(parts)))
  for (name in if (length(chosen) > 0) chosen else names(parts)) {
    cat("\n", name, "\n", sep = "")
    parts[[name]]()
  }
}
