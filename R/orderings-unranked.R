# The two readings of the items that a list leaves out, and when the default is unsafe.

stop_unranked <- function(problem, call) {
  cli::cli_abort(c(
    problem,
    i = 'Use {.code unranked = "below"} if the items that a list leaves out rank lower, as on a
         ballot.',
    i = 'Use {.code unranked = "unknown"} if they were not compared, as in a trial or a race.'
  ), call = call)
}

describe_unranked <- function(unranked) {
  paste("unranked items are", unranked)
}

# For a model that tells the readings apart.
check_unranked <- function(data, call = caller_env()) {
  lists <- without_tasks(data)
  if (data$unranked == "unknown" && !"unranked" %in% data$stated && !looks_designed(lists)) {
    stop_unranked(
      "The tasks may be lists of favourites, and not sets that were shown: some items are in far
       more of them than others, or none has an order.",
      call
    )
  }
  if (data$unranked == "below" && length(data$stated) == 0 && looks_like_trial(lists)) {
    stop_unranked(
      "The lists look like a trial or a league, not like favourites: they have one length, and
       items that clearly differ in place are listed about equally often.",
      call
    )
  }
}

# A design shows its items about equally often, and asks for an order among them.
looks_designed <- function(lists) {
  n_lists <- users_by_item(lists, seq_along(lists$item))
  n_lists <- n_lists[n_lists > 0]
  spread <- sum((n_lists - mean(n_lists))^2) / mean(n_lists)
  is_even <- spread <= stats::qchisq(0.999, length(n_lists) - 1) || spread < sum(n_lists) / 16
  is_even && any(entry_ranks(lists) > 1)
}

# In top lists, an item that is placed better is also listed more often. In a trial, the design
# decides how often.
looks_like_trial <- function(data) {
  sizes <- row_sizes(data)
  weight <- as.double(row_weights(data))
  size <- which.max(tabulate(sizes))
  is_usual <- sizes == size
  if (size < 2 || sum(weight[is_usual]) < 0.9 * sum(weight[sizes > 0])) {
    return(FALSE)
  }
  lists <- take_rows(data, which(is_usual))
  n_lists <- users_by_item(lists, seq_along(lists$item))
  n_items <- sum(n_lists > 0)
  if (n_items == size) {
    return(FALSE)
  }
  # Both statistics are chi-squared with n_items - 1 degrees of freedom if the items are alike.
  expected <- sum(n_lists) / n_items
  listing <- sum((n_lists[n_lists > 0] - expected)^2) / expected * (n_items - 1) / (n_items - size)
  placing <- durbin_statistic(lists, size, n_lists[n_lists > 0])
  limit <- function(p) stats::qchisq(p, n_items - 1, lower.tail = FALSE)
  placing > limit(0.001) && listing < max(limit(0.01), placing / 10) && placing > 2 * listing &&
    count_item_sets(lists) >= 2 * n_items / size
}

# Durbin's test, for lists of one `size`, that no item tends to be placed better than another.
durbin_statistic <- function(lists, size, n_lists) {
  weight <- rep(as.double(lists$weight %||% 1), each = size, length.out = length(lists$item))
  rank <- matrix(entry_ranks(lists), size)
  centred <- c(rank - rep(colMeans(rank), each = size))
  variance <- stats::weighted.mean(centred^2, weight)
  if (variance == 0) {
    return(0)
  }
  sum(rowsum(weight * centred, lists$item)^2 / n_lists) / variance * (1 - 1 / length(n_lists))
}

# Groups of users who each list their own few favourites have few sets, and a trial has many.
count_item_sets <- function(lists) {
  item <- lists$item[order(entry_rows(lists), lists$item)]
  length(unique(cpp_first_equal_rows(update_orderings(lists, item = item, tied = NULL))))
}
