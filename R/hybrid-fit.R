#' Fit a recommender that knows order and baskets
#'
#' Learns what each user takes next from what they have, in what order they took it, and what went
#' together. It needs no tuning, and works when no order is known.
#'
#' @section Signals:
#' Four signals lead from each item of a history to the items that the user lacks.
#' * `ridge`: a ridge regression of owning each item on owning the others (EASE, Steck 2019). It
#'   separates direct dependence from chains of it, and covers the most popular items.
#' * `together`: how often an item shares a basket with this one, or comes close to it.
#' * `after`: how often an item follows this one, counting less the more came between.
#' * `latent`: non-negative features of users and items, as in Poisson factorisation, fitted by EM.
#'   They join items that few users have both of.
#'
#' Each signal is summed over the history in three views: the `whole` of it, leaning on its
#' `recent` items, and its `last` basket or few items. The items of a basket weigh the same. An item
#' also has its `popularity`, and its `lateness`: how much it keeps to the ends of histories, as new
#' and seasonal items do.
#'
#' @section Blend:
#' A first pass mixes `ridge`, `together`, `after` and popularity into a rough score for every
#' item, and shortlists the best. A conditional logit then ranks the shortlist, on the logarithm of
#' each signal in each view and on its square. Its weights vary with the length of the history and
#' the size of the last basket. Items off the shortlist share the remaining probability as the first
#' pass does.
#'
#' @section Tuning:
#' The fit holds out the ends of the histories as [split_histories()] does, fits the signals to the
#' rest, and learns the ridge's penalty and the blend from what was held out. The weights of the
#' views are how it learns how much recency matters. It learns two blends: for the next visit from a
#' cut between baskets, and for the open basket from a cut inside them. If the data can answer only
#' one of these questions, that blend serves both.
#'
#' Cross-validation over the users regularises each blend, and shrinks it toward the ridge alone
#' or popularity alone unless it clearly beats them. If the data shows nothing personal, everyone
#' gets the most popular items. Last, the signals are fitted again to all the data. [set.seed()]
#' fixes the result, whatever the number of threads.
#'
#' @section Limits:
#' The only dense matrix is the ridge's, for at most `ridge_items` items: 64 MB by default. The rest
#' takes at most 1.8 kB per item, and time in proportion to the entries. No BLAS is used. A fit
#' takes at most 20 million users and 500 million entries, with weights counted out.
#'
#' With a few hundred users, or a few thousand with three or four items each, validation sees few
#' hits, so its choices are noisy and vary with the seed.
#'
#' Only the order of a user's baskets is used, not their dates. Only items that some user has are
#' recommended, and never to a user who has them, so repeat purchases are not predicted.
#'
#' @param x Histories, in any form that [as_orderings()] takes. Items with equal times are a basket.
#' @param ... Passed to [as_orderings()], such as the names of columns, or `time = NULL`.
#' @param verbose Whether to report each stage.
#' @param control Rare settings, from [hybrid_control()].
#' @inheritParams dppl_fit
#' @return A `hybrid_fit`. It is plain R data, which [saveRDS()] can store.
#' @references
#' Steck, H. (2019). Embarrassingly shallow autoencoders for sparse data. *The World Wide Web
#' Conference*, 3251-3257.
#' @seealso [recommend.hybrid_fit()], [summary.hybrid_fit()], [score_recommendations()]
#' @examples
#' set.seed(1)
#' parts <- split_histories(retail[retail$user < 13000, ])
#' fit <- hybrid_fit(parts$train)
#' fit
#' head(recommend(fit, n = 3))
#' score_recommendations(fit, parts)
#' @export
hybrid_fit <- function(x, ..., threads = getOption("dppl.threads", 2), verbose = interactive(),
                       control = hybrid_control()) {
  check_threads(threads)
  check_flag(verbose)
  check_class(control, "hybrid_control", "hybrid_control")
  data <- read_fit_data(x, ..., .limits = list(users = 2e7, entries = fit_limits$entries))
  data <- expand_counts(data)
  check_result_size(
    (length(data) + length(data$items)) / 2 * control$rank, "Lower `rank` in `hybrid_control()`."
  )
  frame <- rlang::current_env()
  stage <- function(text) if (verbose) cli::cli_progress_step(text, .envir = frame)

  stage("Choosing the penalty on a validation split")
  split <- validation_split(data, control)
  penalty <- choose_penalty(split, control, threads)
  stage("Learning the blend")
  learned <- learn_blends(split, penalty, control, threads)
  rm(split)
  stage("Fitting all the data")
  items <- popular_first(data)
  structure(
    list(
      version = fit_version, data = data, settings = unclass(control), penalty = penalty,
      items = items, signals = fit_signals(renumber_items(data, items), penalty, control, threads),
      blends = learned$blends, validation = learned$validation
    ),
    class = "hybrid_fit"
  )
}

#' Rare settings of the recommender
#'
#' The sizes of the parts of [hybrid_fit()], and of its validation split.
#'
#' @param penalty The ridge's penalty, or `NULL` to choose it. It is raised to the users of the most
#'   popular item over 2,000, since single precision cannot be trusted with less.
#' @param signals The signals to use. Popularity is always used.
#' @param ridge_items The most items in the ridge, up to 20,000. It takes the most popular: 1,536,
#'   or one per user, or all with eight users or more, whichever is most. Its time grows with the
#'   cube of their number, and its memory is 4 bytes times the square.
#' @param n_links The most links that each item keeps, for `together` and again for `after`.
#' @param rank The number of latent features.
#' @param shortlist The number of items that the blend ranks for each user.
#' @param validation_share The share of each history that is held out for tuning. The ranking aims
#'   at that much of a user's future, so lower it to aim at the very next item.
#' @param validation_users The most users that each blend is learned from.
#' @return A list of class `hybrid_control`.
#' @examples
#' control <- hybrid_control(signals = c("together", "after"), shortlist = 50)
#' hybrid_fit(retail[retail$user < 12600, ], control = control)
#' @export
hybrid_control <- function(penalty = NULL,
                           signals = c("ridge", "together", "after", "latent", "lateness"),
                           ridge_items = 4096, n_links = 100, rank = 32, shortlist = 128,
                           validation_share = 0.2, validation_users = 5000) {
  control <- list(
    penalty = check_number(penalty, 1e-3, 1e9, allow_null = TRUE),
    signals = rlang::arg_match(signals, multiple = TRUE),
    ridge_items = check_count(ridge_items, max = 20000),
    n_links = check_count(n_links, max = 1e4),
    rank = check_count(rank, max = 1024),
    shortlist = check_count(shortlist, min = hybrid_options$n_validated, max = 1e4),
    validation_share = check_number(validation_share, 0.001, 0.5),
    validation_users = check_count(validation_users)
  )
  check_result_size(16 * shortlist * validation_users, "Lower `shortlist` or `validation_users`.")
  structure(control, class = "hybrid_control")
}
