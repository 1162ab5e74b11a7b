#' The groups that a fit found
#'
#' `partition()` gives one cluster per user. It starts from the stored draw that is closest to the
#' others, matches each draw's clusters to it, and gives each user the cluster that most draws
#' give. Unless `n_clusters` was set, it also joins clusters that the draws hardly tell apart: those
#' where a user's cluster in a draw explains under a tenth of the entropy of which of the two the
#' user is in, or under a third if their shares of first choices have a cosine of 0.8 or more.
#' `partition_draws()` gives the draws themselves.
#'
#' @param fit A fit from [dppl_fit()].
#' @return `partition()`: an integer per user, named by user id. Cluster 1 is the largest.
#'
#'   `partition_draws()`: an integer matrix of draws by users, one chain after the other. Labels
#'   mean nothing across rows. It has every kept sweep while those take under 64 MB, at 4 bytes per
#'   user and draw. Past that it has evenly spaced sweeps and each chain's last; `draws_mb` in
#'   [dppl_control()] raises the budget.
#' @examples
#' fit <- dppl_fit(dublin_west[1:500], iter = 100)
#' table(partition(fit))
#'
#' # The probability that the first two voters are in one group.
#' draws <- partition_draws(fit)
#' mean(draws[, 1] == draws[, 2])
#' @export
partition <- function(fit) {
  fit <- check_fit(fit)
  stats::setNames(fit$estimate$label, id_text(user_ids(fit$data)))
}

#' @rdname partition
#' @export
partition_draws <- function(fit) {
  fit <- check_fit(fit)
  draws <- do.call(rbind, stored_draws(fit, "labels"))
  colnames(draws) <- id_text(user_ids(fit$data))
  draws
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

# How much further apart the chains' last partitions are than each is from its own midway one,
# in nats and beyond what chance explains.
partition_gap <- function(draws, n_chains) {
  per_chain <- length(draws) / n_chains
  if (n_chains == 1 || per_chain == 1) {
    return(0)
  }
  last <- draws[seq_len(n_chains) * per_chain]
  midway <- draws[seq_len(n_chains) * per_chain - ceiling(per_chain / 2)]
  mean_distance <- function(a, b) mean(mapply(cpp_variation_of_information, a, b))
  gap <- mean_distance(last, c(last[-1], last[1])) - mean_distance(last, midway)
  max(gap - 3 / sqrt(length(last[[1]])), 0)
}

# By user, a label from 1 for the first item, or for having none.
first_choices <- function(data) {
  first <- ifelse(row_sizes(data) > 0, data$item[data$start[-length(data$start)] + 1L], 0L)
  match(first, unique(first))[user_rows(data)]
}
