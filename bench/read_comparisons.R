# Times read_orderings() on generated pairs and best-worst tasks against fread() alone on the same
# files, and as_orderings() on one customer's log. The aim is a ratio of at most 3.
#
#   Rscript bench/read_comparisons.R [comparisons, 1e6 by default]
source("bench/read_common.R")

# A row of distinct items for each comparison.
draw_sets <- function(n_sets, size, n_items) {
  steps <- cbind(sample.int(n_items, n_sets, TRUE), replicate(
    size - 1, sample.int(n_items %/% size, n_sets, TRUE)
  ))
  for (j in 2:size) steps[, j] <- steps[, j] + steps[, j - 1]
  matrix(sprintf("Item no. %d", seq_len(n_items))[steps %% n_items + 1], n_sets)
}

set.seed(1)
n <- as.double(c(commandArgs(trailingOnly = TRUE), 1e6)[1])
file <- tempfile(fileext = ".csv")
user <- sprintf("user-%08x", sample.int(2e9, n / 20))[rep(seq_len(n / 20), each = 20)]

winner <- sample(c("X1", "X2", "tie"), n, replace = TRUE)
data.table::fwrite(data.frame(user, draw_sets(n, 2, 500), winner), file)
read_pairs <- function(file) {
  dppl::read_orderings(file, format = "pairs", winner = "winner", user = "user")
}
compare_with_fread(read_pairs, file, "Pairs with draws")

shown <- draw_sets(n, 4, 30)
best <- sample.int(4, n, replace = TRUE)
worst <- (best + sample.int(3, n, replace = TRUE) - 1) %% 4 + 1
data.table::fwrite(data.frame(user, shown, best, worst), file)
read_best_worst <- function(file) {
  dppl::read_orderings(
    file,
    format = "best_worst", columns = paste0("X", 1:4), best = "best", worst = "worst", user = "user"
  )
}
compare_with_fread(read_best_worst, file, "Best and worst of four")

code <- (col(shown) == best) - (col(shown) == worst)
long <- list(user = rep(user, each = 4), task = rep(1:20, each = 4, length.out = 4 * n))
data.table::fwrite(c(long, list(item = c(t(shown)), code = c(t(code)))), file)
read_tasks <- function(file) {
  dppl::read_orderings(file, task = "task", time = "code", decreasing = TRUE)
}
compare_with_fread(read_tasks, file, "The same, with a row per item shown")
unlink(file)

customer <- utils::head(dppl::retail[dppl::retail$user == 12347, ], 20)
invisible(dppl::as_orderings(customer))
seconds <- system.time(for (call in 1:1000) dppl::as_orderings(customer))[["elapsed"]]
cat(sprintf("One customer's log of 20 rows: %.2f ms\n", seconds))
