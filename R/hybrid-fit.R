#' Fit a recommender that knows order, baskets, re-orders and dates
#'
#' Learns what each user takes next from what they have had, when they had it, and what went
#' together. It needs no tuning, and it also works when no order is known. One fit recommends for
#' the next visit or for an open basket, with or without re-orders: see [recommend.hybrid_fit()].
#'
#' @section Signals:
#' Some signals lead from the items of a history to other items.
#' * `ridge` is a ridge regression of owning each item on owning the others (EASE, Steck 2019). It
#'   separates direct dependence from chains of it, and covers the most popular items.
#' * `together` is how often two items share a basket, or come close in a history.
#' * `after` is how often one item follows another, and counts less the more came between.
#' * `next` is the same for the very next basket. It is used only with `aim = "next"`.
#' * `sequence` is a small recurrent neural network that predicts the very next item. It is used
#'   only with `aim = "next"`, and only if the log has about 40 baskets or more for each item.
#'
#' The first four are summed over the history in several views: the `whole` of it, its `recent`
#' items, its `last` few items, and its `latest` basket. The items of a basket weigh the same. With
#' `aim = "next"`, `together` is also followed for two steps, which joins items that few
#' users have both of.
#'
#' Other signals describe the item itself. Its popularity is always used.
#' * `calendar` is how well the item has sold in the last days, weeks and months, and how new it is.
#'   It needs times of the class `Date` or `POSIXct`, or text that is a date. Numbers give only an
#'   order, even if they are seconds since 1970.
#' * `lateness` is how much the item keeps to the ends of histories, as new and seasonal items do.
#'   Without the calendar, the sales at the ends of histories also stand in for recent sales.
#'
#' @section Ranking:
#' A first pass mixes the signals into a rough score for every item, and shortlists the best. A
#' conditional logit then ranks the shortlist. Its terms are the logarithms of the signals and their
#' squares, and its weights vary with the length of the history and the size of the last basket. A
#' small neural network corrects the logit if the gain is large and clear. Items off the shortlist
#' share the remaining probability in proportion to their rough scores.
#'
#' If users have items more than once, a second ranker of the same kind orders each user's own
#' items. It knows how often and how lately the user had the item, and how often other users come
#' back to it. With the calendar, it also knows the days since the last purchase and the usual gap.
#' A logistic regression gives the probability that the next item is a re-order at all, which puts
#' both kinds of item on one scale.
#'
#' @section Tuning:
#' The fit holds out the latest events, fits the signals to the rest, and learns the ridge's penalty
#' and the rankers from what was held out. With the calendar, it holds out everything after one
#' date, so that it never learns from the future. Otherwise it holds out the ends of the histories,
#' as [split_histories()] does. A small log is split four times, each time for other users.
#'
#' The next visit and the open basket get their own rankers. If the data can answer only one of
#' these questions, that ranker serves both. Cross-validation over the users shrinks the ranking of
#' new items toward the ridge alone or the bestsellers alone, unless it clearly beats them. If the
#' data shows nothing personal, everyone gets the bestsellers. Last, the signals are fitted again to
#' all the data. [set.seed()] fixes the result, whatever the number of threads.
#'
#' @section Limits:
#' A fit takes at most 20 million users and 500 million events, with weights counted out. Its time
#' grows in proportion to the events. The only large dense matrix is the ridge's, of 64 MB at most
#' by default, and the rest takes at most 2.6 kB per item.
#'
#' With a few hundred short histories, validation sees few hits. The fit then often gives the
#' bestsellers, even where more data would show personal tastes.
#'
#' The calendar takes the log's last date for today, and it does not know that a season comes back
#' each year. It is left out if few users have recent events, or if the events dwindle toward the
#' end of the log. A printed fit that uses it says up to which date it has counted the sales.
#'
#' Quantities, prices and descriptions are not used, so only items that some user has had can be
#' recommended.
#'
#' @param x Histories, in any form that [as_orderings()] takes. Items with equal times are a basket,
#'   and an item that is twice in one basket counts once.
#' @param ... Passed to [as_orderings()], such as the names of columns, or `time = NULL`.
#' @param aim What the order of the new items should get right. `"soon"` aims at all that a user
#'   takes in the near future, which is about a fifth of a history. `"next"` aims at the very next
#'   item or basket, and takes longer to fit.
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
