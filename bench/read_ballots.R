# Times read_ballots() on generated cast-vote records against fread() alone on the same files. The
# aim is a ratio of at most 3.
#
#   Rscript bench/read_ballots.R [ballots, 1e6 by default]
source("bench/read_common.R")

# Each rank is drawn on its own, so ballots have gaps, overvotes and repeats, and many patterns.
draw_ranks <- function(n_ballots, n_ranks, n_candidates) {
  marks <- c(sprintf("Candidate, No. %d", seq_len(n_candidates)), "overvote", "undervote")
  ranks <- lapply(seq_len(n_ranks), function(rank) {
    sample(marks, n_ballots, replace = TRUE, prob = c(1 / seq_len(n_candidates), 0.01, rank^2 / 10))
  })
  stats::setNames(ranks, paste("Rank", seq_len(n_ranks)))
}

set.seed(1)
n_ballots <- as.double(c(commandArgs(trailingOnly = TRUE), 1e6)[1])
file <- tempfile(fileext = ".csv")

data.table::fwrite(draw_ranks(n_ballots, 3, 35), file)
compare_with_fread(dppl::read_ballots, file, "3 ranks, 35 candidates")

others <- list(
  Ballot = sprintf("B-%08d", seq_len(n_ballots)),
  Precinct = sample(paste("Precinct", 1:500), n_ballots, replace = TRUE)
)
data.table::fwrite(c(others, draw_ranks(n_ballots, 5, 13)), file)
compare_with_fread(
  function(file) dppl::read_ballots(file, user = "Ballot"), file, "5 ranks, 13 candidates, ids"
)

data.table::fwrite(draw_ranks(n_ballots, 10, 20), file)
compare_with_fread(dppl::read_ballots, file, "10 ranks, 20 candidates")
unlink(file)
