# Each visit buys from one shelf of ten items, and the next visit goes to the next shelf.
shelf_visits <- function(n_users = 400) {
  lapply(seq_len(n_users), function(user) {
    lapply((sample(8, 1) + 1:3) %% 8, function(shelf) 10 * shelf + sample(10, 5))
  })
}

test_that("order is used where it tells something, and not where it is noise", {
  set.seed(1)
  walks <- ring_walks(600)
  parts <- split_histories(walks)
  fit <- hybrid_fit(parts$train)
  blind <- recommend(hybrid_fit(as.data.frame(parts$train), time = NULL))
  scores <- score_recommendations(list(fit = fit, blind = blind), parts, n = 3)
  expect_gt(scores$ndcg[1], 3 * scores$ndcg[2])
  expect_gt(scores$ndcg[2], 1.5 * scores$ndcg[3])
  expect_setequal(recommend(fit, list(c(20, 21, 23)), n = 2)$item, 24:25)
  expect_gt(glance(fit)$gain, 5 * glance(fit)$gain_se)
  shuffled <- glance(hybrid_fit(lapply(walks, sample)))
  expect_lt(abs(shuffled$gain), 3 * shuffled$gain_se)
})

test_that("the open basket and the next visit get their own answers", {
  set.seed(1)
  fit <- hybrid_fit(shelf_visits())
  history <- list(list(11:15, 21:25, 31:32))
  expect_true(all(recommend(fit, history, n = 5, open_basket = TRUE)$item %in% 33:40))
  expect_true(all(recommend(fit, list(list(11:15, 21:25)), n = 5)$item %in% 31:40))
})

test_that("validation does not see what it holds out", {
  set.seed(1)
  settings <- c(hybrid_control(), aim = "soon", has_repeats = FALSE)
  rounds <- validation_rounds(as_orderings(shelf_visits(60)), settings)
  sizes <- vapply(rounds, function(round) row_sizes(round$seen), double(60))
  expect_equal(apply(sizes, 1, sort), matrix(c(10, 15, 15, 15), 4, 60))
  # Nothing can be learned from these lists, so a good validation score could only be a leak.
  found <- summary(hybrid_fit(lapply(1:1500, function(user) sample(200, 5))))$validation
  by_chance <- sum(1 / log2(2:11)) / 196
  expect_lt(max(found$with_order, found$without_order), 1.5 * by_chance)
})

test_that("validation by date holds out everything after one date", {
  set.seed(1)
  settings <- c(hybrid_control(), aim = "next", has_repeats = TRUE)
  round <- validation_rounds(as_orderings(staple_orders()), settings)[[1]]
  for (examples in unlist(round$examples, recursive = FALSE)) {
    answer_day <- round$log$day[round$log$start[examples$row] + examples$cut + 1]
    expect_gt(min(answer_day), max(round$seen$day))
    expect_true(all(round$dates[examples$date] < answer_day))
  }
})

test_that("the copies of a weighted row do not give away one another's answers", {
  set.seed(1)
  baskets <- as_orderings(lapply(1:600, function(user) list(sample(200, 5))), weights = rep(2, 600))
  by_chance <- sum(1 / log2(2:11)) / 196
  expect_lt(glance(hybrid_fit(baskets))$with_order, 2 * by_chance)
  parts <- split_histories(baskets, open_basket = TRUE)
  scores <- score_recommendations(hybrid_fit(parts$train), parts, open_basket = TRUE)
  expect_equal(scores$n_users[1], 1200)
  expect_lt(scores$ndcg[1], 2 * by_chance)
})

test_that("a weight counts as that many users, and costs no memory", {
  set.seed(1)
  walks <- as_orderings(ring_walks(40), weights = sample(3, 40, replace = TRUE))
  control <- hybrid_control(penalty = 5)
  fits <- lapply(list(walks, expand_weights(walks)), hybrid_fit, control = control)
  counted <- c("n_users", "lateness", "ridge")
  expect_equal(fits[[1]]$signals[counted], fits[[2]]$signals[counted])
  expect_equal(neighbour_matrix(fits[[1]]$signals$after), neighbour_matrix(fits[[2]]$signals$after),
               tolerance = 1e-5)
  expect_lt(object.size(hybrid_fit(list(1:3, 2:5), weights = c(9e6, 9e6))), 1e5)
})

test_that("on tiny logs with nothing personal, no fit loses to the bestsellers", {
  for (seed in 1:12) {
    set.seed(seed)
    lists <- lapply(seq_len(15 * seed), function(user) sample(300, 4, prob = 1 / (1:300)))
    counts <- tabulate(unlist(lists), 300)
    best <- recommend(hybrid_fit(lists), lists[1:5], n = 5)
    expected <- lapply(lists[1:5], function(own) sort(counts[-own], decreasing = TRUE)[1:5])
    expect_equal(counts[best$item], unlist(expected))
  }
})

