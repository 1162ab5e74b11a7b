# Saves a small object of each class, with its answers, for later versions to open.
# Run it once for each new format version. It never replaces a file.
# Usage: Rscript tools/save-fixtures.R
library(dppl)
source("tests/testthat/helper-fixtures.R")

file <- sprintf(
  "tests/testthat/fixtures/orderings-%d-fits-%d.rds", dppl:::orderings_version, dppl:::fit_version
)
if (file.exists(file)) stop(file, " exists, and later versions must keep opening it.")

set.seed(1)
log <- retail[retail$item %in% names(sort(-table(retail$item)))[1:15] & retail$user < 12750, ]
data <- suppressMessages(as_orderings(droplevels(log)))
objects <- suppressMessages(list(
  orderings = data, dppl_fit = dppl_fit(data, chains = 2, iter = 8),
  survey = dppl_fit(
    transform(topmodel[1:150, ], result = c("winner", "winner", "draw")),
    format = "pairs", user = "user", winner = "result", covariates = topmodel_users[1:3],
    n_clusters = 2, chains = 2, iter = 8
  ),
  ccrm_fit = ccrm_fit(data, rank = 2, chains = 2, iter = 8), hybrid_fit = hybrid_fit(data)
))
dir.create(dirname(file), showWarnings = FALSE)
saveRDS(list(objects = objects, answers = lapply(objects, stored_answers)), file, compress = "xz")
