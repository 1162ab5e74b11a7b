#' Find the users who are likeliest to take an item
#'
#' For each item, the fitted users with the highest score for it, as for a mailing about a product.
#' The scores are those of [recommend()]. Every user is scored, so a call takes about as long as
#' recommending for all of them, and it is best to ask for all items at once.
#'
#' @param fit A fitted model.
#' @param items The ids of the items. An id that the fit never saw is left out, with a message.
#' @param n The number of users to give for each item.
#' @param repeats Whether users who have the item may be listed. It needs a fit from [hybrid_fit()].
#' @param ... Passed to [recommend()], such as `threads`.
#' @param users The ids of the fitted users to choose from, or `NULL` for all.
#' @param exclude A data frame with the columns `user` and `item`, whose pairs are never listed.
#' @return A data frame with the columns `item`, `user`, `rank` and `score`, likeliest first.
#' @seealso [similar_items()]
#' @examples
#' fit <- hybrid_fit(retail[retail$user < 12800, ])
#' recommend_users(fit, "PINK REGENCY TEACUP AND SAUCER", n = 3)
#' recommend_users(fit, "PINK REGENCY TEACUP AND SAUCER", n = 3, repeats = TRUE)
#' @export
recommend_users <- function(fit, items, n = 10, repeats = FALSE, ..., users = NULL,
                            exclude = NULL) {
  fit <- check_fit(fit, c(mcmc_models, "hybrid_fit"))
  check_count(n)
  if (check_flag(repeats) && !inherits(fit, "hybrid_fit")) {
    cli::cli_abort("Only a fit from {.fn hybrid_fit} recommends re-orders.")
  }
  rlang::check_required(items)
  items <- fit$data$items[known_items(items, fit$data$items, "items", "item", rlang::current_env())]
  check_result_size(4 * length(items) * min(n, length(fit$data)), "Ask for fewer items or users.")
  ask <- recommender_for(fit, repeats)
  users <- if (is.null(users)) {
    # The users of a weighted row have equal scores, so only its first few can be listed.
    user_ids(fit$data, max_copies = n + NROW(exclude))
  } else {
    check_id_type(users, "`users`", rlang::current_env())
    unique(users)
  }
  # In blocks, so that no table of all users by all items is made.
  block_size <- ceiling(5e6 / max(length(items), 1))
  best <- NULL
  for (first in seq(1, max(length(users), 1), block_size)) {
    block <- users[seq(first, length.out = min(block_size, length(users) - first + 1))]
    found <- ask(
      n = max(length(items), 1), candidates = items, users = block, exclude = exclude, ...
    )
    best <- vctrs::vec_rbind(best, found[c("item", "user", "rank", "score")])
    place <- match_ids(best$item, items)
    rows <- order(place, -best$score)
    rank <- sequence(tabulate(place, length(items)))
    best <- vctrs::vec_slice(best, rows[rank <= n])
    best$rank <- rank[rank <= n]
  }
  best
}
