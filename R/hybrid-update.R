#' Add new orders to a recommender
#'
#' Takes in new events without a refit, such as yesterday's orders. They may come from new customers
#' and hold new items.
#'
#' The events are added to their users' histories. Popularity, recent sales and the rates of
#' re-orders are counted again. Related items are found again for new items, and for those whose
#' sales have grown the most. The rest of the model stays as it is, and so do the validation figures
#' that the fit prints. So call [hybrid_fit()] again from time to time. A message reminds you once
#' the data has grown by half.
#'
#' An event that the fit already has, with the same user, item and time, is not counted twice. If
#' the fit's data has dates, the new data needs them too. If either has no times, the new events are
#' put at the end of their users' histories.
#'
#' The limits are those of [hybrid_fit()]. Rows with counts in `weights` are copied once for each
#' user, and it is an error if that adds more than 1 million users or 20 million entries.
#'
#' @param object A fit from [hybrid_fit()].
#' @param new_data The new events, in any form that [as_orderings()] takes.
#' @param ... Passed to [as_orderings()], such as the names of columns.
#' @inheritParams dppl_fit
#' @return A `hybrid_fit` of all the events.
#' @examples
#' shop <- retail[retail$user < 12800, ]
#' is_new <- shop$time >= as.POSIXct("2011-12-08", tz = "UTC")
#' fit <- hybrid_fit(shop[!is_new, ])
#' fit <- update(fit, shop[is_new, ])
#' recommend(fit, users = 12748, n = 3, repeats = TRUE)
#' @export
update.hybrid_fit <- function(object, new_data, ..., threads = getOption("dppl.threads", 2)) {
  call <- rlang::current_env()
  fit <- check_fit(object, "hybrid_fit")
  rlang::check_required(new_data)
  check_threads(threads)
  new <- check_no_tasks(read_new_data(new_data, fit$data, ..., .call = call), call)
  fit$data <- merge_events(expand_counts(fit$data, call), expand_counts(new, call), call)
  if (predates_events(fit)) fit$data <- without_events(fit$data)
  check_fit_size(length(fit$data), "users", hybrid_limits, call)
  check_hybrid_size(fit$data, fit$settings)
  is_new <- is.na(fit$numbers[seq_along(fit$data$items)]) & item_counts(fit$data) > 0
  fit$items <- c(fit$items, which(is_new))
  fit$numbers <- numbers_of(fit$items, length(fit$data$items))
  log <- event_log(fit$data, with_days = fit$signals$has_calendar)
  log <- renumber_log(log, fit$numbers, length(fit$items))
  if (fit$signals$has_calendar) report_long_pause(fit$signals$sales$dates, last_day(log))
  fit$signals <- update_signals(fit$signals, log, fit$settings, threads)
  if (length(log$item) > hybrid_options$max_growth * fit$n_fitted_events) {
    cli::cli_inform(
      "The data has grown by {percent(length(log$item) / fit$n_fitted_events - 1)} since it was
       fitted. A refit with {.fn hybrid_fit} would recommend better."
    )
  }
  fit
}

# One mistyped year would make all other sales look old.
report_long_pause <- function(before, now) {
  if (now - before > hybrid_options$max_days_per_update) {
    cli::cli_warn(c(
      "{.arg new_data} moves the last date from {(.Date(floor(before)))} to {(.Date(floor(now)))}.",
      i = "Check its dates. If they are right, refit with {.fn hybrid_fit}."
    ))
  }
}

update_signals <- function(signals, log, settings, threads) {
  settings$has_repeats <- isTRUE(settings$has_repeats)
  counts <- count_signals(log, settings, last_day(log))
  n_new_items <- log$n_items - length(signals$n_users)
  # New items have no latent features.
  width <- length(signals$latent$values) / length(signals$n_users)
  signals$latent$values <- c(signals$latent$values, integer(n_new_items * width))
  signals[names(counts)] <- counts

  growth <- counts$n_users / c(signals$n_linked, double(n_new_items))
  stale <- order(-growth)[seq_len(sum(growth > 1))]
  budget <- max(hybrid_options$relinked_share * sum(counts$n_users), hybrid_options$min_relinked)
  is_relinked <- cumsum(counts$n_users[stale]) <= budget | growth[stale] >= 2
  link_items(signals, log, stale[is_relinked], settings, threads)
}
