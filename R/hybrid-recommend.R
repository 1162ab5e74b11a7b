#' Recommend the next visit's items, or the open basket's
#'
#' The likeliest next items for each user of a [hybrid_fit()]. By default these are items that the
#' user has never had. With `repeats = TRUE`, re-orders and new items are ranked together.
#'
#' `score` is the probability that the item is the next new item that the user takes. With `repeats
#' = TRUE`, it is the probability that it is the next item of any kind. A user's scores sum to 1
#' over all items. To estimate the chance that an item is somewhere in the next basket, multiply its
#' score by the size that you expect the basket to have.
#'
#' `new_data` holds whole histories: what the fit knows about a user with the same id is not added
#' to them. To recommend for the cart of a known customer, add the cart with
#' [update()][update.hybrid_fit] and pick the customer with `users`, as in the last example.
#'
#' Items that the fit never saw are left out of a history, with a message. A user with an empty
#' history gets the bestsellers. If the fit uses dates, it recommends as of the last date in its
#' data, so keep it current with `update()`. Baskets in `new_data` that have no dates are taken to
#' be a week apart.
#'
#' Under a `future::plan()` other than `sequential`, blocks of users run on its workers, with the
#' same result.
#'
#' @param fit A fit from [hybrid_fit()].
#' @param open_basket `FALSE` asks what the user will take on the next visit. `TRUE` says that the
#'   user is still filling the last basket, and asks what else will go into it. In a log, the items
#'   of a basket have the same time. In a list, they are one vector, as in the example.
#' @param reasons How many of the user's own items to give as reasons for each recommendation.
#' @param repeats Whether items that the user has had may be recommended. An item in the open basket
#'   never is. A fit that dppl 0.1.0 saved needs a refit for this.
#' @inheritParams recommend
#' @return A data frame with the columns `user`, `item`, `rank` and `score`, best first. With
#'   `reasons`, the columns `because_1`, `because_2` and so on hold the user's items that add most
#'   to the score. They are `NA` if there are fewer such items, or if the fit just recommends
#'   bestsellers. The reason for a re-order is the item itself.
#' @examples
#' fit <- hybrid_fit(retail[retail$user < 12800, ])
#' head(recommend(fit, n = 2))
#' recommend(fit, users = 12347, n = 3, repeats = TRUE)
#'
#' basket <- list(ann = list(c("PINK REGENCY TEACUP AND SAUCER", "JUMBO BAG RED RETROSPOT")))
#' recommend(fit, basket, n = 4, open_basket = TRUE, reasons = 1)
#'
#' cart <- data.frame(user = 12347, item = "JUMBO BAG RED RETROSPOT", time = as.Date("2011-12-10"))
#' recommend(update(fit, cart), users = 12347, n = 3, open_basket = TRUE, repeats = TRUE)
#' @export
recommend.hybrid_fit <- function(fit, new_data = NULL, n = 10, ..., # nolint: object_name_linter.
                                 open_basket = FALSE, reasons = 0, candidates = NULL, users = NULL,
                                 repeats = FALSE, exclude = NULL,
                                 threads = getOption("dppl.threads", 2)) {
  fit <- check_fit(fit, "hybrid_fit")
  check_count(reasons, min = 0, max = 100)
  request <- recommendation_request(fit$data, n, candidates, threads)
  request["candidates"] <- list(if (!is.null(candidates)) sold_numbers(fit, request$candidates))
  request$repeats <- check_repeats(repeats, fit)
  asked <- hybrid_histories(fit, new_data, ...)
  request$model <- c(
    fit[c("signals", "blends", "items")],
    list(open_basket = check_flag(open_basket), numbers = asked$numbers)
  )
  n_users <- if (is.null(users)) length(asked$histories) else length(users)
  check_result_size(reasons * request$n * n_users, "Ask for fewer users or reasons.")
  request$reasons <- reasons
  items <- fit$data$items
  best <- recommend_with(hybrid_best_items, request, asked$histories, items, users, exclude)
  because <- startsWith(names(best), "because_")
  if (any(because)) best[because] <- lapply(best[because], function(item) items[item])
  best
}

# The core's numbers for positions among the labels, in rising order.
sold_numbers <- function(fit, positions) {
  numbers <- fit$numbers[positions]
  if (anyNA(numbers)) {
    cli::cli_inform("Left out {count_of(sum(is.na(numbers)), 'item')} that no fitted user has.")
  }
  sort(numbers)
}

