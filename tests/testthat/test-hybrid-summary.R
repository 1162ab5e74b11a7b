set.seed(1)
walks <- Map(utils::head, ring_walks(length = 12), sample(4:12, 300, replace = TRUE))
fit <- hybrid_fit(walks)
unordered <- hybrid_fit(lapply(walks, list))

test_that("the summary's figures are those of the scorer, and add up over lengths", {
  found <- summary(fit)
  # Each round of validation counts popularity with three quarters of the users uncut.
  scores <- score_recommendations(data.frame(user = 1, item = 1), split_histories(walks))
  expect_lt(abs(found$validation$popularity - scores$ndcg[2]), 2 * scores$ndcg_se[2])
  expect_equal(sum(found$by_length$n_users), 300)
  expect_equal(stats::weighted.mean(found$by_length$gain, found$by_length$n_users),
               found$validation$with_order - found$validation$without_order)
  expect_true(all(found$by_length$shortest[-1] > utils::head(found$by_length$longest, -1)))
  expect_equal(glance(fit)[c("n_users", "n_items", "gain")],
               data.frame(n_users = 300, n_items = 60, gain = found$validation$gain))
})

test_that("printing says how much order mattered", {
  expect_output(print(fit), "Next visit: order adds \\d+% \\(standard error")
  expect_output(print(summary(fit)), "Next visit, by items .* Gain")
  expect_output(print(unordered), "no order to use")
  expect_output(print(hybrid_fit(list(1, 2))), "No history was long enough")
})

test_that("the plot draws the summary", {
  bars <- ggplot2::layer_data(plot(fit))
  figures <- summary(fit)$by_length[names(compared_models)]
  expect_equal(sort(bars$y), sort(unlist(figures, use.names = FALSE)))
  expect_length(unique(ggplot2::layer_data(plot(unordered))$fill), 2)
  expect_error(plot(hybrid_fit(list(1, 2))), "nothing to plot")
})

test_that("tidy() names each weight rightly", {
  for (signal in c("ridge", "together", "after", "latent", "lateness")) {
    weights <- tidy(hybrid_fit(walks, control = hybrid_control(signals = signal)))
    expected <- c("first_pass", "popularity", signal, if (signal == "lateness") c("sales", "age"))
    expect_setequal(weights$signal, expected)
    if (signal == "after") expect_gt(sum(weights$weight[weights$view %in% "last"]), 0)
  }
})
