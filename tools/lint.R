# Lints all R code. lintr learns the package's functions from its installed copy, and those that
# tests and benchmarks share from here.
shared <- attach(NULL, name = "shared")
helpers <- c(Sys.glob("tests/testthat/helper-*.R"), "bench/common.R", "bench/evidence.R")
for (file in helpers) sys.source(file, shared)

lints <- lintr::lint_dir(pattern = "[.]R$")
print(lints)
quit(status = as.integer(length(lints) > 0))
