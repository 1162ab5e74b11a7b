#' Predict links from a factorisation
#'
#' The probability that a user has an item, for given pairs. It is the model's probability for the
#' pair, whether or not the fit's data held that link.
#'
#' On data of up to 5,000 entries, it is the mean over the stored draws. On larger data it is the
#' mean over the chains of the probability at their mean weights, which varies far less. An interval
#' comes from the means and variances of the user's and the item's weights over all kept sweeps. It
#' treats those weights as independent, which makes it a little too wide.
#'
#' @param object A fit from [ccrm_fit()].
#' @param new_data A data frame with a row per pair.
#' @param ... Must be empty.
#' @param user,item The names of the columns that hold the ids.
#' @param interval Whether to add credible intervals.
#' @param level The probability inside each interval.
#' @inheritParams dppl_fit
#' @return A probability per row, or with `interval = TRUE` a data frame with the columns `user`,
#'   `item`, `probability`, `lower` and `upper`. A pair whose user or item the fit never saw gets
#'   `NA`, with a message. For new users, see [recommend()] and [update()][update.ccrm_fit].
#' @examples
#' sim <- simulate_ccrm(n_users = 200, rank = 2)
#' fit <- ccrm_fit(sim$orderings, rank = 2, iter = 100)
#' pairs <- data.frame(user = 1:3, item = c(1, 1, 2))
#' predict(fit, pairs)
#' predict(fit, pairs, interval = TRUE)
#' @export
predict.ccrm_fit <- function(object, new_data, ..., user = "user", item = "item", interval = FALSE,
                             level = 0.95, threads = getOption("dppl.threads", 2)) {
  check_dots_unused(...)
  object <- check_fit(object, "ccrm_fit")
  check_number(level, 0, 1)
  check_threads(threads)
  if (check_flag(interval) && count_kept_sweeps(object) < ccrm_options$min_interval_draws) {
    cli::cli_abort(c("The fit has too few sweeps for intervals.", i = "{.fn update} adds more."))
  }
  pairs <- read_pairs(if (!missing(new_data)) new_data, user, item)
  numbers <- number_pairs(pairs, object$data)
  draws <- estimate_draws(object)$draws
  probability <- cpp_link_probabilities(draws, numbers$user, numbers$item, threads)[numbers$of_row]
  if (!interval) {
    return(probability)
  }
  moments <- lapply(fit_states(object), cpp_rate_moments, numbers$user, numbers$item, threads)
  rates <- gamma_interval(pool_moments(moments), level, count_kept_sweeps(object))
  bounds <- lapply(rates, function(rate) -expm1(-rate)[numbers$of_row])
  list2DF(c(pairs, list(probability = probability), bounds))
}

read_pairs <- function(new_data, user, item, call = caller_env()) {
  if (!is.data.frame(new_data)) {
    stop_argument(new_data, "a data frame of users and items", "new_data", call)
  }
  wanted <- log_columns(user, item, NULL, NULL, call)
  origin <- list(name = "`new_data`", unit = "pair")
  lapply(locate_columns(wanted, names(new_data), origin, call), function(column) {
    check_id_type(new_data[[column]], "The ids in `new_data`", call)
    new_data[[column]]
  })
}

# The fit's numbers for the pairs that it knows, and each row's place among those.
number_pairs <- function(pairs, data) {
  user <- match_ids(pairs$user, data$users)
  item <- match_ids(pairs$item, data$items)
  is_known <- !is.na(user) & !is.na(item)
  if (!all(is_known)) {
    cli::cli_inform(
      "{sum(!is_known)} pair{?s} {?has/have} a user or an item that the fit never saw, and no
       probability. The first is in row {which.min(is_known)}."
    )
  }
  of_row <- replace(cumsum(is_known), !is_known, NA)
  list(user = user[is_known], item = item[is_known], of_row = of_row)
}

#' @rdname recommend
#' @export
recommend.ccrm_fit <- function(fit, new_data = NULL, n = 10, ..., # nolint: object_name_linter.
                               candidates = NULL, users = NULL, exclude = NULL,
                               threads = getOption("dppl.threads", 2)) {
  fit <- check_fit(fit, "ccrm_fit")
  data <- fit$data
  request <- recommendation_request(data, n, candidates, threads)
  estimates <- estimate_draws(fit)
  histories <- link_histories(data, new_data, ...)
  if (is.null(new_data)) {
    rows <- seq_len(count_rows(data))
    distinct <- list(lists = update_orderings(data, users = rows), of_user = rows)
    estimates$parameters <- list()
  } else {
    distinct <- distinct_lists(histories)
    used <- spaced(length(estimates$draws), ccrm_options$max_new_user_draws)
    estimates <- lapply(estimates, `[`, used)
  }
  request <- c(request, estimates)
  recommend_with(
    cpp_ccrm_top_items, request, histories, data$items, users, exclude,
    distinct = distinct
  )
}

link_histories <- function(data, new_data, ..., .call = caller_env()) {
  time <- time_argument(new_data, ...)
  rlang::inject(histories_for(data, new_data, ..., !!!time, scores_unseen = FALSE, call = .call))
}
