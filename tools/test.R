# Installs the package, and runs its tests. DPPL_LONG_TESTS=true adds the long statistical ones.
source("tools/setup.R")
install_dppl(c("Imports", "LinkingTo", "Suggests"))

Sys.setenv(NOT_CRAN = "true")
results <- as.data.frame(testthat::test_dir(
  "tests/testthat",
  package = "dppl", load_package = "installed", reporter = "summary", stop_on_failure = FALSE
))
n_failed <- sum(results$failed, results$error, results$warning)
cat(sum(results$passed), "passed,", n_failed, "failed,", sum(results$skipped), "skipped\n")
quit(status = as.integer(n_failed > 0))
