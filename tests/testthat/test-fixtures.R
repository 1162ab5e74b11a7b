files <- list.files(test_path("fixtures"), full.names = TRUE)

test_that("the present formats have a fixture", {
  present <- sprintf("orderings-%d-fits-%d.rds", dppl:::orderings_version, dppl:::fit_version)
  expect_true(present %in% basename(files))
})

for (file in files) {
  test_that(paste("the objects in", basename(file), "open whole"), {
    saved <- readRDS(file)
    answers <- lapply(saved$objects, stored_answers)
    is_first_format <- saved$objects$ccrm_fit$version == 1
    if (is_first_format) {
      # Its intervals were the range of a few draws. They now come from those draws' moments.
      bounds <- c("lower", "upper")
      before <- saved$answers$ccrm_fit[[1]][bounds]
      expect_equal(answers$ccrm_fit[[1]][bounds], before, tolerance = 0.3)
      answers$ccrm_fit[[1]][bounds] <- before
    }
    expect_equal(answers, saved$answers, tolerance = 1e-5)
    for (x in saved$objects) expect_output(print(summary(x)), "users")
    for (fit in saved$objects[c("dppl_fit", "ccrm_fit", "hybrid_fit")]) {
      expect_s3_class(ggplot2::ggplot_build(plot(fit))$plot, "ggplot")
      expect_equal(nrow(recommend(fit, saved$objects$orderings[1:2], n = 1)), 2)
    }
    for (fit in Filter(function(x) inherits(x, "dppl_mcmc"), saved$objects)) {
      longer <- glance(quiet_update(fit, iter = 2))
      # A factorisation of the first format has draws of another model, which become warm-up.
      is_restarted <- is_first_format && inherits(fit, "ccrm_fit")
      expect_equal(longer$iter, if (is_restarted) 2 else glance(fit)$iter + 2)
      expect_equal(longer$iter + longer$warmup, glance(fit)$iter + glance(fit)$warmup + 2)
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
