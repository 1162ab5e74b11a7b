#' Who is in each cluster
#'
#' For a fit with `covariates`, gives each cluster's share at each level of a factor, and at the
#' three quartiles of a number. `plot(fit, "covariates")` draws them.
#'
#' The shares are adjusted for the other covariates. Each is the share that the cluster would have
#' if every user had that level, and kept their other covariates as they are.
#'
#' @section Model:
#' A user's cluster follows a multinomial logistic regression on the covariates. The fit has two
#' steps (Bakk and Kuha 2018). First the lists alone decide what the clusters are. Then the
#' regression is drawn given each stored draw of the clusters' weights, so its intervals include the
#' uncertainty about those weights and about who is in which cluster. Covariates therefore never
#' create or change a cluster. They do sharpen each user's membership, in [partition()],
#' [augment()][augment.dppl_fit] and [predict()][predict.dppl_fit]. [regroup()] draws the regression
#' again for its new clusters.
#'
#' Text and logical columns are factors, and so is a number with only two values. A number with ten
#' values or more may have a curved effect. A missing value is a level of its own. A horseshoe prior
#' shrinks the covariates that explain nothing, so that adding one costs almost nothing.
#' `vignette("mixture-model")` has the details.
#'
#' A factor may have 100 levels, and all covariates together 300 columns. A factor takes a column
#' per level, and a number up to four.
#'
#' @param fit A fit from [dppl_fit()] with `covariates`.
#' @param level The probability inside each interval.
#' @return A data frame with the columns `variable`, `level` (as text), `cluster`, and `share` with
#'   its credible interval `lower` to `upper`.
#' @references Bakk, Z. and Kuha, J. (2018). Two-step estimation of models between latent classes
#'   and external variables. *Psychometrika* 83, 871-892.
#' @examples
#' fit <- dppl_fit(
#'   topmodel,
#'   format = "pairs", user = "user", n_clusters = 2, iter = 200,
#'   covariates = topmodel_users[c("user", "gender", "age")]
#' )
#' covariate_effects(fit)
#' predict(fit, covariates = data.frame(gender = "female", age = 60), type = "prob")
#' @export
covariate_effects <- function(fit, level = 0.95) {
  fit <- check_fit(fit)
  check_number(level, 0, 1)
  check_has_covariates(fit)
  summaries <- t(apply(fit$clusters$regression$shares, 2, mean_and_interval, level))
  colnames(summaries)[1] <- "share"
  data.frame(effect_labels(fit), summaries)
}

check_has_covariates <- function(fit, call = caller_env()) {
  if (is.null(fit$covariates)) {
    cli::cli_abort(
      c("The fit has no covariates.", i = "Give {.arg covariates} to {.fn dppl_fit}."),
      call = call
    )
  }
}

effect_labels <- function(fit) {
  labels <- lapply(fit$clusters$regression$coding, `[[`, "labels")
  rows <- data.frame(variable = rep(names(labels), lengths(labels)), level = unname(unlist(labels)))
  cbind(vctrs::vec_rep_each(rows, fit$clusters$n), cluster = cluster_labels(fit))
}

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
  effort <- fit$settings$regression_effort %||% 1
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

# For each covariate, the draws of the share on which the chains agree least.
effect_draws <- function(fit) {
  shares <- fit$clusters$regression$shares
  if (NROW(shares) <= 1) {
    return(list())
  }
  labels <- effect_labels(fit)
  draws <- lapply(asplit(shares, 2), matrix, ncol = length(fit$chains))
  names(draws) <- sprintf("share[%s,%s=%s]", labels$cluster, labels$variable, labels$level)
  spread <- vapply(draws, function(x) diff(range(colMeans(x))) / stats::sd(x), 0)
  worst_first <- order(-spread)
  draws[sort(worst_first[!duplicated(labels$variable[worst_first])])]
}

plot_covariates <- function(fit, n_clusters, call = caller_env()) {
  check_has_covariates(fit, call)
  effects <- covariate_effects(fit)
  effects$place <- factor(-rep(seq_len(nrow(effects) / fit$clusters$n), each = fit$clusters$n))
  labels <- stats::setNames(short_labels(effects$level, 24), effects$place)
  effects$variable <- factor(effects$variable, unique(effects$variable))
  shown <- leading_groups(cluster_shares(fit), n_clusters)
  titles <- group_titles("Cluster", cluster_labels(fit, shown))
  effects$panel <- factor(as.integer(effects$cluster), shown, titles)
  overall <- data.frame(panel = factor(titles, titles), share = cluster_shares(fit)[shown])
  ggplot2::ggplot(effects[!is.na(effects$panel), ], ggplot2::aes(.data$share, .data$place)) +
    ggplot2::geom_vline(ggplot2::aes(xintercept = .data$share), overall, colour = "grey55") +
    ggplot2::geom_linerange(ggplot2::aes(xmin = .data$lower, xmax = .data$upper), colour = ink) +
    ggplot2::geom_point(colour = ink) +
    ggplot2::facet_grid(variable ~ panel, scales = "free_y", space = "free_y", switch = "y") +
    ggplot2::scale_x_continuous(labels = percent_labels, limits = c(0, NA), n.breaks = 4) +
    ggplot2::scale_y_discrete(labels = labels) +
    ggplot2::labs(
      x = "The cluster's share", y = NULL,
      caption = "Lines are 95% credible intervals. Grey marks the share among all users."
    ) +
    plot_theme() +
    ggplot2::theme(
      strip.placement = "outside", strip.text.y.left = ggplot2::element_text(angle = 0, hjust = 1)
    )
}
