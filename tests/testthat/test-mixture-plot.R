set.seed(1)
groups <- three_groups()
fit <- quiet_fit(groups$orderings, n_clusters = 3, iter = 30)

test_that("each picture shows the fit's own numbers", {
  expect_equal(plot(fit)$data$weight, coef(fit)$weight)
  expect_equal(nrow(plot(fit, n_items = 2, n_clusters = 2)$data), 4)
  trace <- plot(fit, "trace")$data
  expect_equal(trace$value[trace$variable == "beta"], posterior::as_draws_df(fit)$beta)
  expect_equal(sum(ggplot2::layer_data(plot(fit, "n_clusters"))$count), 1)
  together <- plot(fit, "coclustering", n_users = 50)$data
  expect_equal(mean(together$probability), sum((tabulate(groups$cluster) / 300)^2), tolerance = 0.1)
})

test_that("the predictive check passes a good model and exposes a poor one", {
  coverage <- function(fit) {
    with(plot(fit, "check")$data, mean(lower <= observed & observed <= upper))
  }
  expect_gt(coverage(fit), 0.9)
  expect_lt(coverage(quiet_fit(groups$orderings, n_clusters = 1, iter = 30)), 0.5)
})

test_that("the check counts and names its misses, last places too", {
  set.seed(2)
  # Item 1 is loved or hated, which one Plackett-Luce model cannot say.
  lists <- replicate(400, append(sample(2:5), 1, sample(c(0, 4), 1)), simplify = FALSE)
  picture <- plot(quiet_fit(lists, n_clusters = 1, iter = 30), "check")
  points <- picture$data
  last <- points[points$statistic == "The item ends the list" & points$label == "1", ]
  expect_equal(last$observed, mean(vapply(lists, `[`, 0, 5) == 1))
  expect_true(last$is_missed && last$residual > 0.1)
  expect_match(picture$labels$caption, paste("^", sum(points$is_missed), " of ", sep = ""))
  pair <- points[points$label == "2 > 3", ]
  expect_equal(pair$observed, mean(vapply(lists, function(x) match(2, x) < match(3, x), NA)))
})

test_that("every picture draws, for odd ids and the smallest fits too", {
  withr::local_pdf(NULL)
  fits <- list(
    fit, quiet_fit(list("{x}"), iter = 2, chains = 1),
    quiet_fit(list(c("%s", "=1+1"), list(c("a", "%s"))), unranked = "unknown", iter = 3)
  )
  for (model in fits) {
    for (type in c("profiles", "splits", "trace", "n_clusters", "coclustering", "check")) {
      expect_silent(print(plot(model, type, nsim = 3)))
    }
  }
  expect_error(plot(fit, "tracee"), "trace")
})
