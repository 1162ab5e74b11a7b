# What the recommender learns on a validation split of its data.

# The length of the lists that validation scores.
n_validated <- 10

# Holds out the end of each history, once for each question. `seen` is what all of them leave.
validation_split <- function(data, control) {
  # A cut takes most of a short history's pairs, so half of those stay whole to teach the signals.
  sizes <- row_sizes(data)
  is_cut <- rep.int(sizes > 3 | stats::runif(length(sizes)) < 0.5, sizes)
  held_out <- lapply(c(next_visit = FALSE, open_basket = TRUE), function(open_basket) {
    is_cut & held_out_entries(data, control$validation_share, open_basket, min_items = 2)
  })
  rows <- lapply(held_out, function(flags) unique(entry_rows(data)[flags]))
  # Without ties the two questions are one. A few users cannot teach a blend of their own.
  asked <- c(
    next_visit = length(rows$next_visit) >= min(50, length(rows$open_basket) / 2),
    open_basket = !identical(held_out$open_basket, held_out$next_visit)
  )
  seen <- take_entries(data, !Reduce(`|`, held_out[asked]))
  items <- popular_first(seen)
  questions <- Map(held_out[asked], rows[asked], f = function(held_out, rows) {
    if (length(rows) > control$validation_users) {
      rows <- sort(sample(rows, control$validation_users))
    }
    validation_question(data, held_out, rows, items)
  })
  list(seen = renumber_items(seen, items), questions = questions)
}

# Some users' `histories` and `futures`, and the `truth` that scores their recommendations.
validation_question <- function(data, held_out, rows, items) {
  users <- take_rows(data, rows, seq_along(rows))
  held_out <- held_out[sequence(row_sizes(users), from = data$start[rows] + 1L)]
  histories <- renumber_items(take_entries(users, !held_out), items)
  futures <- renumber_items(take_entries(users, held_out), union(items, seq_along(data$items)))
  truth <- list(train = histories, users = futures$users, items = futures$items)
  truth$owned <- keys_of(histories, truth)
  truth$wanted <- keys_of(futures, truth)
  list(histories = histories, futures = futures, truth = truth)
}

# By user. `best` is from the core.
validation_ndcg <- function(best, question, n = n_validated) {
  user_ndcg(first_pairs(rep.int(seq_along(best$n), best$n), best$item, n), question$truth, n)
}

choose_penalty <- function(split, control, threads) {
  counts <- item_counts(split$seen)
  # Single precision cannot invert with less, if two popular items have the same users.
  least <- max(counts) / 2000
  if (!is.null(control$penalty) || !"ridge" %in% control$signals) {
    return(max(control$penalty, least))
  }
  question <- split$questions[[1]]
  bare <- fit_signals(split$seen, least, replace(control, "signals", list(NULL)), threads)
  # Each trial inverts a matrix, so a small ridge stands in for the whole.
  size <- min(ridge_size(split$seen, control), 960)
  # Longer lists have more hits, so less noise.
  n_deep <- 5 * n_validated
  ndcg_at <- function(penalty) {
    signals <- replace(bare, "ridge", list(cpp_fit_ridge(split$seen, size, penalty, threads)))
    best <- cpp_best_by_ridge(signals, question$histories, n_deep, threads)
    sum(validation_ndcg(best, question, n_deep))
  }
  typical_count <- sum(counts^2) / sum(counts)
  climb_by_threes(ndcg_at, max(3^round(log(typical_count, 3) + 1), least), least)
}

# Walks up from `start`, or else down, for as long as `f` rises.
climb_by_threes <- function(f, start, least) {
  at <- start
  best <- f(at)
  for (factor in c(3, 1 / 3)) {
    while (at * factor >= least && (value <- f(at * factor)) > best) {
      at <- at * factor
      best <- value
    }
    if (at != start) break
  }
  at
}

# The `blends` by question, and as `validation` each user's NDCG under three recommenders.
learn_blends <- function(split, penalty, control, threads) {
  learn <- function(question, signals, view = identity) {
    learned <- cpp_learn_blend(
      signals, view(question$histories), question$futures, control$shortlist, n_validated, threads
    )
    list(blend = learned$blend, ndcg = validation_ndcg(learned$best, question))
  }
  signals <- fit_signals(split$seen, penalty, control, threads)
  learned <- lapply(split$questions, learn, signals)
  unordered <- learned
  if (has_order(split$seen)) {
    # The ridge and the latent features know no order as it is.
    changed <- c("lateness", "together", "after")
    control$signals <- intersect(control$signals, "together")
    signals[changed] <- fit_signals(without_order(split$seen), penalty, control, threads)[changed]
    unordered <- lapply(split$questions, learn, signals, without_order)
  }
  tables <- lapply(names(learned), function(name) {
    question <- split$questions[[name]]
    popular <- popular_pairs(question$truth, n_validated, item_counts(split$seen))
    data.frame(
      question = rep(name, length(question$histories)), n_items = row_sizes(question$histories),
      with_order = learned[[name]]$ndcg, without_order = unordered[[name]]$ndcg,
      popularity = user_ndcg(popular, question$truth, n_validated)
    )
  })
  list(blends = lapply(learned, `[[`, "blend"), validation = do.call(rbind, tables))
}
