# If the parameters come from the prior and the data from the parameters, then a posterior draw and
# the data have that same joint distribution (Geweke 2004).

n_items <- 5
alpha_prior <- c(2, 2)
beta_prior <- c(-0.7, 0.8)

draw_from_prior <- function(n_clusters, subsets, n_users = 8) {
  alpha <- rgamma(1, alpha_prior[1], alpha_prior[2])
  beta <- rlnorm(1, beta_prior[1], beta_prior[2])
  label <- 1L
  for (user in 2:n_users) {
    sizes <- tabulate(label)
    pulls <- if (is.null(n_clusters)) {
      c(sizes, alpha)
    } else {
      c(sizes, 0) + c(rep(1, length(sizes)), n_clusters - length(sizes)) * alpha / n_clusters
    }
    label[user] <- sample.int(length(pulls), 1, prob = pulls)
  }
  log_weights <- matrix(log(rgamma(max(label) * n_items, beta + 1)), ncol = n_items) -
    rexp(max(label) * n_items) / beta
  lists <- t(vapply(label, function(cluster) {
    rivals <- if (subsets) sample.int(n_items, 3) else seq_len(n_items)
    rivals[order(log(rexp(length(rivals))) - log_weights[cluster, rivals])][1:3]
  }, integer(3)))
  list(alpha = alpha, beta = beta, label = label, lists = lists)
}

joint_statistics <- function(alpha, beta, label, lists) {
  same_cluster <- outer(label, label, `==`)
  same_first <- outer(lists[, 1], lists[, 1], `==`)
  log_beta <- log(beta) - beta_prior[1]
  c(
    log(alpha), log_beta, log_beta^2, max(label), log(alpha) * (max(label) - 2.5),
    log_beta * (mean(same_first) - 0.45), mean(same_cluster), mean(same_cluster & same_first)
  )
}

# The largest z score, over the statistics, of posterior draws against the true parameters.
largest_z <- function(n_runs, control = list(), n_clusters = NULL, subsets = FALSE,
                      sampler = "default") {
  control <- utils::modifyList(list(alpha_prior = alpha_prior, beta_prior = beta_prior), control)
  model <- list(
    max_components = n_clusters %||% 0, alpha = NULL, beta = NULL, sampler = sampler,
    personal = FALSE
  )
  batch <- list(warmup = 60, n_before = 0, n_kept = 0, strides = rep(1, 3), is_provisional = FALSE)
  control <- do.call(dppl_control, control)
  differences <- replicate(n_runs, {
    truth <- draw_from_prior(n_clusters, subsets)
    data <- new_orderings(
      c(t(truth$lists)), 3L * (0:nrow(truth$lists)), seq_len(n_items),
      unranked = if (subsets) "unknown" else "below"
    )
    settings <- mixture_settings(model, control, data)
    start <- list(mixture_start(list(settings = settings)))
    prepared <- cpp_prepare_mixture(data, settings)
    end <- cpp_run_mixture(prepared, settings, start, draw_seeds(1), batch, 1, NULL)[[1]]$state
    joint_statistics(end$snapshot$alpha, end$snapshot$beta, end$label, truth$lists) -
      do.call(joint_statistics, truth)
  })
  max(abs(rowMeans(differences)) / apply(differences, 1, sd) * sqrt(n_runs))
}

test_that("learned alpha and beta pass a joint-distribution test", {
  set.seed(11)
  expect_lt(largest_z(1500, list(common_count = 3)), 4)
})

test_that("the joint-distribution test catches a bias in either prior", {
  set.seed(12)
  expect_gt(largest_z(1000, list(beta_prior = beta_prior + c(0.35, 0))), 4)
  expect_gt(largest_z(1000, list(alpha_prior = alpha_prior + c(0.6, 0))), 4)
})

test_that("every sampler and model passes a long joint-distribution test", {
  skip_unless_long()
  set.seed(13)
  expect_lt(largest_z(8000), 4)
  expect_lt(largest_z(8000, list(common_count = 1)), 4)
  expect_lt(largest_z(8000, list(common_count = 4), subsets = TRUE), 4)
  expect_lt(largest_z(8000, list(common_count = 3), n_clusters = 3), 4)
  expect_lt(largest_z(4000, list(common_count = 1, leapfrog_steps = 3)), 4)
  expect_lt(largest_z(8000, sampler = "paper"), 4)
})
