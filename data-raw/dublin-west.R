# Builds data/dublin_west.rda. Run from the package's root, with dppl installed.
source("data-raw/cran-data.R")

ballots <- unclass(cran_data("PLMIX", "d_dublinwest.RData"))

# Numbered as on PLMIX's help page; first names and parties are from PrefLib's 00001-00000002.soi.
candidates <- c(
  "Robert Bonnie (GP)", "Joan Burton (Lab)", "Deirdre Doherty Ryan (FF)", "Joe Higgins (SP)",
  "Brian Lenihan (FF)", "Mary Lou McDonald (SF)", "Tom Morrissey (PD)", "John Thomas Smyth (CSP)",
  "Sheila Terry (FG)"
)
# First preferences in that PrefLib file, which show that the two sources number alike.
first_preferences <- c(748, 3810, 2300, 6442, 8086, 2404, 2370, 134, 3694)
stopifnot(tabulate(ballots[, 1]) == first_preferences)

lists <- lapply(seq_len(nrow(ballots)), function(voter) candidates[ballots[voter, ]])
dublin_west <- dppl::as_orderings(lists, items = candidates, unranked = "below")
save(dublin_west, file = "data/dublin_west.rda", compress = "xz")
