# A seed fixes every model's result, in any process and with any vector instructions.

# The data has enough rows for threads, ties for the mixture, and more than a vector of features.
# It runs in other processes too, so it uses no helper.
fit_every_model <- function() {
  set.seed(1)
  log <- dppl::retail[dppl::retail$user < 12600, ]
  lists <- dppl::simulate_pl_mixture(n_users = 1000, list_length = 8)$orderings
  fits <- suppressMessages(list(
    lists = dppl::dppl_fit(lists, chains = 2, iter = 20, threads = 2),
    baskets = dppl::dppl_fit(log, chains = 1, iter = 10, threads = 2),
    ccrm = dppl::ccrm_fit(log, rank = 11, chains = 1, iter = 20, threads = 2),
    hybrid = dppl::hybrid_fit(log, threads = 2, control = dppl::hybrid_control(ridge_items = 300))
  ))
  list(fits = fits, recommendations = lapply(fits, dppl::recommend, n = 3, threads = 2))
}

expected <- fit_every_model()

test_that("threaded fits in forked children give the parent's results", {
  skip_on_os("windows")
  # The parent has used its threads by now, so the children inherit a pool that they cannot use.
  children <- parallel::mclapply(1:2, function(child) fit_every_model(), mc.cores = 2)
  expect_identical(children, list(expected, expected))
})

test_that("the baseline kernels give the same bits as those for AVX2", {
  skip_if_not(cpp_uses_avx2(), "This process runs the baseline kernels already")
  skip_if_not(dir.exists(system.file("Meta", package = "dppl")), "dppl must be installed")
  result <- withr::local_tempfile()
  script <- withr::local_tempfile(lines = c(
    "fit_every_model <-", deparse(fit_every_model),
    "saveRDS(list(fit_every_model(), dppl:::cpp_uses_avx2()), commandArgs(TRUE))"
  ))
  withr::local_envvar(
    DPPL_NO_AVX2 = "true", R_TESTS = NA, R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep)
  )
  expect_identical(system2(file.path(R.home("bin"), "Rscript"), shQuote(c(script, result))), 0L)
  expect_identical(readRDS(result), list(expected, FALSE))
})
