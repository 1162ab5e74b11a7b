# The pairs of a user and an item that recommend() must leave out.

# As positions. A pair of another user, or of an unknown item, could not be recommended anyway.
excluded_pairs <- function(exclude, users, items, call) {
  if (!is.data.frame(exclude) || !all(c("user", "item") %in% names(exclude))) {
    stop_argument(exclude, "a data frame with the columns `user` and `item`", "exclude", call)
  }
  for (ids in exclude[c("user", "item")]) check_id_type(ids, "The ids in `exclude`", call)
  user <- match_ids(exclude[["user"]], users)
  item <- match_ids(exclude[["item"]][!is.na(user)], items)
  list(user = user[!is.na(user)][!is.na(item)], item = item[!is.na(item)])
}

# Users who lose an item are asked again, by `ask(users, n)`, for as many more as they could lose.
# They are grouped by that number, so that one long exclusion list does not slow the others.
without_excluded <- function(best, excluded, ask, n) {
  is_excluded <- function(pairs) {
    vctrs::vec_in(list2DF(pairs[c("user", "item")]), list2DF(excluded))
  }
  losers <- unique(best$user[is_excluded(best)])
  n_more <- 2^ceiling(log2(tabulate(match(excluded$user, losers), length(losers))))
  again <- lapply(unique(n_more), function(more) {
    users <- losers[n_more == more]
    found <- ask(users, n + more)
    found$user <- users[found$user]
    found <- lapply(found, `[`, !is_excluded(found))
    found$rank <- sequence(rle(found$user)$lengths)
    lapply(found, `[`, found$rank <= n)
  })
  best <- do.call(Map, c(list(c, lapply(best, `[`, !best$user %in% losers)), again))
  lapply(best, `[`, order(best$user))
}
