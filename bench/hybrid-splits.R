# The splits on which the recommender predicts the next item, the next basket, and what follows a
# date. Each takes a log with the columns `user`, `item` and `time`, and returns two such logs.

# A file has a line per user: the user's id, and then the items in order. The items get new ids at
# random, since the order of the published ones gives away who had them first.
read_sequences <- function(name) {
  lines <- strsplit(readLines(data_file("sequences", paste0(name, ".txt.gz"))), " ", fixed = TRUE)
  sizes <- lengths(lines) - 1
  item <- as.integer(unlist(lapply(lines, `[`, -1)))
  new_ids <- withr::with_seed(1, sample(max(item)))
  data.frame(user = rep(seq_along(sizes), sizes), item = new_ids[item], time = sequence(sizes))
}

retail_by_day <- function() {
  unique(data.frame(user = retail$user, item = retail$item, time = as.Date(retail$time)))
}

basket_logs <- list(
  retail = retail_by_day,
  "Ta-Feng" = function() utils::read.csv(data_file("logs", "tafeng.csv.gz"))
)

is_last_basket <- function(log) {
  time <- as.double(log$time)
  time == stats::ave(time, log$user, FUN = max)
}

divide_log <- function(log, is_test) {
  list(train = log[!is_test, ], test = log[is_test, ])
}

last_item_split <- function(log) {
  divide_log(log, is_last_basket(log))
}

# Among the users with three baskets or more, every fifth one's last basket is the test. `first`
# is the place of the first of them.
last_basket_split <- function(log, first = 5) {
  n_baskets <- tapply(log$time, log$user, function(time) length(unique(time)))
  users <- as.integer(names(which(n_baskets >= 3)))
  log <- log[log$user %in% users, ]
  divide_log(log, is_last_basket(log) & log$user %in% users[seq(first, length(users), 5)])
}

# The test is the following four weeks, for the users who came before.
date_split <- function(log, at) {
  day <- as.Date(log$time)
  train <- log[day < at, ]
  list(train = train, test = log[day >= at & day < at + 28 & log$user %in% train$user, ])
}
