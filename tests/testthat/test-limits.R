# What each call says in a new R process that has a gigabyte of memory: its error, or "fine".
outcomes_under_cap <- function(...) {
  testthat::skip_on_cran()
  testthat::skip_if_not(file.exists("/proc/self/status"), "Only Linux enforces the cap")
  reserved <- grep("^VmSize", readLines("/proc/self/status"), value = TRUE)
  testthat::skip_if(as.double(gsub("\\D", "", reserved)) > 1e9, "Sanitizers reserve terabytes")
  is_installed <- dir.exists(system.file("Meta", package = "dppl"))
  testthat::skip_if_not(is_installed, "A new process needs an installed dppl")

  file <- withr::local_tempfile()
  saveRDS(rlang::enexprs(...), file)
  code <- "library(dppl); file <- commandArgs(TRUE)
    run <- function(call) tryCatch({eval(call, globalenv()); 'fine'}, error = conditionMessage)
    saveRDS(vapply(readRDS(file), run, ''), file)"
  withr::local_envvar(
    R_LIBS = paste(.libPaths(), collapse = ":"), R_TESTS = NA, OPENBLAS_NUM_THREADS = 1
  )
  rscript <- shQuote(file.path(R.home("bin"), "Rscript"))
  status <- system(paste("ulimit -v 1000000 &&", rscript, "-e", shQuote(code), shQuote(file)))
  testthat::expect_identical(status, 0L)
  gsub("\\s+", " ", readRDS(file))
}

test_that("input past a limit is refused before it takes memory", {
  header <- withr::local_tempfile(lines = c("# NUMBER ALTERNATIVES: 3000000000", "1: 1"))
  said <- outcomes_under_cap(
    entries = as_orderings(rep(list(1:1e6), 3000)),
    users = as_orderings(list(1, 2), weights = c(2e9, 1)),
    alternatives = read_preflib(!!header, "below"),
    fit_entries = dppl_fit(rep(list(1:1e6), 1000)),
    fit_users = dppl_fit(list(1:2), weights = 2e8),
    factorised = ccrm_fit(list(1:3e6), rank = 1000),
    recommender = hybrid_fit(list(1:2), weights = 3e7),
    simulated_links = simulate_ccrm(1e4, alpha = 1e9),
    simulated_entries = simulate_pl_mixture(1e8, n_clusters = 1e6),
    simulated_items = simulate_pl_mixture(10, n_clusters = 1e6),
    paper = dppl_fit(
      simulate_pl_mixture(list_length = 10, epsilon = 1)$orderings,
      sampler = "paper", beta = 1, control = dppl_control(paper_start = 1000)
    )
  )
  expect_match(said[["entries"]], "entries; the limit is 2,000,000,000")
  expect_match(said[["users"]], "users; the limit is 2,000,000,000")
  expect_match(said[["alternatives"]], "items; the limit is 100,000,000")
  expect_match(said[["fit_entries"]], "entries; a fit takes at most 500,000,000")
  expect_match(said[["fit_users"]], "users; a fit takes at most 100,000,000")
  expect_match(said[["factorised"]], "weights; a fit takes at most 1,000,000,000")
  expect_match(said[["recommender"]], "users; a fit takes at most 20,000,000")
  expect_match(said[["simulated_links"]], "the limit is 500,000,000")
  expect_match(said[["simulated_entries"]], "more than 500,000,000 entries")
  expect_match(said[["simulated_items"]], "at least 100,000,000")
  expect_match(said[["paper"]], "more than 50 million")
})

test_that("a file that is read whole is refused by its size", {
  skip_if_not(file.exists("/proc/self/status"), "The file must be sparse, as it is on Linux")
  skip_on_cran()
  huge <- withr::local_tempfile()
  withr::with_connection(list(sparse = file(huge, "wb")), {
    seek(sparse, 3e9, rw = "write")
    writeBin(as.raw(10), sparse)
  })
  said <- outcomes_under_cap(
    read_preflib(!!huge), read_orderings(!!huge, encoding = "latin1"), read_ballots(!!huge),
    read_orderings(!!huge, format = "pairs")
  )
  expect_match(said, "bytes; the limit is 2,000,000,000")
})

test_that("the recommender does not write out counted rows", {
  said <- outcomes_under_cap(
    fit <- hybrid_fit(list(1:2, 2:3), weights = c(1e7, 1e7)), summary(fit),
    recommend(fit, users = "2_9999999"), recommend_users(fit, 3), split_histories(fit$data),
    everybody = recommend(fit, n = 3, reasons = 9), update = update(fit, list(new = 1))
  )
  expect_identical(unname(said[1:5]), rep("fine", 5))
  expect_match(said[["everybody"]], "the limit is 500,000,000")
  expect_match(said[["update"]], "the limit is 1,000,000")
})

test_that("running out of memory is an error, and the session goes on", {
  said <- outcomes_under_cap(
    converting = as_orderings(rep(list(1:1e6), 1000)),
    simulating = simulate_pl_mixture(4e6),
    # Each user of a tied list has a latent order of their own.
    preparing = dppl_fit(list(list(1:2)), n_items = 3, weights = 1e8, iter = 1),
    # The data fit, but not the times that each chain keeps on its thread.
    sampling = dppl_fit(list(list(1:1000, 1001:2000)), n_items = 1e6, weights = 3e4, iter = 1),
    factorising = ccrm_fit(list(1:5e5), rank = 1000, iter = 1),
    inverting = hybrid_fit(as.list(1:3e4), control = hybrid_control(1, ridge_items = 2e4)),
    after = stopifnot(length(partition(dppl_fit(list(1:3, 3:1), chains = 1, iter = 5))) == 2)
  )
  expect_match(said[names(said) != "after"], "alloc|memory")
  expect_identical(said[["after"]], "fine")
})
