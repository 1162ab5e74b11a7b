# The recommender on the next basket, the next item and a cut by date, and its everyday calls.
# Name the parts to run, or none for all:
#   Rscript bench/hybrid-shop.R basket item dates calibration calls
source("bench/common.R")
source("bench/recommenders.R")
source("bench/hybrid-logs.R")
source("bench/hybrid-splits.R")
source("bench/tifu-knn.R")

# Both models have one thread, and their times include tuning and recommending.
basket <- function() {
  for (name in names(basket_logs)) {
    parts <- last_basket_split(basket_logs[[name]]())
    users <- unique(parts$test$user)
    time <- c(
      cpu_seconds({
        fit <- seeded_fit(parts$train, aim = "next", threads = 1)
        hybrid <- recommend(fit, users = users, repeats = TRUE, threads = 1)
      }),
      cpu_seconds(tifu <- tuned_tifu_knn(parts$train, users))
    )
    scores <- score_recommendations(list(hybrid = hybrid, "TIFU-KNN" = tifu), parts, repeats = TRUE)
    scores <- scores[1:3, c("model", "n_users", "ndcg", "recall", "gap_se")]
    show_table(list(cbind(name, scores, ratio = scores$ndcg / scores$ndcg[3], time = time[1:3])))
  }
}

item <- function() {
  show_table(lapply(c("beauty", "lastfm", "ml-1m"), function(name) {
    parts <- last_item_split(read_sequences(name))
    time <- system.time(fit <- seeded_fit(parts$train, aim = "next"))
    scores <- score_recommendations(fit, parts)[1, c("ndcg", "ndcg_se", "recall")]
    cbind(name, scores, seconds = time[["elapsed"]], cpu_seconds = time[["user.self"]])
  }))
}

dates <- function() {
  ndcg <- t(sapply(sprintf("2011-%02d-01", c(3, 5, 7, 9, 11)), function(date) {
    parts <- date_split(retail, as.Date(date))
    models <- list(hybrid = seeded_fit(parts$train), release = release_recommendations(parts$train))
    scores <- score_recommendations(models, parts)
    stats::setNames(scores$ndcg, scores$model)
  }))
  print(rbind(ndcg, mean = colMeans(ndcg)), digits = 3)
  cat("Over the release:", mean(ndcg[, "hybrid"]) / mean(ndcg[, "release"]), "\n")
}

# With repeats, the chance that the next item is among the first 1, 10 and 200 recommendations, and
# that it is a re-order among those 200: as the scores tell it, and as it was found.
calibration <- function() {
  show_table(lapply(names(basket_logs), function(name) {
    parts <- last_basket_split(basket_logs[[name]]())
    users <- unique(parts$test$user)
    best <- recommend(seeded_fit(parts$train), n = 200, users = users, repeats = TRUE)
    key <- function(log) paste(log$user, log$item)
    share <- 1 / stats::ave(parts$test$user, parts$test$user, FUN = length)
    found <- share[match(key(best), key(parts$test))]
    sets <- cbind(outer(best$rank, c(1, 10, 200), `<=`), key(best) %in% key(parts$train))
    mass <- function(chance) colSums(chance * sets, na.rm = TRUE) / length(users)
    data.frame(name, set = c(1, 10, 200, "re-order"), told = mass(best$score), found = mass(found))
  }))
}

median_ms <- function(run, users) {
  1000 * stats::median(vapply(users, function(user) {
    started <- Sys.time()
    run(user)
    as.double(Sys.time() - started, units = "secs")
  }, 0))
}

time_calls <- function(log, is_new) {
  fitting <- seconds(fit <- seeded_fit(log[!is_new, ]))
  updating <- seconds(fit <- update(fit, log[is_new, ]))
  users <- withr::with_seed(1, sample(unique(log$user), 300))
  frames <- split(log[log$user %in% users, ], ~user)
  data.frame(
    events = nrow(log), new_events = sum(is_new), items = glance(fit)$n_items, fitting, updating,
    by_id_ms = median_ms(function(user) recommend(fit, users = user, repeats = TRUE), users),
    frame_ms = median_ms(function(frame) recommend(fit, frame, repeats = TRUE), frames)
  )
}

calls <- function() {
  set.seed(1)
  wide <- simulate_log(1.5e5, 6e5, 12, 3e4, basket = 3)
  # Some baskets come again.
  wide <- rbind(wide, transform(wide[wide$time == 0 & wide$user %% 3 == 0, ], time = 100))
  wide$item <- sprintf("SKU%07d", wide$item)
  show_table(list(
    time_calls(retail, as.Date(retail$time) == as.Date("2011-12-09")),
    time_calls(wide, wide$time >= 2 & wide$user %% 100 == 0)
  ))
}

run_parts(list(
  basket = basket, item = item, dates = dates, calibration = calibration, calls = calls
))
