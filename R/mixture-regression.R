# The regression of membership on covariates, which follows the run of the chains.

# Adds the regression, and the memberships that it gives. It keeps draws of the `shares` that are
# reported, and one draw of the `coefficients` for each of its `snapshots`.
with_regression <- function(fit, threads) {
  coding <- covariate_coding(fit$covariates, fit$data)
  n_clusters <- fit$clusters$n
  n_shares <- n_clusters * sum(vapply(coding, function(code) length(code$levels), 0))
  if (n_clusters == 1) {
    fit$clusters$regression <- list(coding = coding, shares = matrix(1, 1, n_shares))
    return(fit)
  }

  # With personal weights, each user has latent times of their own.
  cases <- distinct_cases(fit$data, fit$covariates, keeps_all = fit$settings$personal)
  design <- regression_design(coding, cases$covariates, tabulate(cases$of_user))
  sweep_cost <- 5 * n_clusters * (length(design$values) + 15 * length(design$counts)) +
    fit$settings$personal * 2 * fit$sweep_cost
  n_draws <- clamp(mixture_options$regression_cost / sweep_cost, 256, mixture_options$weight_draws)
  snapshots <- predictive_snapshots(fit, n_draws / 4)
  posterior <- mixture_posterior(fit, snapshots)
  effort <- fit$regression_effort %||% 1
  posterior$draws_per_snapshot <- ceiling(effort * n_draws / length(snapshots))
  draws <- cpp_regress_membership(posterior, cases$lists, design, length(fit$chains), threads)

  levels <- lapply(coding, function(code) code_values(code, code$levels))
  patterns <- vctrs::vec_count(vctrs::vec_slice(fit$covariates, user_rows(fit$data)), "location")
  design <- regression_design(coding, patterns$key, patterns$count)
  shares <- cpp_adjusted_shares(design, levels, draws, n_clusters, threads)
  coefficients <- matrix(draws$coefficients, nrow(design$values) * n_clusters)
  fit$clusters$regression <- list(
    coding = coding, shares = matrix(shares, ncol = n_shares), snapshots = snapshots,
    coefficients = coefficients[, seq_along(snapshots) * posterior$draws_per_snapshot]
  )
  probabilities <- matrix(draws$probabilities, ncol = n_clusters, byrow = TRUE)
  label <- max.col(probabilities, "first")
  users <- list(label = label, probability = probabilities[cbind(seq_along(label), label)])
  fit$clusters$users <- lapply(users, `[`, cases$of_user)
  fit
}

regression_design <- function(coding, table, counts) {
  terms <- lapply(coding, `[[`, "term")
  n_before <- cumsum(c(0, vapply(terms, max, 0)))[seq_along(terms)]
  list(
    values = design_matrix(coding, table), term = c(0, unlist(Map(`+`, terms, n_before))),
    counts = counts
  )
}

# As distinct_lists(), for users who must also have equal `covariates`.
distinct_cases <- function(data, covariates, keeps_all = FALSE) {
  distinct <- distinct_lists(data)
  rows <- user_rows(data)
  key <- data.frame(list = distinct$of_user, pattern = c(vctrs::vec_group_id(covariates))[rows])
  case <- if (keeps_all) seq_along(rows) else c(vctrs::vec_group_id(key))
  first <- which(!duplicated(case))
  list(
    lists = take_rows(distinct$lists, distinct$of_user[first]), of_user = case,
    covariates = vctrs::vec_slice(covariates, rows[first])
  )
}
