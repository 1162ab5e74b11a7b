# Plants one bias at a time in a copy of the source, and shows that the exactness tests notice.
# Usage: Rscript tools/plant-biases.R [a pattern for the files]

# Each is a file in src, a piece of it, what replaces that, and the tests that should fail.
biases <- list(
  c("mixture/sampler/rare/reassign_rare.cpp", "-log_correction_in_current(current)", "0", "partit"),
  c("mixture/sampler/birth_death.cpp", "(count_of(singletons()) + 1.0)", "1.0", "partitions"),
  c("mixture/sampler/split_merge.cpp", "std::log(anchor_odds) +", "", "partitions"),
  c("mixture/sampler/rare/candidates.cpp", "/ std::max<double>(n_wanted, 1)", "* 0 + 1", "partit"),
  c("mixture/model/labels.cpp", "if (last > 0)", "if (last < 0)", "partitions"),
  c("mixture/sampler/anchors.cpp", "exponential() / size)", "exponential() * 0)", "hamil"),
  c("mixture/sampler/common_labels.cpp", "of_first(column))", "of_first(column) * 0.9)", "hamil"),
  c("mixture/sampler/hamiltonian.cpp", "std::log(root * sigmoid)", "std::log(root)", "hamil"),
  c("mixture/sampler/hamiltonian.cpp", "anchors[c].scale;", "anchors[c].intensity;", "hamil"),
  c("mixture/sampler/hamiltonian.cpp", ".shape += cell.count", ".shape += 0", "hamil"),
  c("mixture/sampler/hamiltonian.cpp", "!chain.rng.accept(log_ratio)", "!is_finite", "hamil"),
  c("mixture/plackett_luce/latent_times.cpp", "/ weights.remaining(end)", "* kInfinity", "weights"),
  c("mixture/model/collapsed_density.cpp", "-n_choices_ * std::log(time_scale)", "0", "hyper"),
  c("mixture/model/component.cpp", "beta_shares(beta + 1,", "beta_shares(beta + 1.2,", "weights"),
  c("mixture/paper/sampler.cpp", "chain.rng.accept(log_ratio)", "log_ratio < kInfinity", "weights"),
  c(
    "mixture/panel/reassign.cpp", "new_weight(n_occupied_) /", "new_weight(n_occupied_) *", "panel"
  ),
  c("mixture/panel/columns.cpp", "(kappa + n_chosen) * product", "kappa * product", "panel"),
  c("mixture/panel/exposures.cpp", "if (latent != nullptr)", "if (size < 0)", "panel"),
  c("mixture/panel/exposures.cpp", "+= theta * time", "+= time", "panel"),
  c("mixture/panel/weights.cpp", "chain.beta * std::log(ratio)", "0", "panel"),
  c("mixture/panel/weights.cpp", "kappa * items.size)", "kappa * items.size + 1)", "panel"),
  c("mixture/panel/hyperparameters.cpp", "std::log(theta * theta - 1)", "log_odds", "panel"),
  c("mixture/covariates/regression.cpp", "rng_.accept(log_ratio)", "true", "covariates"),
  c(
    "mixture/covariates/regression.cpp", "+ log_prior_ratio", "+ 0 * log_prior_ratio", "covariates"
  ),
  c("mixture/panel/predict.cpp", "user_shares(current,", "user_shares(Covariates(),", "covariates"),
  c("ccrm/sampler/latent_counts.cpp", "double{rate} / ++count", "0.9 * rate / ++count", "factor"),
  c("ccrm/sampler/latent_counts.cpp", "(shape + before) <", "(shape + 1.3 * before) <", "factor"),
  c("ccrm/sampler/row_updates.cpp", "base_shape + count) *", "base_shape + count - 1) *", "factor"),
  c("ccrm/sampler/parameter_updates.cpp", "now.sigma * n_items * log_scale", "0", "factor"),
  c("ccrm/sampler/parameter_updates.cpp", "_count[k]) /", "_count[k] + 1) /", "factor"),
  c("ccrm/sampler/parameter_updates.cpp", "- x * total_rate", "- 0.8 * x * total_rate", "factor"),
  c("ccrm/sampler/parameter_updates.cpp", "(1 + now.tilt) * weight[k]", "weight[k]", "factor"),
  c("ccrm/model/side.cpp", "exposures[k] * (1 + tilt)", "exposures[k]", "factor"),
  c("ccrm/model/laplace_exponent.cpp", "-damping;", "-0.9 * damping;", "factor"),
  c("ccrm/sampler/row_updates.cpp", "+ expected * scale - variance", "- variance", "factor"),
  c("ccrm/sampler/base_stretch.cpp", "items.n_rows * std::log(stretch)", "0", "factor"),
  c("ccrm/sampler/hamiltonian/moving_factors.cpp", "+ shapes_.stretch().log()", "", "factor"),
  c("ccrm/sampler/hamiltonian/trajectory.cpp", "tilt) * rates()", "tilt * 0) * rates()", "factor"),
  c("ccrm/sampler/hamiltonian/moving_parameters.cpp", "+ log_jacobian", "", "factor"),
  c("ccrm/sampler/sweep.cpp", "draw_shapes(chain);", "{}", "factor")
)
pattern <- c(commandArgs(trailingOnly = TRUE), "")[1]
biases <- Filter(function(bias) grepl(pattern, bias[1]), biases)

copy <- file.path(tempfile(), "dppl")
dir.create(copy, recursive = TRUE)
parts <- c("DESCRIPTION", "NAMESPACE", "configure", "R", "data", "src", "tests")
invisible(file.copy(parts, copy, recursive = TRUE, copy.date = TRUE))
setwd(copy)
dir.create("../library")
libraries <- c(normalizePath("../library"), .libPaths())
Sys.setenv(R_LIBS = paste(libraries, collapse = .Platform$path.sep))

succeeds <- function(program, ...) {
  system2(file.path(R.home("bin"), program), c(...), stdout = FALSE, stderr = FALSE) == 0
}

tests_pass <- function(topic) {
  stopifnot(succeeds("R", "CMD", "INSTALL", "--no-byte-compile", "-l", "../library", "."))
  tests <- sprintf(
    "testthat::test_dir('tests/testthat', '%s', package = 'dppl', load_package = 'installed')",
    paste0("exact-", topic)
  )
  succeeds("Rscript", "-e", shQuote(tests))
}

is_caught <- function(bias) {
  file <- file.path("src", bias[1])
  original <- readLines(file)
  on.exit(writeLines(original, file))
  stopifnot(sum(grepl(bias[2], original, fixed = TRUE)) == 1)
  writeLines(sub(bias[2], bias[3], original, fixed = TRUE), file)
  caught <- !tests_pass(bias[4])
  cat(if (caught) "caught:" else "MISSED:", bias[1], "without", bias[2], "\n")
  caught
}

topics <- unique(vapply(biases, `[`, "", 4))
if (!all(vapply(topics, tests_pass, NA))) stop("The tests fail even without a bias.")
cat("passed: no bias\n")
quit(status = as.integer(!all(vapply(biases, is_caught, NA))))
