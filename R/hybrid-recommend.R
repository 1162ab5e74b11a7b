#' Recommend the next visit's items, or the open basket's
#'
#' The likeliest next items for each user of a [hybrid_fit()], without those that the user has.
#' Under a `future::plan()` other than `sequential`, blocks of users run on its workers, with the
#' same result.
#'
#' `score` is the probability that the item is the user's next new one. Where several come at once,
#' the next is one of them at random. A user's scores sum to 1 over the items in the fit's data.
#' They are calibrated on the validation split, while the order aims at all that was held out there.
#' Items that the fit never saw are left out of a history, and an empty history gets the most
#' popular items.
#'
#' @param fit A fit from [hybrid_fit()].
#' @param open_basket `FALSE` asks what the next visit brings. `TRUE` says that the user is still
#'   filling the last basket, and asks what else goes into it.
#' @param reasons The most items of the user's own to name as reasons for each recommendation.
#' @inheritParams recommend
#' @return A data frame with the columns `user`, `item`, `rank` and `score`, best first. With
#'   `reasons`, the columns `because_1`, `because_2` and so on hold the user's items that speak most
#'   for the item, strongest first, through the ridge and the links as the first pass weighs them.
#'   They are `NA` where fewer do, or where the fit found nothing better than popularity.
#' @examples
#' fit <- hybrid_fit(retail[retail$user < 12800, ])
#' head(recommend(fit, n = 2))
#'
#' basket <- list(ann = list(c("PINK REGENCY TEACUP AND SAUCER", "JUMBO BAG RED RETROSPOT")))
#' recommend(fit, basket, n = 4, open_basket = TRUE, reasons = 1)
#' @export
recommend.hybrid_fit <- function(fit, new_data = NULL, n = 10, ..., # nolint: object_name_linter.
                                 open_basket = FALSE, reasons = 0, candidates = NULL,
                                 threads = getOption("dppl.threads", 2)) {
  fit <- check_fit(fit, "hybrid_fit")
  check_count(reasons, min = 0, max = 100)
  items <- fit$data$items[fit$items]
  request <- recommendation_request(list(items = items), n, candidates, threads)
  request$blend <- blend_for(fit, check_flag(open_basket))
  request$signals <- fit$signals
  histories <- histories_for(fit$data, new_data, ..., scores_unseen = FALSE)
  histories <- renumber_items(histories, fit$items)
  check_result_size(reasons * request$n * length(histories), "Ask for fewer users or reasons.")
  best <- recommend_with(cpp_hybrid_next_items, request, histories, seq_along(items))
  if (reasons > 0) {
    because <- reasons_for(best, request, expand_weights(histories), reasons)
    best[paste0("because_", seq_len(reasons))] <- lapply(because, function(item) items[item])
  }
  best$item <- items[best$item]
  best
}

blend_for <- function(fit, open_basket) {
  fit$blends[[if (open_basket) "open_basket" else "next_visit"]] %||% fit$blends[[1]]
}

# `best` holds item numbers, and each user's rows follow one another.
reasons_for <- function(best, request, histories, n_reasons) {
  n_best <- tabulate(match_ids(best$user, histories$users), length(histories))
  shown <- update_orderings(histories, item = best$item, start = row_offsets(n_best), tied = NULL)
  found <- cpp_hybrid_reasons(
    request$signals, request$blend, histories, shown, n_reasons, request$threads
  )
  offsets <- row_offsets(found$n)[seq_along(found$n)]
  lapply(seq_len(n_reasons), function(k) found$item[ifelse(found$n >= k, offsets + k, NA_integer_)])
}
