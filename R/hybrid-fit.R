#' Fit a recommender that knows order, baskets, re-orders and dates
#'
#' Learns from a log of purchases or clicks what each user is likely to take next. It tunes itself,
#' and it also works when the log has no times. One fit can recommend for a user's next visit or for
#' a basket that is still being filled, with or without items that the user had before (re-orders).
#' See [recommend.hybrid_fit()] for how to ask.
#'
#' You need the sections on signals, ranking and tuning only if you want to know how it works.
#'
#' @section Signals:
#' The recommender combines several sources of evidence, called signals. These signals relate the
#' items in a user's history to other items:
#' * `ridge` predicts whether a user has an item from the user's other items, by ridge regression
#'   (EASE, Steck 2019). It covers only the most popular items.
#' * `together` counts how often two items are in one basket, or close together in a history.
#' * `after` counts how often one item comes after another. A pair counts less if more items came
#'   between them.
#' * `next` is like `after`, but counts mainly the very next basket. It is used only with `aim =
#'   "next"`.
#' * `sequence` is a small recurrent neural network that predicts the very next item. It is used
#'   only with `aim = "next"`, and only if the log has at least 40 baskets per item.
#'
#' The first four are summed over the user's history with several weightings, called views. `whole`
#' weights all items equally, `recent` favours the later ones, `last` takes the last few, and
#' `latest` takes only the last basket. With `aim = "next"`, two items are also related if both go
#' `together` with a third.
#'
#' These signals describe the item itself, as does its popularity, which is always used:
#' * `calendar` says how well the item has sold in the last days, weeks and months, and how new it
#'   is. It needs times that are dates or date-times. Numbers give only an order, even if they are
#'   seconds since 1970.
#' * `lateness` says how much the item tends to come late in histories, as new and seasonal items
#'   do. If the log has no dates, it also treats the ends of the histories as recent sales.
#'
#' @section Ranking:
#' New items are ranked in two stages. The first gives every item a rough score, and keeps a
#' shortlist of the best. The second ranks the shortlist by a conditional logit on the signals,
#' whose coefficients vary with the length of the history and the size of the last basket. A small
#' neural network is added to the logit if it clearly improves it.
#'
#' If the log has re-orders, a second model of the same kind ranks each user's own items. It uses
#' how often and how recently the user had the item, and how often other users buy it again. With
#' dates, it also uses the days since the last purchase and the usual time between purchases. A
#' logistic regression then estimates how likely the next item is to be a re-order, so that
#' re-orders and new items can be ranked in one list.
#'
#' @section Tuning:
#' The fit sets aside the latest events as validation data, and computes the signals from the rest.
#' It chooses the ridge's penalty and the coefficients that best predict the validation data,
#' separately for the next visit and for the open basket. Then it computes the signals again from
#' all the data.
#'
#' With dates, the validation data is everything after one date. Otherwise it is the end of each
#' history, as in [split_histories()]. Unless the ranking of new items clearly beats two simple
#' baselines, the ridge alone and the bestsellers, it is moved toward the better of them. If the
#' data shows no personal tastes, everyone gets the bestsellers.
#'
#' [set.seed()] fixes the result, whatever the number of threads.
#'
#' @section Limits:
#' A fit takes at most 20 million users and 500 million events. A row with a count in `weights`
#' counts as that many users here, but is stored once. The time grows in proportion to the events,
#' plus a few seconds for the ridge if there are thousands of items. By default the ridge takes up
#' to 64 MB, and the other signals up to 2.6 kB per item.
#'
#' A few hundred short histories are too little to tune on. The fit then often gives the
#' bestsellers, even where more data would show personal tastes.
#'
#' The calendar treats the log's last date as today, and does not know that seasons come back each
#' year. It is not used if few users have recent events, or if sales fall off sharply at the end of
#' the log. If it is used, the printed fit says "sales up to" that date.
#'
#' Quantities, prices and descriptions are not used, so an item can be recommended only after some
#' user has had it.
#'
#' @param x Histories, in any form that [as_orderings()] takes. Items with equal times are a basket,
#'   and an item that is twice in one basket counts once.
#' @param ... Passed to [as_orderings()], such as the names of columns, or `time = NULL`.
#' @param aim How far ahead the ranking of new items should look. `"soon"` predicts all that a user
#'   takes in the near future, which is about the next fifth of a history. `"next"` predicts the
#'   very next item or basket, and takes longer to fit.
#' @param verbose Whether to report each stage.
#' @param control Rare settings, from [hybrid_control()].
#' @inheritParams dppl_fit
#' @return A `hybrid_fit`. It is plain R data, which [saveRDS()] can store.
#' @references
#' Steck, H. (2019). Embarrassingly shallow autoencoders for sparse data. *The World Wide Web
#' Conference*, 3251-3257.
#' @seealso [recommend.hybrid_fit()], [similar_items()], [recommend_users()], [update.hybrid_fit()],
#'   [summary.hybrid_fit()], [score_recommendations()]
#' @examples
#' set.seed(1)
#' parts <- split_histories(retail[retail$user < 12800, ], at = "2011-11-01", repeats = TRUE)
#' fit <- hybrid_fit(parts$train)
#' fit
#' recommend(fit, users = 12347, n = 3, repeats = TRUE)
#' score_recommendations(fit, parts, repeats = TRUE)
#' @export
hybrid_fit <- function(x, ..., aim = c("soon", "next"), threads = getOption("dppl.threads", 2),
                       verbose = interactive(), control = hybrid_control()) {
  frame <- rlang::current_env()
  aim <- rlang::arg_match(aim)
  check_threads(threads)
  check_flag(verbose)
  check_class(control, "hybrid_control", "hybrid_control")
  data <- distinct_events(read_fit_data(x, ..., .limits = hybrid_limits, .call = frame))
  check_hybrid_size(data, control)
  settings <- c(unclass(control), aim = aim, has_repeats = count_repeats(data) > 0)
  if (aim == "soon") settings$signals <- setdiff(settings$signals, c("next", "sequence"))
  stage <- function(text) if (verbose) cli::cli_progress_step(text, .envir = frame)

  stage("Choosing the penalty on a validation split")
  rounds <- validation_rounds(data, settings)
  settings$penalty <- choose_penalty(rounds, settings, threads)
  stage("Learning the blend")
  rounds <- lapply(rounds, with_signals, settings, threads)
  learned <- learn_blends(rounds, settings, threads)

  stage("Fitting all the data")
  log <- event_log(data, with_days = length(rounds[[1]]$dates) > 0)
  items <- popular_first(log)[seq_len(sum(item_counts(data) > 0))]
  numbers <- numbers_of(items, length(data$items))
  sequence <- renumber_sequence(rounds[[1]]$signals$sequence, numbers[rounds[[1]]$items])
  rm(rounds)
  log <- renumber_log(log, numbers, length(items))
  signals <- fit_signals(log, settings, threads, last_day(log), sequence = sequence)
  fit <- list(
    version = fit_version, data = data, settings = settings, penalty = settings$penalty,
    items = items, numbers = numbers, signals = signals, n_fitted_events = length(log$item)
  )
  structure(c(fit, learned), class = "hybrid_fit")
}

hybrid_limits <- list(users = 2e7, entries = 5e8, events = 5e8)

check_hybrid_size <- function(data, control, call = caller_env()) {
  check_fit_size(length(data$item) + count_repeats(data), "events", hybrid_limits, call)
  if ("latent" %in% control$signals) {
    n_values <- (count_rows(data) + length(data$items)) / 2 * control$rank
    check_result_size(n_values, "Lower `rank` in `hybrid_control()`.", call)
  }
}
