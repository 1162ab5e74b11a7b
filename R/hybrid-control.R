#' Rare settings of the recommender
#'
#' Settings of [hybrid_fit()] that few users need to change.
#'
#' @param penalty The penalty of the ridge regression, or `NULL` to choose it by validation. To keep
#'   rounding errors small, it is raised to at least 1/2,000 of the number of users of the most
#'   popular item.
#' @param signals The signals to use, which [hybrid_fit()] describes. One more is `"latent"`:
#'   non-negative features of users and items, as in Poisson factorisation. It is not a default,
#'   since it has added nothing to the others on any log tried.
#' @param ridge_items The largest number of items in the ridge regression, up to 20,000. It takes
#'   the most popular items, and on a small log it may take fewer. Its time grows with the cube of
#'   this number, and its memory is 4 bytes times the square.
#' @param n_links The number of related items that are kept for each item, in each of the signals
#'   `together`, `after` and `next`. A rare item keeps at most 20 for each of its users.
#' @param rank The number of features of the signal `"latent"`.
#' @param shortlist The number of items that are shortlisted for each user.
#' @param validation_share The share of the events that is held out for tuning. With `aim = "soon"`,
#'   this is also how far ahead the ranking looks.
#' @param validation_users The largest number of users whose events are held out for tuning. At most
#'   three times as many baskets are used.
#' @return A list of class `hybrid_control`.
#' @examples
#' control <- hybrid_control(signals = c("together", "after"), shortlist = 50)
#' hybrid_fit(retail[retail$user < 12600, ], control = control)
#' @export
hybrid_control <- function(penalty = NULL,
                           signals = c("ridge", "together", "after", "next", "sequence",
                                       "lateness", "calendar"),
                           ridge_items = 4096, n_links = 100, rank = 32, shortlist = 128,
                           validation_share = 0.2, validation_users = 5000) {
  known <- c(eval(formals()$signals), "latent")
  control <- list(
    penalty = check_number(penalty, 1e-3, 1e9, allow_null = TRUE),
    signals = rlang::arg_match(signals, known, multiple = TRUE),
    ridge_items = check_count(ridge_items, max = 20000),
    n_links = check_count(n_links, max = 1e4),
    rank = check_count(rank, max = 1024),
    shortlist = check_count(shortlist, min = hybrid_options$n_validated, max = 1e4),
    validation_share = check_number(validation_share, 0.001, 0.5),
    validation_users = check_count(validation_users)
  )
  n_values <- 16 * shortlist * max_examples(control)
  check_result_size(n_values, "Lower `shortlist` or `validation_users`.")
  structure(control, class = "hybrid_control")
}
