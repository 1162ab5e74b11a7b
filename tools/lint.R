# Lints all R code. lintr learns the package's functions from its installed copy, and those that
# tests and benchmarks share from here.
shared <- attach(NULL, name = "shared")
helpers <- c(
  Sys.glob(c("tests/testthat/helper-*.R", "inst/experiments/*.R")),
  file.path("bench", c("read_common.R", "hybrid-splits.R", "tifu-knn.R")),
  file.path("bench", c("common.R", "evidence.R", "hybrid-logs.R", "recommenders.R", "shapes.R"))
)
for (file in helpers) sys.source(file, shared)

lints <- lintr::lint_dir(pattern = "[.]R(md)?$")
print(lints)
quit(status = as.integer(length(lints) > 0))
