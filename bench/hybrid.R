# The order-aware recommender against EASE. Name the parts to run, or none for all:
#   Rscript bench/hybrid.R accuracy ablation calibration other sparse scale
source("bench/common.R")
source("bench/recommenders.R")
source("bench/hybrid-logs.R")

seeded_split <- function(x, open_basket) {
  withr::with_seed(2, split_histories(x, open_basket = open_basket))
}

# Every fit has one thread, and so should R's BLAS.
accuracy <- function() {
  ratios <- lapply(names(public_logs), function(name) {
    parts <- read_split(name)
    open_basket <- public_logs[[name]]
    time <- c(
      cpu_seconds(fit <- seeded_fit(parts$train, threads = 1)), NA,
      cpu_seconds(recency <- tuned_ease(parts$train, open_basket, c(Inf, 30, 8, 2))),
      cpu_seconds(ease <- tuned_ease(parts$train, open_basket)), NA
    )
    models <- list(
      hybrid = fit, release = release_recommendations(read_part(name, "train"), open_basket),
      "EASE with recency" = recency(), EASE = ease()
    )
    scores <- score_recommendations(models, parts, open_basket = open_basket)
    show_table(list(data.frame(log = name, scores[c("model", "ndcg", "gap", "gap_se")], time)))
    scores$ndcg[1] / scores$ndcg[3]
  })
  cat("Geometric mean over EASE with recency:", exp(mean(log(unlist(ratios)))), "\n")
}

# On the split repeated inside each training part, so the test parts stay unseen.
ablation <- function() {
  signals <- hybrid_control()$signals
  logs <- lapply(stats::setNames(nm = names(public_logs)), function(name) read_split(name)$train)
  for (name in names(logs)) {
    open_basket <- public_logs[[name]]
    parts <- seeded_split(logs[[name]], open_basket)
    fit <- seeded_fit(parts$train)
    models <- list(all = fit, "other question" = recommend(fit, open_basket = !open_basket))
    for (signal in c("ridge", "together", "after", "lateness")) {
      control <- hybrid_control(signals = setdiff(signals, signal))
      models[[paste("no", signal)]] <- seeded_fit(parts$train, control = control)
    }
    control <- hybrid_control(signals = c(signals, "latent"))
    models[["with latent"]] <- seeded_fit(parts$train, control = control)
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
    ease <- tuned_ease(parts$train, open_basket, c(Inf, if (!open_basket) c(30, 8, 2)))
    models <- list(hybrid = seeded_fit(parts$train), EASE = ease())
    scores <- score_recommendations(models, parts, open_basket = open_basket)
    rival <- scores[1 + which.max(scores$ndcg[-1]), ]
    data.frame(
      log = name, unseen = name %in% names(unseen_logs), ordered = !open_basket, users = length(x),
      items = length(x$items), per_user = mean(lengths(x)), hybrid = scores$ndcg[1],
      ease = scores$ndcg[2], bestsellers = max(scores$ndcg[-(1:2)]),
      ratio = scores$ndcg[1] / rival$ndcg, ratio_se = rival$gap_se / rival$ndcg
    )
  }))
}

# NDCG over that of popularity, on many small logs of each kind. Users of the same kind who were not
# fitted make the test, so that its noise is small.
sparse <- function() {
  show_table(lapply(names(small_logs), function(name) {
    ratios <- vapply(1:10, function(seed) {
      set.seed(seed)
      n_users <- small_logs[[name]]$n_users
      log <- small_logs[[name]]$simulate(n_users + 3000)
      train <- as_orderings(log[log$user <= n_users, ])
      parts <- split_histories(log[log$user > n_users, ])
      known <- as.data.frame(parts$train)
      known <- known[known$item %in% train$items, ]
      known <- as_orderings(known, time = "rank", items = train$items)
      counts <- tabulate(train$item, length(train$items))
      models <- list(
        bestsellers = best_of_scores(matrix(counts, length(counts), length(known)), known),
        hybrid = recommend(hybrid_fit(train), known), EASE = tuned_ease(train, FALSE)(known)
      )
      ndcg <- score_recommendations(models, parts)$ndcg
      ndcg[2:3] / ndcg[1]
    }, double(2))
    data.frame(
      log = name, hybrid = mean(ratios[1, ]), worst = min(ratios[1, ]), ease = mean(ratios[2, ]),
      worst_ease = min(ratios[2, ])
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
  accuracy = accuracy, ablation = ablation, calibration = calibration, other = other,
  sparse = sparse, scale = scale
))
