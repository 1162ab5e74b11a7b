# The mixture on Dublin West, beside an earlier release.
# Usage: DPPL_RELEASE=<a library that holds that release> Rscript bench/release.R [parts]
source("bench/common.R")

libraries <- c(release = Sys.getenv("DPPL_RELEASE"), present = dirname(find.package("dppl")))

default_call <- function() {
  is_test <- seq_len(length(dublin_west)) %% 5 == 0
  fit <- dppl_fit(dublin_west[!is_test])
  data.frame(
    held_out = mean(predict(fit, dublin_west[is_test], type = "log_lik")),
    seconds_for_all_ballots = system.time(dppl_fit(dublin_west))[["elapsed"]]
  )
}

# Both fits are grouped into four clusters by the present package. Warm-up counts in the time.
efficiency <- function(name, iter) {
  run <- run_with(libraries[[name]], eval(bquote(function() {
    time <- system.time(fit <- dppl_fit(dublin_west, iter = .(iter), warmup = .(iter / 5)))
    list(fit = fit, cpu = time[["user.self"]])
  })))
  table <- diagnostics(regroup(run$fit, 4))
  ess <- table$ess_bulk[startsWith(table$variable, "share[")]
  data.frame(
    version = name, sweeps = iter, cpu_seconds = run$cpu, lowest_ess = min(ess),
    mean_ess = mean(ess), lowest_per_second = min(ess) / run$cpu
  )
}

run_parts(list(
  default = function() {
    show_table(Map(cbind, version = names(libraries), lapply(libraries, run_with, default_call)))
  },
  efficiency = function() show_table(list(efficiency("release", 4000), efficiency("present", 300)))
))
