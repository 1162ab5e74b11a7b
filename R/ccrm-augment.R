#' Each user's tastes
#'
#' How each user's items divide among the features of a factorisation.
#'
#' A user's share of a feature is the part of the user's expected rate, over all items, that comes
#' from that feature. The prior pulls a user with few items towards the mix of all users.
#'
#' @param x A fit from [ccrm_fit()].
#' @param new_data Other users, in any form that [as_orderings()] takes. Items that the fit never
#'   saw are left out, with a message.
#' @param ... Passed to [as_orderings()] with `new_data`, and otherwise empty.
#' @inheritParams dppl_fit
#' @return A data frame with a row per user. It has the `user`, the user's strongest reported
#'   feature as `.feature`, a share for each reported feature in `.share_1`, `.share_2` and so on,
#'   and the share of all other features as `.remainder`. The shares and the remainder sum to 1.
#' @seealso [plot.ccrm_fit()] draws these shares, with `type = "tastes"`.
#' @examples
#' x <- simulate_ccrm(n_users = 500, rank = 2, alpha = 40)$orderings
#' fit <- ccrm_fit(x[1:490], rank = 2, iter = 100)
#' head(augment(fit))
#' augment(fit, new_data = x[491:500])
#' @export
augment.ccrm_fit <- function(x, new_data = NULL, ..., threads = getOption("dppl.threads", 2)) {
  x <- check_fit(x, "ccrm_fit")
  check_threads(threads)
  histories <- link_histories(x$data, new_data, ...)
  check_result_size(as.double(length(histories)) * x$settings$rank, "Ask for fewer users.")
  shares <- if (is.null(new_data)) {
    fitted_user_shares(x)
  } else {
    distinct <- distinct_lists(histories)
    new_weights <- function(state) cpp_new_user_weights(distinct$lists, state, threads)
    user_shares(x, new_weights)[distinct$of_user, , drop = FALSE]
  }
  columns <- lapply(seq_len(ncol(shares)), function(feature) shares[, feature])
  list2DF(c(
    list(user = user_ids(histories), .feature = strongest_feature(shares)),
    rlang::set_names(columns, sprintf(".share_%d", seq_along(columns))),
    list(.remainder = pmax(round(1 - rowSums(shares), 10), 0))
  ))
}

fitted_user_shares <- function(fit, users = TRUE) {
  user_shares(fit, function(state) floats_from_bits(state$mean$users[, users, drop = FALSE]))
}

# Users by reported features. `weights_in` takes a chain's state, and gives features by users.
user_shares <- function(fit, weights_in) {
  sums <- 0
  remainder <- NULL
  for (chain in seq_along(fit$chains)) {
    state <- fit$chains[[chain]]$state
    match <- fit$matches[[chain]]
    rates <- t(weights_in(state) * cpp_feature_sizes(state$mean$items))
    shares <- cbind(0, rates / rowSums(rates))[, match + 1, drop = FALSE]
    sums <- sums + shares
    if (is.null(remainder) && all(match > 0)) remainder <- 1 - rowSums(shares)
  }
  # As in mean_shares(), the reference says how much the features hold together.
  n_chains <- Reduce(`+`, lapply(fit$matches, sign))
  means <- sums / rep(n_chains, each = nrow(sums))
  means * (1 - remainder) / rowSums(means)
}

strongest_feature <- function(shares) {
  if (ncol(shares) == 0) rep(NA_integer_, nrow(shares)) else max.col(shares, "first")
}
