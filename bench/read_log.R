# Times read_orderings() on a generated log with text ids against fread() alone on the same file,
# and as_orderings() on lists. The aim is a ratio of at most 3.
#
#   Rscript bench/read_log.R [rows, 1e7 by default] [time format, such as '%d/%m/%Y %T']
source("bench/read_common.R")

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

time_lists <- function(label, n_users, ids) {
  lists <- replicate(n_users, ids[sample.int(length(ids), 1000, useHash = TRUE)], simplify = FALSE)
  seconds <- replicate(3, system.time(dppl::as_orderings(lists))[["elapsed"]])
  cat(sprintf("%d lists of 1000 among a million %s: %.2f s\n", n_users, label, median(seconds)))
}

n_rows <- as.double(c(commandArgs(trailingOnly = TRUE), 1e7)[1])
file <- tempfile(fileext = ".csv")
write_log(file, n_rows, time_format = commandArgs(trailingOnly = TRUE)[2])
compare_with_fread(dppl::read_orderings, file, paste(format(n_rows, scientific = FALSE), "rows"))
unlink(file)

time_lists("consecutive ids", 10000, seq_len(1e6))
time_lists("consecutive ids", 5000, seq_len(1e6))
time_lists("scattered ids", 5000, sample.int(2e9, 1e6))
