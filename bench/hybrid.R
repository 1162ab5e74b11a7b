# The order-aware recommender against EASE. Name the parts to run, or none for all:
#   Rscript bench/hybrid.R accuracy ablation calibration other scale
source("bench/common.R")
source("bench/recommenders.R")
source("bench/hybrid-logs.R")

seeded_fit <- function(...) {
  withr::with_seed(1, hybrid_fit(...))
}

seeded_split <- function(x, open_basket) {
  withr::with_seed(2, split_histories(x, open_basket = open_basket))
}

accuracy <- function() {
  ratios <- lapply(names(public_logs), function(name) {
    parts <- read_split(name)
    open_basket <- public_logs[[name]]
    time <- c(
      hybrid = seconds(fit <- seeded_fit(parts$train)),
      ease = seconds(ease <- tuned_ease(parts$train, open_basket)),
      recency = seconds(recency <- tuned_ease(parts$train, open_basket, c(Inf, 30, 8, 2))),
      popularity = NA
    )
    one_thread <- seconds(seeded_fit(parts$train, threads = 1))
    models <- list(hybrid = fit, EASE = ease(), "EASE with recency" = recency())
    scores <- score_recommendations(models, parts, open_basket = open_basket)
    show_table(list(data.frame(log = name, scores[-2], seconds = time)))
    data.frame(
      log = name, ndcg_over_ease = scores$ndcg[1] / scores$ndcg[2],
      over_recency = scores$ndcg[1] / scores$ndcg[3], one_thread_seconds = one_thread,
      time_over_ease = time[["hybrid"]] / time[["ease"]],
      on_one_thread = one_thread / time[["ease"]]
    )
  })
  show_table(ratios)
  cat("Geometric mean over EASE:", exp(mean(log(sapply(ratios, `[[`, "ndcg_over_ease")))), "\n")
}

# On the split repeated inside each training part, so the test parts stay unseen.
ablation <- function() {
  signals <- hybrid_control()$signals
  logs <- lapply(stats::setNames(nm = names(public_logs)), function(name) read_split(name)$train)
  logs$simulated <- withr::with_seed(1, simulate_log(3000, 20000, 30, 60, basket = 3))
  logs$unordered <- withr::with_seed(1, simulate_log(2000, 20000, 40, 60, 0, basket = 1e6))
  for (name in names(logs)) {
    open_basket <- name == "unordered" || isTRUE(public_logs[name])
    parts <- seeded_split(logs[[name]], open_basket)
    fit <- seeded_fit(parts$train)
    models <- list(all = fit, "other question" = recommend(fit, open_basket = !open_basket))
    for (signal in signals) {
      control <- hybrid_control(signals = setdiff(signals, signal))
      models[[paste("no", signal)]] <- seeded_fit(parts$train, control = control)
    }
    unordered <- seeded_fit(as.data.frame(parts$train), time = NULL)
    models[["no order"]] <- recommend(unordered)
    scores <- score_recommendations(models, parts, open_basket = open_basket)
    show_table(list(data.frame(log = name, scores[c("model", "ndcg", "gap", "gap_se")])))
  }
}

# The chance that the first 1, 10 and 200 recommendations hold the next item, as told and as found.
calibration <- function() {
  show_table(lapply(names(public_logs), function(name) {
    parts <- seeded_split(read_split(name)$train, public_logs[[name]])
    test <- as.data.frame(parts$test)
    basket <- test[test$rank == 1 & test$item %in% parts$train$items, ]
    basket$share <- 1 / stats::ave(basket$rank, basket$user, FUN = length)
    users <- as.character(unique(basket$user))
    fit <- seeded_fit(parts$train)
    best <- recommend(fit, parts$train[users], n = 200, open_basket = public_logs[[name]])
    best$share <- basket$share[match(paste(best$user, best$item), paste(basket$user, basket$item))]
    mass <- function(chance) {
      sapply(c(1, 10, 200), function(n) sum(chance[best$rank <= n], na.rm = TRUE)) / length(users)
    }
    data.frame(log = name, first = c(1, 10, 200), told = mass(best$score), found = mass(best$share))
  }))
}

other <- function() {
  logs <- c(development_logs, unseen_logs)
  show_table(lapply(names(logs), function(name) {
    x <- withr::with_seed(1, suppressMessages(logs[[name]]()))
    open_basket <- all(as.data.frame(x)$rank == 1)
    parts <- seeded_split(x, open_basket)
    models <- list(hybrid = seeded_fit(parts$train), EASE = tuned_ease(parts$train, open_basket)())
    scores <- score_recommendations(models, parts, open_basket = open_basket)
    rival <- scores[1 + which.max(scores$ndcg[-1]), ]
    data.frame(
      log = name, unseen = name %in% names(unseen_logs), ordered = !open_basket, users = length(x),
      items = length(x$items), per_user = mean(lengths(x)), hybrid = scores$ndcg[1],
      ease = scores$ndcg[2], popularity = scores$ndcg[3], ratio = scores$ndcg[1] / rival$ndcg,
      ratio_se = rival$gap_se / rival$ndcg
    )
  }))
}

scale <- function() {
  log <- withr::with_seed(1, simulate_log(1e6, 1e5, 21, 3000, basket = 3))
  cat(nrow(log), "entries,", length(unique(log$item)), "items\n")
  peak <- peak_mb(input = log, function(log) {
    message("Seconds to fit: ", system.time(fit <- hybrid_fit(log))[["elapsed"]])
    message("Size of the fit: ", format(utils::object.size(fit), units = "MB"))
    some <- fit$data[1:1e5]
    message("Seconds to recommend for 100,000: ", system.time(recommend(fit, some))[["elapsed"]])
  })
  cat("Peak megabytes, with the data frame:", peak, "\n")
}

run_parts(list(
  accuracy = accuracy, ablation = ablation, calibration = calibration, other = other, scale = scale
))
