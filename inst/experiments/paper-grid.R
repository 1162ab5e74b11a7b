# The experiments of Gaudel and Clemencon (2011), for vignette("paper-experiments").
#
#   Rscript paper-grid.R figure figure.csv    Figure 1, and the paper's sampler at other betas
#   Rscript paper-grid.R table table.csv      Table 1
#
# Each result is added to the file as it comes, and those already there are skipped. So a run that
# was stopped goes on where it was, and a fresh one needs a new file.
library(dppl)
source(system.file("experiments", "oracle.R", package = "dppl"), local = TRUE)

design_columns <- c("n_users", "n_clusters", "n_liked", "list_length", "epsilon", "overlap")

# The paper states neither alpha nor beta. The vignette says how these were chosen.
paper_alpha <- 1
paper_beta <- 3

# Every combination of the values given. `beta` is for the paper's sampler alone.
cases <- function(panel, n_clusters = 5, n_liked = 100, list_length = 100, epsilon = 0,
                  overlap = "disjoint", method = c("paper", "default", "oracle"),
                  beta = paper_beta, n_users = 1e4) {
  grid <- expand.grid(
    method = method, beta = beta, panel = panel, n_users = n_users, n_clusters = n_clusters,
    n_liked = n_liked, list_length = list_length, epsilon = epsilon, overlap = overlap,
    stringsAsFactors = FALSE
  )
  grid$beta[grid$method != "paper"] <- NA
  grid
}

overlaps <- c("disjoint", "same_start", "same_end")

figure_cases <- function() {
  short <- c(10, 20, 40, 60, 100)
  whole_lists <- lapply(c(10, 30, 100, 300, 1000), function(m) {
    cases("liked", n_liked = m, list_length = m)
  })
  rbind(
    cases("overlap", list_length = short, epsilon = c(0, 1e-5), overlap = overlaps),
    cases("clusters", n_clusters = c(2, 5, 10, 20, 50), list_length = 60),
    do.call(rbind, whole_lists),
    cases("long", n_liked = 1000, list_length = c(30, 100, 300, 600)),
    cases(
      "beta",
      list_length = c(60, 100), overlap = overlaps, method = "paper", beta = c(0.3, 1, 3, 10, 30)
    )
  )
}

# On the third row, a beta of 30 or less can found more clusters than the paper's sampler holds.
table_cases <- function() {
  rbind(
    cases("table"),
    cases("table", n_liked = 1000, list_length = 1000),
    cases("table", list_length = 500, epsilon = 1e-5, beta = 50)
  )
}

fit_one_chain <- function(sim, ...) {
  dppl_fit(sim$orderings, ..., chains = 1, threads = 1, verbose = FALSE)
}

# Each returns a cluster per user. The paper reports the state after five sweeps.
partitioners <- list(
  paper = function(sim, beta) {
    partition_draws(fit_one_chain(
      sim,
      sampler = "paper", alpha = paper_alpha, beta = beta, warmup = 4, iter = 1
    ))[1, ]
  },
  default = function(sim, beta) partition(fit_one_chain(sim, warmup = 25, iter = 25)),
  oracle = function(sim, beta) oracle_partition(oracle_scores(sim))
)

# `merged` is the distance to the partition that joins clusters 1 and 2, 3 and 4, and so on.
run_case <- function(case, sim) {
  set.seed(case$run)
  time <- system.time(labels <- partitioners[[case$method]](sim, case$beta))
  data.frame(
    case,
    vi = round(variation_of_information(labels, sim$cluster), 4),
    merged = round(variation_of_information(labels, (sim$cluster + 1) %/% 2), 4),
    found = length(unique(labels)),
    seconds = round(time[["user.self"]] + time[["sys.self"]], 2)
  )
}

row_keys <- function(rows, columns) {
  do.call(paste, lapply(rows[columns], function(x) if (is.numeric(x)) as.double(x) else x))
}

# All methods see the same data in a run.
run_cases <- function(cases, n_runs = 10, file = tempfile(fileext = ".csv")) {
  wanted <- merge(cases, data.frame(run = seq_len(n_runs)))
  if (file.exists(file)) {
    done <- row_keys(utils::read.csv(file), names(wanted))
    wanted <- wanted[!row_keys(wanted, names(wanted)) %in% done, ]
  }
  data_set <- row_keys(wanted, c("run", design_columns))
  for (rows in split(wanted, factor(data_set, unique(data_set)))) {
    set.seed(rows$run[1])
    sim <- do.call(simulate_pl_mixture, as.list(rows[1, design_columns]))
    for (i in seq_len(nrow(rows))) {
      data.table::fwrite(run_case(rows[i, ], sim), file, append = TRUE, na = "NA")
    }
  }
  utils::read.csv(file)
}

run_part <- function(part, ...) {
  switch(match.arg(part, c("figure", "table")),
    figure = run_cases(figure_cases(), 10, ...),
    table = run_cases(table_cases(), 3, ...)
  )
}

if (sys.nframe() == 0) invisible(do.call(run_part, as.list(commandArgs(TRUE))))
