#' Who is in which cluster
#'
#' `partition()` gives each user the cluster that holds them in most draws. Users with the same list
#' and covariates get the same one. [regroup()] says what the clusters are, and
#' [augment()][augment.dppl_fit] how sure each user's is. `partition_draws()` gives the draws
#' themselves, which take no account of covariates.
#'
#' Where clusters overlap, the number of users that `partition()` gives a cluster is no estimate of
#' its share, and may even be 0. [summary()][summary.dppl_fit] has the shares.
#'
#' @param fit A fit from [dppl_fit()].
#' @param type Whether to give each user's component, or that component's cluster.
#' @return `partition()`: an integer per user, or a factor if the clusters have names. It is named
#'   by user id. Cluster 1 has the largest share.
#'
#'   `partition_draws()`: an integer matrix of draws by users, one chain after the other. The labels
#'   of components mean nothing across rows, and those of clusters are the numbers of `partition()`.
#'   It has every kept sweep while those take under 64 MB, at 4 bytes per user and draw, and for
#'   clusters at most about 4,000. Past that it has evenly spaced sweeps and each chain's last;
#'   `draws_mb` in [dppl_control()] raises the budget.
#' @examples
#' fit <- dppl_fit(dublin_west[1:500], iter = 100)
#' table(partition(fit))
#'
#' # The probability that the first two voters are in one cluster.
#' draws <- partition_draws(fit, "clusters")
#' mean(draws[, 1] == draws[, 2])
#' @export
partition <- function(fit) {
  fit <- check_fit(fit)
  stats::setNames(cluster_labels(fit, user_clusters(fit)$label), id_text(user_ids(fit$data)))
}

#' @rdname partition
#' @export
partition_draws <- function(fit, type = c("components", "clusters")) {
  fit <- check_fit(fit)
  draws <- if (rlang::arg_match(type) == "clusters") {
    clustered_draws(fit)
  } else {
    list(labels = stored_draws(fit, "labels"))
  }
  n_values <- as.double(length(draws$labels)) * length(fit$data)
  check_result_size(n_values, "Fit with a smaller `draws_mb`.")
  draws <- do.call(rbind, labels_by_user(fit, draws$labels, draws$clusters))
  colnames(draws) <- id_text(user_ids(fit$data))
  draws
}

# Draws of counted rows are stored as runs, whose users are shuffled here. With `clusters`, gives
# each component's cluster in its place.
labels_by_user <- function(fit, draws, clusters = NULL) {
  are_runs <- which(!vapply(draws, function(draw) is.null(attr(draw, "run_length")), NA))
  if (length(are_runs) > 0) {
    prepared <- list(labelled_users(fit))
    draws[are_runs] <- Map(cpp_expand_labels, prepared, draws[are_runs], fit$seeds[1] + are_runs)
  }
  if (is.null(clusters)) draws else Map(`[`, clusters, draws)
}

#' The distance between two partitions
#'
#' The variation of information of Meila (2007): `H(a | b) + H(b | a)`. It is 0 only when the two
#' partitions have the same groups, whatever their labels.
#'
#' @param a,b A label per user, for the same users in the same order. If both are named by the same
#'   user ids, they are matched by name.
#' @param base The base of the logarithm: `exp(1)` for nats, 2 for bits.
#' @return A number from 0 to the logarithm of the number of users.
#' @references Meila, M. (2007). Comparing clusterings: an information based distance.
#'   *Journal of Multivariate Analysis* 98, 873-895.
#' @examples
#' variation_of_information(c(1, 1, 2, 2), c("b", "b", "a", "a"))
#' variation_of_information(c(1, 1, 2, 2), c(1, 1, 1, 1), base = 2)
#' @export
variation_of_information <- function(a, b, base = exp(1)) {
  if (!is_number(base) || base <= 1) {
    stop_argument(base, "a number above 1", "base", rlang::current_env())
  }
  codes_a <- label_codes(a)
  codes_b <- label_codes(b)
  if (length(a) != length(b)) {
    cli::cli_abort("{.arg a} has {length(a)} label{?s} and {.arg b} has {length(b)}.")
  }
  by_name <- match(names(a), names(b))
  if (length(by_name) > 0 && !anyNA(by_name) && !anyDuplicated(by_name)) {
    codes_b <- codes_b[by_name]
  }
  cpp_variation_of_information(codes_a, codes_b) / log(base)
}

label_codes <- function(x, arg = caller_arg(x), call = caller_env()) {
  if (!is.atomic(x) || length(x) == 0 || anyNA(x)) {
    stop_argument(x, "a vector of labels with none missing", arg, call)
  }
  match(x, unique(x))
}