test_that("the aim decides between the very next item and those that come soon", {
  set.seed(1)
  # After five lessons, most users take the sixth, and then all take the ninth.
  courses <- lapply(sample(20, 900, replace = TRUE), function(course) {
    10 * course + c(sample(5), if (stats::runif(1) < 0.6) 6 else sample(7:8, 1), 9)
  })
  control <- hybrid_control(validation_share = 0.25)
  first_of <- function(aim) {
    recommend(hybrid_fit(courses, aim = aim, control = control), list(10 + 1:5), n = 1)$item
  }
  expect_equal(c(first_of("next"), first_of("soon")), c(16, 19))
})

test_that("where only popularity predicts, the fit is as good as popularity", {
  set.seed(1)
  parts <- split_histories(lapply(1:1000, function(user) sample(2000, 3, prob = 1 / (1:2000))))
  scores <- score_recommendations(hybrid_fit(parts$train), parts)
  expect_gt(scores$ndcg[1], 0.98 * scores$ndcg[2])
})

test_that("rare pairs are trusted where validation has few hits to show for them", {
  set.seed(1)
  # One user in three also takes the first item's partner, and few pairs occur twice.
  draw <- function(n) sample(1500, n, prob = 1 / (30 + 1:1500))
  parts <- split_histories(lapply(1:1200, function(user) {
    items <- draw(sample(2:4, 1))
    sample(c(items, if (user %% 3 == 0) items[1] + 1500))
  }))
  scores <- score_recommendations(hybrid_fit(parts$train), parts)
  # On this log, tuned_ease() of bench/recommenders.R gets 1.335 times popularity's NDCG.
  expect_gt(scores$ndcg[1], 1.335 * scores$ndcg[2])
})

test_that("a seed fixes the fit, whatever the threads and the order of the rows", {
  set.seed(1)
  log <- basket_log(150, 220, n_times = 12)
  fit_with <- function(log, threads) withr::with_seed(2, hybrid_fit(log, threads = threads))
  shuffled <- log[sample(nrow(log)), ]
  fit <- fit_with(log, 1)
  expect_identical(fit_with(shuffled, 2), fit)
  expect_identical(recommend(fit, threads = 1), recommend(fit, shuffled, threads = 2))
})

test_that("any small log, with any settings, gives a proper distribution over what users lack", {
  for (seed in 1:40) {
    set.seed(seed)
    log <- basket_log(sample(c(1, 3, 40), 1), sample(c(1, 2, 9, 40), 1), sample(c(1, 2, 50), 1))
    control <- hybrid_control(
      signals = sample(c(hybrid_control()$signals, "latent"), sample(8, 1)),
      ridge_items = sample(30, 1),
      n_links = sample(5, 1), rank = sample(9, 1), shortlist = sample(10:20, 1),
      validation_users = sample(c(1, 100), 1)
    )
    fit <- hybrid_fit(log, aim = sample(c("soon", "next"), 1), control = control)
    best <- recommend(fit, n = 100, open_basket = seed %% 2 == 0)
    expect_equal(nrow(merge(best, log)), 0)
    expect_equal(nrow(best) + nrow(log), length(unique(log$user)) * length(unique(log$item)))
    expect_true(all(best$score > 0 & abs(stats::ave(best$score, best$user, FUN = sum) - 1) < 1e-5))
    expect_identical(order(match(best$user, best$user), -best$score), seq_len(nrow(best)))
    expect_output(print(summary(fit)), "recommender")
    expect_equal(nrow(glance(fit)), 1)
  }
})

test_that("bad input is refused by name", {
  expect_error(hybrid_fit(list(integer())), "nothing to fit")
  expect_error(hybrid_fit(list(1:2), weights = 3e7), "at most 20,000,000")
  expect_error(hybrid_fit(list(1:3), thread = 1), "no argument")
  expect_error(hybrid_fit(list(1:3), threads = 0), "`threads`")
  expect_error(hybrid_fit(list(1:3), control = dppl_control()), "hybrid_control")
  expect_error(hybrid_fit(list(1:3), aim = "later"), "`aim`")
  expect_error(hybrid_control(signals = "rigde"), "ridge")
  expect_error(hybrid_control(ridge_items = 1e5), "`ridge_items`")
  expect_error(hybrid_control(shortlist = 1e4, validation_users = 1e6), "Lower")
})

test_that("stages are reported only on request", {
  expect_silent(hybrid_fit(list(1:3, 2:4)))
  expect_match(capture_messages(hybrid_fit(list(1:3, 2:4), verbose = TRUE)), "blend", all = FALSE)
})

test_that("a dense log with little to learn gets no network, and loses nothing", {
  set.seed(1)
  # Each user has the items up to a depth of their own, as in a survey that people abandon.
  lists <- lapply(sample(15:40, 2000, replace = TRUE), function(depth) list(seq_len(depth)))
  parts <- split_histories(lists, open_basket = TRUE)
  fit <- hybrid_fit(parts$train)
  expect_length(fit$blends$open_basket$ranker$network, 0)
  scores <- score_recommendations(fit, parts, open_basket = TRUE)
  expect_gt(scores$ndcg[1], 0.99 * scores$ndcg[2])
})
