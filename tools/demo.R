# Installs the package, and clusters the ballots of Dublin West.
source("tools/setup.R")
install_dppl()

library(dppl)
set.seed(1)
print(suppressMessages(dppl_fit(dublin_west)))
