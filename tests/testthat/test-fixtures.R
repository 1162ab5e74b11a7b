files <- list.files(test_path("fixtures"), full.names = TRUE)

test_that("the present formats have a fixture", {
  present <- sprintf("orderings-%d-fits-%d.rds", dppl:::orderings_version, dppl:::fit_version)
  expect_true(present %in% basename(files))
})

for (file in files) {
  test_that(paste("the objects in", basename(file), "open whole"), {
    saved <- readRDS(file)
    expect_equal(lapply(saved$objects, stored_answers), saved$answers, tolerance = 1e-5)
    for (x in saved$objects) expect_output(print(summary(x)), "users")
    for (fit in saved$objects[c("dppl_fit", "ccrm_fit", "hybrid_fit")]) {
      expect_s3_class(ggplot2::ggplot_build(plot(fit))$plot, "ggplot")
      expect_equal(nrow(recommend(fit, saved$objects$orderings[1:2], n = 1)), 2)
    }
    for (fit in Filter(function(x) inherits(x, "dppl_mcmc"), saved$objects)) {
      expect_equal(glance(quiet_update(fit, iter = 2))$iter, glance(fit)$iter + 2)
    }
  })
}

test_that("a mixture of the first format can be regrouped and warmed up again", {
  fit <- readRDS(files[1])$objects$dppl_fit
  expect_equal(nrow(summary(regroup(fit, 1))$clusters), 1)
  expect_true(glance(update(fit, warmup = 100))$converged)
})

test_that("a fit from a later version is refused", {
  for (fit in readRDS(files[1])$objects[-1]) {
    fit$version <- 1e6
    expect_error(recommend(fit), "saved by a later version")
  }
})
