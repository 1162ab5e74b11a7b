set.seed(1)
groups <- three_groups()

test_that("a run stops once its diagnostics are good, and says nothing", {
  set.seed(2)
  expect_silent(fit <- dppl_fit(groups$orderings, n_clusters = 1))
  expect_true(glance(fit)$converged)
  expect_gte(min(diagnostics(fit)$ess_bulk, na.rm = TRUE), 400)
  expect_output(print(fit), "Diagnostics are good")
})

test_that("the default run of a Dirichlet process converges too", {
  set.seed(2)
  expect_silent(fit <- dppl_fit(groups$orderings))
  expect_true(glance(fit)$converged)
  expect_equal(glance(fit)$n_clusters, 3)
})

test_that("early draws can count as warm-up, and the others keep their sweeps", {
  set.seed(3)
  fit <- quiet_fit(groups$orderings, chains = 1, iter = 603, warmup = 0)
  shorter <- discard_early_draws(fit, 203)
  expect_equal(c(shorter$n_warmup, shorter$n_kept), c(200, 403))
  expect_equal(partition_draws(shorter), partition_draws(fit)[201:603, ])
  expect_equal(stored_draws(shorter, "snapshots"), stored_draws(fit, "snapshots")[-(1:50)])
})

test_that("a run that reaches its cap says so", {
  control <- dppl_control(max_iter = 30)
  expect_warning(fit <- dppl_fit(groups$orderings, control = control), "reached its cap")
  expect_equal(glance(fit)$iter, 30)
  expect_false(glance(fit)$converged)
  expect_output(print(fit), "reached its cap")
})

test_that("iter and warmup are counted per chain", {
  fit <- quiet_fit(groups$orderings, chains = 3, iter = 7, warmup = 2)
  expect_equal(dim(partition_draws(fit)), c(21, 300))
  expect_equal(unlist(glance(fit)[c("chains", "iter", "warmup")]), c(3, 7, 2), ignore_attr = TRUE)
})

test_that("draws past the memory budget are thinned evenly, and the fit stays within it", {
  fit_with <- function(draws_mb) {
    set.seed(3)
    quiet_fit(groups$orderings, chains = 1, iter = 203, control = dppl_control(draws_mb = draws_mb))
  }
  all_draws <- partition_draws(fit_with(128))
  expect_equal(partition_draws(fit_with(0.07)), all_draws[c(seq(8, 200, 8), 203), ])
  expect_equal(partition_draws(fit_with(0)), all_draws[203, , drop = FALSE])
  expect_lt(object.size(fit_with(0.07)) - object.size(fit_with(0)), 0.08e6)
  expect_true(is_all_finite(fit_with(0)))
})

test_that("an interrupt keeps the sweeps so far, and update() goes on", {
  skip_on_os("windows")
  skip_on_cran()
  interrupted_fit <- function(...) {
    system2("sh", c("-c", shQuote(paste("sleep 3; kill -INT", Sys.getpid()))), wait = FALSE)
    expect_message(fit <- dppl_fit(groups$orderings, ...), "interrupted")
    fit
  }
  fit <- interrupted_fit(iter = 1e6, warmup = 1)
  n_kept <- glance(fit)$iter
  expect_true(n_kept > 0 && n_kept < 1e6)
  expect_equal(glance(quiet_update(fit, iter = 5))$iter, n_kept + 5)

  warming <- interrupted_fit(iter = 1, warmup = 1e6)
  expect_output(print(warming), "in\\s+warm-up")
  expect_equal(glance(quiet_update(warming, iter = 5))$iter, 5)
})

test_that("a progress bar counts the sweeps", {
  withr::local_options(cli.progress_show_after = 0, cli.dynamic = FALSE, cli.progress_clear = FALSE)
  shown <- capture_messages(quiet_fit(groups$orderings, iter = 20, verbose = TRUE))
  expect_match(paste(shown, collapse = ""), "Sweeps.*100%")
  expect_s3_class(suppressMessages(dppl_fit(list(1:2, 2:1), verbose = TRUE)), "dppl_fit")
})

test_that("worker processes give the results of one process, and a saved fit works in them", {
  skip_if_not_installed("future")
  skip_if_not(dir.exists(system.file("Meta", package = "dppl")), "Workers need an installed dppl")
  run <- function() {
    set.seed(4)
    fit <- quiet_update(quiet_fit(groups$orderings, chains = 3, iter = 20), iter = 5)
    list(fit, recommend(fit, n = 2), runif(1))
  }
  here <- run()
  file <- withr::local_tempfile()
  saveRDS(here[[1]], file)

  withr::local_options(future.globals.maxSize = 1e5)
  old_plan <- future::plan(future::multisession, workers = 2)
  withr::defer(future::plan(old_plan))
  expect_identical(run(), here)
  pids <- map_on_workers(list(list(), list()), Sys.getpid, list())
  expect_false(Sys.getpid() %in% pids)
  expect_identical(map_on_workers(list(list(double(1e5))), length, list()), list(100000L))
  reopened <- future::value(future::future(dppl::recommend(readRDS(file), n = 2)))
  expect_identical(reopened, here[[2]])
})

test_that("a run prepares its data once, here and on each worker", {
  skip_if_not_installed("future")
  skip_if_not(dir.exists(system.file("Meta", package = "dppl")), "Workers need an installed dppl")
  sampler <- list(
    prepare = function(data, settings) tempfile(),
    run = function(prepared, ...) list(list(prepared = prepared, process = Sys.getpid()))
  )
  for (part in names(sampler)) environment(sampler[[part]]) <- globalenv()
  registerS3method("mcmc_sampler", "probe", function(fit) sampler, environment(mcmc_sampler))
  run_batches <- function() {
    run_batch <- batch_runner(structure(list(data = 1), class = "probe"), list(threads = 1))
    outputs <- do.call(c, lapply(1:4, function(batch) run_batch(list(1, 2), 1:2, batch)))
    unique(do.call(rbind.data.frame, outputs))
  }
  expect_equal(nrow(run_batches()), 1)

  old_plan <- future::plan(future::multisession, workers = 2)
  withr::defer(future::plan(old_plan))
  preparations <- run_batches()
  expect_false(Sys.getpid() %in% preparations$process)
  expect_equal(anyDuplicated(preparations$process), 0)
})

test_that("a fit from a later format is refused", {
  fit <- quiet_fit(list(1:2), iter = 1)
  fit$version <- fit$version + 1L
  expect_error(partition(fit), "later version")
})
