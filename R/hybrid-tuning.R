# What the recommender learns on a validation split of its data.

# Holds out the end of each history, once for each question. `seen` is what all of them leave.
validation_split <- function(data, control) {
  sizes <- row_sizes(data)
  is_long <- sizes > hybrid_options$max_short_history
  is_cut <- rep.int(is_long | stats::runif(length(sizes)) < hybrid_options$short_cut_share, sizes)
  held_out <- lapply(c(next_visit = FALSE, open_basket = TRUE), function(open_basket) {
    is_cut & held_out_entries(data, control$validation_share, open_basket, min_items = 2)
  })
  rows <- lapply(held_out, function(flags) unique(entry_rows(data)[flags]))
  min_users <- min(hybrid_options$min_blend_users, length(rows$open_basket) / 2)
  asked <- c(
    next_visit = length(rows$next_visit) >= min_users,
    # Without ties the two questions are one.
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

# Some users' `histories`, the `targets` held out from them, and the `truth` for scoring.
validation_question <- function(data, held_out, rows, items) {
  users <- take_rows(data, rows, seq_along(rows))
  held_out <- held_out[sequence(row_sizes(users), from = data$start[rows] + 1L)]
  histories <- renumber_items(take_entries(users, !held_out), items)
  targets <- renumber_items(take_entries(users, held_out), union(items, seq_along(data$items)))
  truth <- list(train = histories, users = targets$users, items = targets$items)
  truth$owned <- keys_of(histories, truth)
  truth$wanted <- keys_of(targets, truth)
  list(histories = histories, targets = targets, truth = truth)
}

# By user. `best` is from the core.
validation_ndcg <- function(best, question, n = hybrid_options$n_validated) {
  user_ndcg(first_pairs(rep.int(seq_along(best$n), best$n), best$item, n), question$truth, n)
}

choose_penalty <- function(split, control, threads) {
  counts <- item_counts(split$seen)
  min_penalty <- max(counts) / hybrid_options$max_count_over_penalty
  if (!is.null(control$penalty) || !"ridge" %in% control$signals) {
    return(max(control$penalty, min_penalty))
  }
  question <- split$questions[[1]]
  control$signals <- character()
  no_signals <- fit_signals(split$seen, min_penalty, control, threads)
  size <- min(ridge_size(split$seen, control), hybrid_options$max_trial_items)
  n <- hybrid_options$n_validated_in_trials
  ndcg_at <- function(penalty) {
    signals <- replace(no_signals, "ridge", list(cpp_fit_ridge(split$seen, size, penalty, threads)))
    best <- cpp_best_by_ridge(signals, question$histories, n, threads)
    sum(validation_ndcg(best, question, n))
  }
  typical_count <- sum(counts^2) / sum(counts)
  ratio <- hybrid_options$penalty_ratio
  start <- max(ratio^round(log(typical_count, ratio) + 1), min_penalty)
  hill_climb(ndcg_at, start, ratio, min_penalty)
}

# Multiplies `start` by `ratio`, or else divides it, for as long as `f` rises.
hill_climb <- function(f, start, ratio, min_value) {
  at <- start
  best <- f(at)
  for (factor in c(ratio, 1 / ratio)) {
    while (at * factor >= min_value && (value <- f(at * factor)) > best) {
      at <- at * factor
      best <- value
    }
    if (at != start) break
  }
  at
}

# The `blends` by question, and as `validation` each user's NDCG under three recommenders.
learn_blends <- function(split, penalty, control, threads) {
  n <- hybrid_options$n_validated
  learn <- function(question, signals, transform = identity) {
    learned <- cpp_learn_blend(
      signals, transform(question$histories), question$targets, control$shortlist, n, threads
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
    popular <- popular_pairs(question$truth, n, item_counts(split$seen))
    data.frame(
      question = rep(name, length(question$histories)), n_items = row_sizes(question$histories),
      with_order = learned[[name]]$ndcg, without_order = unordered[[name]]$ndcg,
      popularity = user_ndcg(popular, question$truth, n)
    )
  })
  list(blends = lapply(learned, `[[`, "blend"), validation = do.call(rbind, tables))
}
