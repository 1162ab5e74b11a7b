# What the benchmarks of the readers share.

# Each reader runs in a new R process, so that neither finds the other's strings in R's cache, after
# one call on the file's first lines has loaded its packages. Peak memory is that process's resident
# size, and needs Linux.
measure <- function(reader, file) {
  worker <- parallel::makePSOCKcluster(1)
  on.exit(parallel::stopCluster(worker))
  parallel::clusterCall(worker, function(reader, file) {
    data.table::setDTthreads(2)
    start <- tempfile(fileext = ".csv")
    writeLines(readLines(file, 20), start)
    suppressMessages(reader(start))
    seconds <- system.time(suppressMessages(reader(file)))[["elapsed"]]
    status <- if (file.exists("/proc/self/status")) readLines("/proc/self/status")
    peak_kb <- as.double(gsub("\\D", "", grep("^VmHWM", status, value = TRUE)))
    c(seconds = seconds, peak_mb = c(peak_kb, NA)[1] / 1024)
  }, reader, file)[[1]]
}

compare_with_fread <- function(reader, file, label) {
  fread <- function(file) data.table::fread(file, showProgress = FALSE)
  results <- sapply(list(fread = fread, dppl = reader), measure, file = file)
  cat(sprintf("%s, %.0f MB\n", label, file.size(file) / 2^20))
  print(round(cbind(results, ratio = results[, "dppl"] / results[, "fread"]), 2))
}
