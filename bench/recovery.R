# How close default fits come to the true partition, beside an oracle that knows the true weights.
# Usage: Rscript bench/recovery.R [seeds] [pattern of setting and overlap] [list lengths ...]
source("bench/common.R")
source("bench/evidence.R")
source("inst/experiments/oracle.R")

arguments <- commandArgs(TRUE)
n_seeds <- if (length(arguments) > 0) as.integer(arguments[1]) else 10
pattern <- if (length(arguments) > 1) arguments[2] else ""
list_lengths <- if (length(arguments) > 2) as.integer(arguments[-(1:2)]) else c(10, 20, 60, 100)

overlaps <- c("disjoint", "same_start", "same_end")
settings <- list(
  paper = list(overlaps = overlaps),
  fifty = list(overlaps = overlaps, n_clusters = 50),
  unequal = list(overlaps = overlaps, proportions = c(60, 25, 10, 4, 1)),
  few_users = list(overlaps = c("disjoint", "same_end"), n_users = 300),
  one = list(overlaps = "disjoint", n_clusters = 1)
)

# Where a fit misses, is the search at fault, or does the model itself prefer the fit's partition?
# The truth is credited with the entropy of the oracle's labels, and the fit with none.
evidence_for_fit <- function(fit, sim, scores) {
  chances <- exp(scores - apply(scores, 1, max))
  chances <- chances / rowSums(chances)
  entropy <- -sum(chances[chances > 0] * log(chances[chances > 0]))
  log_evidence(sim$orderings, partition(fit)) - log_evidence(sim$orderings, sim$cluster) - entropy
}

run_seed <- function(seed, design) {
  set.seed(seed)
  sim <- do.call(simulate_pl_mixture, design)
  fit <- suppressMessages(dppl_fit(sim$orderings))
  scores <- oracle_scores(sim, design$proportions)
  oracle <- variation_of_information(oracle_partition(scores), sim$cluster)
  excess <- variation_of_information(partition(fit), sim$cluster) - oracle
  met <- excess <= if (oracle > 0.1) 0.06 else 0.03
  c(
    oracle = oracle, excess = excess, met = met, clusters = max(partition(fit)),
    evidence = if (met) NA else evidence_for_fit(fit, sim, scores)
  )
}

run_case <- function(name, overlap, epsilon, list_length) {
  design <- c(settings[[name]][-1], overlap = overlap, epsilon = epsilon, list_length = list_length)
  runs <- vapply(seq_len(n_seeds), run_seed, double(5), design)
  misses <- stats::na.omit(runs["evidence", ])
  cat(
    sprintf("%-9s %-10s epsilon %-5g t %3d ", name, overlap, epsilon, list_length),
    sprintf("oracle %.3f  worst excess %6.3f ", mean(runs["oracle", ]), max(runs["excess", ])),
    sprintf("met %2d/%d ", sum(runs["met", ]), n_seeds),
    sprintf("clusters %d-%d", min(runs["clusters", ]), max(runs["clusters", ])),
    if (length(misses) > 0) sprintf(" evidence for the fit %.0f to %.0f", min(misses), max(misses)),
    "\n"
  )
}

for (name in names(settings)) {
  cases <- expand.grid(
    list_length = list_lengths, epsilon = c(0, 1e-5), overlap = settings[[name]]$overlaps,
    stringsAsFactors = FALSE
  )
  cases <- cases[grepl(pattern, paste(name, cases$overlap)), ]
  invisible(.mapply(run_case, cases, list(name = name)))
}
