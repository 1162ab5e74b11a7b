# Times read_orderings() on a generated log with text ids against fread() alone on the same file,
# and as_orderings() on lists. The aim is a ratio of at most 3.
#
#   Rscript bench/read_log.R [rows, 1e7 by default] [time format, such as '%d/%m/%Y %T']
#
# Each reader runs in a new R process, so that neither finds the other's strings in R's cache. Peak
# memory is that process's resident size, and needs Linux.

write_log <- function(file, n_rows, time_format) {
  set.seed(1)
  n_users <- n_rows / 20
  n_items <- n_rows / 100
  users <- sprintf("user-%08x", sample.int(2e9, n_users))
  items <- sprintf("SKU%07d", seq_len(n_items))
  time <- 1704067200L + sort(sample.int(3e7, n_rows, replace = TRUE))
  data.table::fwrite(list(
    user = sample(users, n_rows, replace = TRUE),
    item = sample(items, n_rows, replace = TRUE, prob = 1 / sqrt(seq_len(n_items))),
    time = if (is.na(time_format)) time else format(.POSIXct(time, "UTC"), time_format)
  ), file)
}

measure <- function(reader, file) {
  worker <- parallel::makePSOCKcluster(1)
  on.exit(parallel::stopCluster(worker))
  parallel::clusterCall(worker, function(reader, file) {
    loadNamespace("dppl")
    data.table::setDTthreads(2)
    seconds <- system.time(suppressMessages(reader(file)))[["elapsed"]]
    status <- if (file.exists("/proc/self/status")) readLines("/proc/self/status")
    peak_kb <- as.double(gsub("\\D", "", grep("^VmHWM", status, value = TRUE)))
    c(seconds = seconds, peak_mb = c(peak_kb, NA)[1] / 1024)
  }, reader, file)[[1]]
}

time_lists <- function(label, n_users, ids) {
  lists <- replicate(n_users, ids[sample.int(length(ids), 1000, useHash = TRUE)], simplify = FALSE)
  seconds <- replicate(3, system.time(dppl::as_orderings(lists))[["elapsed"]])
  cat(sprintf("%d lists of 1000 among a million %s: %.2f s\n", n_users, label, median(seconds)))
}

n_rows <- as.double(c(commandArgs(trailingOnly = TRUE), 1e7)[1])
file <- tempfile(fileext = ".csv")
write_log(file, n_rows, time_format = commandArgs(trailingOnly = TRUE)[2])
readers <- list(
  fread = function(file) data.table::fread(file, showProgress = FALSE),
  read_orderings = function(file) dppl::read_orderings(file)
)
results <- sapply(readers, measure, file = file)
cat(sprintf("%.0f rows, %.0f MB\n", n_rows, file.size(file) / 2^20))
print(round(cbind(results, ratio = results[, "read_orderings"] / results[, "fread"]), 2))
unlink(file)

time_lists("consecutive ids", 10000, seq_len(1e6))
time_lists("consecutive ids", 5000, seq_len(1e6))
time_lists("scattered ids", 5000, sample.int(2e9, 1e6))
