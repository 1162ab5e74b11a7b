# Builds data/topmodel.rda and data/topmodel_users.rda. Run from the package's root.
source("data-raw/cran-data.R")

survey <- unclass(cran_data("psychotree", "Topmodel2007.rda"))

# A row per person and a column per pair. Column "1:2" holds 1 if the first was preferred, else -1.
choices <- unclass(survey$preference)
stopifnot(all(choices %in% c(-1, 1)))
contestants <- attr(choices, "labels")
sides <- vapply(strsplit(colnames(choices), ":"), as.integer, integer(2))
first <- rep(sides[1, ], nrow(choices))
second <- rep(sides[2, ], nrow(choices))
first_won <- c(t(choices)) == 1
users <- seq_len(nrow(choices))

topmodel <- data.frame(
  user = rep(users, each = ncol(choices)),
  winner = contestants[ifelse(first_won, first, second)],
  loser = contestants[ifelse(first_won, second, first)]
)
answer <- function(question) factor(question, c("no", "yes"))
topmodel_users <- data.frame(
  user = users, gender = survey$gender, age = survey$age, knows_show = answer(survey$q1),
  watched_regularly = answer(survey$q2), saw_final = answer(survey$q3)
)
save(topmodel, file = "data/topmodel.rda", compress = "xz")
save(topmodel_users, file = "data/topmodel_users.rda", compress = "xz")