predates_events <- function(fit) {
  is.na(fit$settings$has_repeats)
}

check_repeats <- function(repeats, fit, call = caller_env()) {
  if (check_flag(repeats, call = call) && predates_events(fit)) {
    cli::cli_abort(c(
      "The fit needs a refit to recommend re-orders: dppl 0.1.0 did not keep them.",
      i = "Call {.fn hybrid_fit} on the log itself, with its repeats."
    ), call = call)
  }
  if (repeats && !fit$settings$has_repeats) {
    rlang::inform("The fit learned from a log with no re-orders, so it recommends only new items.")
  }
  repeats
}

# The `histories`, and the core's `numbers` for their items.
hybrid_histories <- function(fit, new_data, ..., call = caller_env()) {
  if (is.null(new_data)) {
    check_dots_unused(..., .call = call)
    return(list(histories = fit$data, numbers = fit$numbers))
  }
  x <- check_no_tasks(read_new_data(new_data, fit$data, ..., .call = call), call)
  known <- match_ids(x$items, fit$data$items)
  unseen <- which(is.na(known) & item_counts(x) > 0)
  if (length(unseen) > 0) inform_unseen(x$items[unseen], "item", " of `new_data`")
  histories <- if (predates_events(fit)) without_events(x) else distinct_events(x)
  list(histories = histories, numbers = fit$numbers[known])
}

# As recommend_with() asks. Items are positions among the fit's labels.
hybrid_best_items <- function(data, model, candidates, n, repeats, reasons, threads) {
  log <- dated_log(data, model$signals)
  is_open <- rep(model$open_basket, count_rows(log))
  if (model$open_basket && anyNA(model$numbers)) is_open <- has_known_cart(log, model$numbers)
  log <- renumber_log(log, model$numbers, length(model$items))
  ask <- function(is_open) {
    blend <- blend_for(model, is_open)
    best <- cpp_hybrid_next_items(model$signals, blend, log, candidates, n, repeats, threads)
    because <- if (reasons > 0) reasons_for(best, model$signals, blend, log, reasons, threads)
    best$item <- model$items[best$item]
    c(best, lapply(because, function(item) model$items[item]))
  }
  best <- ask(model$open_basket)
  if (all(is_open == model$open_basket)) best else choose_by_user(is_open, best, ask(FALSE))
}

# The log, with the day on which each user is asked about: the fit's last, or the user's if that is
# later. Baskets without dates are taken to be evenly spaced, up to the fit's last day.
dated_log <- function(data, signals) {
  log <- event_log(data, signals$has_calendar && has_dates(data))
  log$today <- double()
  if (!signals$has_calendar) {
    return(log)
  }
  last_day <- signals$sales$dates
  sizes <- row_sizes(log)
  if (!has_dates(data)) {
    log$day <- last_day - hybrid_options$days_between_baskets * count_later_baskets(log)
  }
  log$today <- pmax(c(last_day, log$day)[1L + log$start[-1] * (sizes > 0)], last_day)
  log
}

# If the fit knows no item of a cart, the visit before it must not be taken for the cart.
has_known_cart <- function(log, numbers) {
  basket <- basket_numbers(log)
  row_sizes(log) == 0 | c(0L, basket)[log$start[-1] + 1L] %in% basket[!is.na(numbers[log$item])]
}

blend_for <- function(fit, open_basket) {
  blend <- fit$blends[[if (open_basket) "open_basket" else "next_visit"]] %||% fit$blends[[1]]
  blend$is_open <- open_basket
  blend
}

# Each user's rows of `first` or else of `second`, which have `n` by user and other fields by row.
choose_by_user <- function(takes_first, first, second) {
  n <- ifelse(takes_first, first$n, second$n)
  offsets <- row_offsets(c(first$n, second$n))[seq_along(n) + length(n) * !takes_first]
  rows <- sequence(n, from = offsets + 1L)
  c(list(n = n), Map(function(a, b) c(a, b)[rows], first[-1], second[-1]))
}

reasons_for <- function(best, signals, blend, log, n_reasons, threads) {
  found <- cpp_hybrid_reasons(signals, blend, log, best$item, best$n, n_reasons, threads)
  offsets <- row_offsets(found$n)[seq_along(found$n)]
  ranks <- stats::setNames(seq_len(n_reasons), paste0("because_", seq_len(n_reasons)))
  lapply(ranks, function(k) found$item[ifelse(found$n >= k, offsets + k, NA_integer_)])
}
