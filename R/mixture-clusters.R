#' Choose or name a fit's clusters
#'
#' A *component* is one set of Plackett-Luce weights in one draw of the sampler. A *cluster* is a
#' group of similar components, and is what the fit reports. `regroup()` gives the same fit with
#' another number of clusters, or with names for them. It does not run the chains, so it takes a
#' moment, and it changes no prediction of a list or an item. `plot(fit, "splits")` helps to choose.
#'
#' @section How components are grouped:
#' The components of the stored draws are pooled, and grouped by k-means on the square roots of
#' their weights, each counting by its share. In every draw, each component then belongs to the
#' cluster with the nearest centre. That gives each cluster a share and weights in every draw, and
#' each user a probability of being in it. Over more than 128 items, the square roots are first
#' hashed into 128 numbers, which keeps distances right to about a tenth.
#'
#' @section How many clusters:
#' 1. Groups that the draws keep apart are never joined, however many or small they are. Such a
#'    group is there in nearly every draw, and lies six standard deviations from every other. Three
#'    are enough between groups that are each a single component.
#' 2. Real people rarely fall into such groups, so the fit also tries more clusters, up to 12. It
#'    stops before a cluster that explains under an eighth of what the first split does.
#' 3. Of those numbers it takes the sharpest elbow: the one whose last cluster explains the most,
#'    relative to what one more would. It skips a number if any cluster comes and goes: if the
#'    standard deviation of its share is over 0.85 of the mean, or a chain has under half the mean.
#'
#' Groups whose weights are all but equal, with square roots less than 0.2 apart, are always one.
#'
#' In a fit with `n_clusters`, each occupied component is a cluster. Their number is the commonest
#' among the draws, and components are matched one to one between draws.
#'
#' @param fit A fit from [dppl_fit()].
#' @param n_clusters The number of clusters, at most the number of components in a draw. With `NULL`
#'   the fit chooses it again, unless `names` are given. [update()][update.dppl_fit] keeps the
#'   number.
#' @param names A distinct name for each cluster, largest first. Results then give clusters as a
#'   factor with these levels.
#' @return The fit, with its new clusters. Their [diagnostics()] may be worse than those that the
#'   run stopped at; `update()` runs on until they are good.
#' @examples
#' set.seed(1)
#' fit <- dppl_fit(dublin_west[1:1000], iter = 200)
#' fit <- regroup(fit, n_clusters = 2)
#' fit
#' table(partition(regroup(fit, names = c("larger", "smaller"))))
#' @export
regroup <- function(fit, n_clusters = NULL, names = NULL) {
  fit <- check_fit(fit)
  check_count(n_clusters, max = max(count_components(fit)), allow_null = TRUE)
  if (!is.null(n_clusters) || is.null(names)) {
    fit$settings$n_grouped <- n_clusters
    fit <- with_user_clusters(review(fit, default_threads()), default_threads())
  }
  fit$clusters$names <- check_cluster_names(names, fit$clusters$n)
  fit
}

default_threads <- function(call = caller_env()) {
  check_threads(getOption("dppl.threads", 2), call)
}

check_cluster_names <- function(names, n, call = caller_env()) {
  is_valid <- is.character(names) && length(names) == n && !anyDuplicated(names) &&
    !anyNA(names) && !any(names %in% c("", "new"))
  if (!is.null(names) && !is_valid) {
    cli::cli_abort(c(
      "{.arg names} must be {n} distinct string{?s}, one per cluster.",
      i = "None may be empty, or {.val new}, which {.fn predict} uses for a new cluster."
    ), call = call)
  }
  unname(names)
}

count_components <- function(fit) {
  lengths(fit$clusters$of_component)
}

# Each stored sketch's clusters by component, and the draws of the shares and leading weights.
find_clusters <- function(fit, threads, n = fit$settings$n_grouped) {
  sketches <- stored_draws(fit, "sketches")
  n <- n %||% if (is_finite_mixture(fit)) -1 else 0
  clusters <- cpp_group_components(sketches, length(fit$chains), length(fit$data), n, threads)
  with_cluster_draws(clusters, sketches)
}

with_cluster_draws <- function(clusters, sketches) {
  c(clusters, cpp_cluster_draws(sketches, clusters$of_component, clusters$n))
}

# At most `max_draws` stored draws of the labels, and the clusters of their components.
clustered_draws <- function(fit, max_draws = Inf) {
  places <- shared_places(fit, "labels", "sketches")
  chosen <- spaced(length(places), max_draws)
  list(
    labels = stored_draws(fit, "labels")[places[chosen]],
    clusters = fit$clusters$of_component[shared_places(fit, "sketches", "labels")[chosen]]
  )
}

with_user_clusters <- function(fit, threads) {
  if (!is.null(fit$covariates) && is.null(fit$clusters$regression)) {
    fit <- with_regression(fit, threads)
  }
  if (is.null(fit$clusters$users)) {
    draws <- clustered_draws(fit, mixture_options$max_votes)
    fit$clusters$users <- cpp_user_clusters(
      labelled_users(fit), draws$labels, draws$clusters, fit$clusters$n
    )
  }
  fit
}

# Which users are alike, in the form that reads stored labels.
labelled_users <- function(fit) {
  if (!is_panel_fit(fit)) {
    return(cpp_prepare_mixture(fit$data, fit$settings))
  }
  cpp_prepare_rows(row_weights(fit$data))
}

# Each user's `label` and its `probability`. They are stored by row, or in early fits by user.
user_clusters <- function(fit) {
  lapply(fit$clusters$users, function(values) {
    if (length(values) == length(fit$data)) values else values[user_rows(fit$data)]
  })
}

# Clusters as the user sees them: their numbers, or a factor of their names.
cluster_labels <- function(fit, numbers = seq_len(fit$clusters$n)) {
  names <- fit$clusters$names
  if (is.null(names)) numbers else factor(numbers, seq_along(names), names)
}

cluster_shares <- function(fit) {
  colMeans(fit$clusters$share)
}
