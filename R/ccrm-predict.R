#' Predict links from a factorisation
#'
#' The probability that a user has an item, for given pairs. It is the model's probability for the
#' pair, whether or not the fit's data held that link.
#'
#' On data of up to 5,000 entries, it is the mean over the stored draws. On larger data it is the
#' mean over the chains of the probability at their mean weights, which varies far less. Intervals
#' come from the stored draws, and need ten; [ccrm_control()] sets their budget.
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
  if (check_flag(interval) && !has_intervals(object)) {
    cli::cli_abort(c(
      "The fit stores too few draws for intervals.",
      i = "Fit with more sweeps, or a larger {.arg draws_mb} in {.fn ccrm_control}."
    ))
  }
  pairs <- read_pairs(if (!missing(new_data)) new_data, user, item)
  numbers <- number_pairs(pairs, object$data)
  probabilities_from <- function(draws) {
    probabilities <- cpp_link_probabilities(draws, numbers$user, numbers$item, level, threads)
    lapply(probabilities, `[`, numbers$of_row)
  }
  probability <- probabilities_from(estimate_draws(object)$draws)$probability
  if (!interval) {
    return(probability)
  }
  bounds <- probabilities_from(stored_draws(object, "snapshots"))
  list2DF(c(pairs, list(probability = probability), interval_around(object, probability, bounds)))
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
  histories <- histories_for(data, new_data, ..., scores_unseen = FALSE)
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
