# Logs for bench/hybrid.R beyond the three public splits: simulated ones, and those that CRAN
# packages hold.

# Each user has two tastes, and a taste likes a few hundred items along a long tail. A share of the
# events is popularity alone, and a share `chained` follows from the item before.
simulate_log <- function(n_users, n_items, mean_events, n_tastes, chained = 0.2, basket = 1) {
  sizes <- 2 + stats::rnbinom(n_users, size = 1, mu = mean_events - 2)
  user <- rep(seq_len(n_users), sizes)
  n <- length(user)
  long_tail <- function(n, most, flat = 10) {
    floor(flat * ((1 + most / flat)^stats::runif(n) - 1)) + 1
  }
  liked <- matrix(long_tail(300 * n_tastes, n_items, n_items / 20), 300)
  taste <- sample(n_tastes, 2 * n_users, replace = TRUE)[2 * user - (stats::runif(n) < 0.7)]
  item <- liked[long_tail(n, 300) + 300 * (taste - 1)]
  is_popular <- stats::runif(n) < 0.25
  item[is_popular] <- long_tail(sum(is_popular), n_items)
  place <- sequence(sizes)
  follows <- which(place > 1 & stats::runif(n) < chained)
  item[follows] <- sample(n_items)[item[follows - 1]]
  log <- data.frame(user, item = sample(n_items)[item], time = (place - 1L) %/% basket)
  log[!duplicated(user + n_users * item), ]
}

# Items are drawn by popularity alone. If `paired`, one user in three also takes the first item's
# partner, which few other users have.
simulate_popular <- function(n_users, n_items, mean_events, flat = 0, paired = FALSE) {
  user <- rep(seq_len(n_users), 2 + stats::rpois(n_users, mean_events - 2))
  item <- sample(n_items, length(user), replace = TRUE, prob = 1 / (flat + seq_len(n_items)))
  has_partner <- paired & !duplicated(user) & user %% 3 == 0
  partners <- data.frame(user, item = item + n_items)[has_partner, ]
  log <- unique(rbind(data.frame(user, item), partners))
  cbind(log, time = sample(nrow(log)))
}

small_logs <- list(
  "popularity alone" = list(n_users = 100, simulate = function(n) simulate_popular(n, 1000, 4)),
  "faint tastes" = list(n_users = 150, simulate = function(n) simulate_log(n, 1000, 5, 5)),
  "tastes and chains" = list(n_users = 600, simulate = function(n) simulate_log(n, 2000, 4, 20)),
  "rare pairs" = list(n_users = 1200, simulate = function(n) simulate_popular(n, 1500, 3, 30, TRUE))
)

# A data set from a package's unpacked source, in the folder that DPPL_SOURCES names.
source_data <- function(package, file) {
  path <- file.path(Sys.getenv("DPPL_SOURCES"), package, "data", file)
  if (!file.exists(path)) stop("Set DPPL_SOURCES to a folder with the source of ", package, ".")
  load(path)
  get(tools::file_path_sans_ext(file))
}

# The entries of a sparse matrix inside an S4 object, read without that object's package.
unordered_log <- function(x, users_in_columns) {
  while (is.null(attr(x, "p"))) x <- attr(x, "data")
  column <- rep(seq_along(attr(x, "p")[-1]), diff(attr(x, "p")))
  row <- attr(x, "i") + 1
  log <- if (users_in_columns) list(user = column, item = row) else list(user = row, item = column)
  as_orderings(list2DF(log), time = NULL)
}

# Each returns orderings. The design was chosen without the `unseen_logs`.
development_logs <- list(
  "MSWeb" = function() unordered_log(source_data("recommenderlab", "MSWeb.rda"), TRUE),
  "Jester5k" = function() unordered_log(source_data("recommenderlab", "Jester5k.rda"), FALSE),
  "Complete Journey" = function() {
    sales <- list2DF(c(source_data("completejourney", "transactions_sample.rda")))
    sales <- sales[sales$product_id %in% names(which(table(sales$product_id) > 1)), ]
    as_orderings(sales, user = "household_id", item = "product_id", time = "transaction_timestamp")
  },
  "simulated, sparse" = function() as_orderings(simulate_log(3000, 6000, 4, 60, basket = 2))
)

unseen_logs <- list(
  "Groceries" = function() unordered_log(source_data("arules", "Groceries.rda"), TRUE),
  "Epub" = function() unordered_log(source_data("arules", "Epub.rda"), TRUE),
  "MovieLense" = function() unordered_log(source_data("recommenderlab", "MovieLense.rda"), FALSE),
  "planes' destinations" = function() {
    flights <- list2DF(c(source_data("nycflights13", "flights.rda")))
    as_orderings(
      flights[!is.na(flights$tailnum), ],
      user = "tailnum", item = "dest", time = "time_hour"
    )
  },
  "Dublin West" = function() dublin_west,
  "InstEval" = function() {
    as_orderings(source_data("lme4", "InstEval.rda"), user = "s", item = "d", time = NULL)
  },
  "simulated, sparse, many users" = function() as_orderings(simulate_log(12000, 2500, 3, 100)),
  "simulated, sparse, no order" = function() {
    as_orderings(simulate_log(2500, 4000, 5, 20, chained = 0), time = NULL)
  },
  "simulated, order is noise" = function() as_orderings(simulate_log(2000, 1500, 25, 15, 0))
)
