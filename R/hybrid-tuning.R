# What the recommender learns on the rounds of its validation (see hybrid-validation.R).

# Too few examples can't train a blend, if the other question has twice as many.
asked_questions <- function(rounds) {
  n_examples <- vapply(names(questions), function(question) {
    sum(vapply(rounds, function(round) max(vapply(round$examples[[question]], nrow, 0)), 0))
  }, 0)
  min_examples <- min(hybrid_options$min_blend_users, n_examples[["open_basket"]] / 2)
  is_asked <- c(n_examples[["next_visit"]] >= min_examples, n_examples[["open_basket"]] > 0)
  names(questions)[is_asked]
}

# As the core takes it.
round_for <- function(round, question) {
  c(round[c("signals", "log")], round$examples[[question]])
}

choose_penalty <- function(rounds, settings, threads) {
  counts <- cpp_fit_popularity(rounds[[1]]$seen)$n_users
  min_penalty <- max(counts) / hybrid_options$max_count_over_penalty
  if (!is.null(settings$penalty) || !"ridge" %in% settings$signals) {
    return(max(settings$penalty, min_penalty))
  }
  question <- asked_questions(rounds)[1]
  settings[c("signals", "has_repeats", "penalty")] <- list(character(), FALSE, min_penalty)
  trials <- lapply(rounds, function(round) {
    round$signals <- fit_signals(round$seen, settings, threads, linked = integer())
    trial <- round_for(round, question)
    n_examples <- nrow(trial$new_items)
    trial$new_items <- trial$new_items[spaced(n_examples, hybrid_options$max_trial_examples), ]
    size <- ridge_size(round$seen, round$signals$n_users, settings)
    c(trial, list(seen = round$seen, size = min(size, hybrid_options$max_trial_items)))
  })
  ndcg_at <- function(penalty) {
    sum(vapply(trials, function(trial) {
      trial$signals$ridge <- cpp_fit_ridge(trial$seen, trial$size, penalty, threads)
      cpp_ridge_ndcg(trial, hybrid_options$n_validated_in_trials, threads)
    }, 0))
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

# Only the items in the examples' histories need neighbours.
with_signals <- function(round, settings, threads) {
  round$signals <- fit_signals(round$seen, settings, threads, round$dates, unique(round$log$item))
  round
}

# The `blends` by question, and the tables `validation` and `reorder_validation` of users' NDCG.
learn_blends <- function(rounds, settings, threads) {
  asked <- stats::setNames(nm = asked_questions(rounds))
  is_ordered <- has_order(rounds[[1]]$seen) || has_order(rounds[[1]]$log)
  learned <- lapply(asked, learn_blend, rounds, is_ordered, settings, threads)
  reported <- lapply(asked, function(question) reported_examples(rounds, question, settings))
  unordered <- if (is_ordered) {
    blind <- lapply(seq_along(rounds), function(k) {
      round <- blind_round(rounds[[k]], settings, threads)
      for (question in asked) round$examples[[question]]$new_items <- reported[[question]][[k]]
      round
    })
    lapply(asked, learn_blend, blind, FALSE, settings, threads)
  }
  tables <- lapply(asked, function(question) {
    found <- learned[[question]]
    examples <- do.call(rbind, reported[[question]])
    with_order <- found$ndcg[examples$index]
    data.frame(
      question = rep(question, nrow(examples)), n_items = examples$n_items, with_order,
      without_order = unordered[[question]]$ndcg %||% with_order,
      popularity = found$bestsellers[examples$index], weight = examples$n_copies
    )
  })
  reorder_tables <- Map(reorder_table, learned, list(rounds), asked)
  list(
    blends = lapply(learned, `[[`, "blend"), validation = do.call(rbind, unname(tables)),
    reorder_validation = do.call(rbind, unname(reorder_tables))
  )
}

learn_blend <- function(question, rounds, has_order, settings, threads) {
  wanted <- list(
    is_open = questions[[question]], has_order = has_order, shortlist_size = settings$shortlist,
    n_validated = hybrid_options$n_validated, seed = draw_seeds(1)
  )
  cpp_learn_blend(lapply(rounds, round_for, question), wanted, threads)
}

# By round: at most one example of each user, with its `index` among those of all rounds.
reported_examples <- function(rounds, question, settings) {
  tables <- lapply(rounds, function(round) round$examples[[question]]$new_items)
  n_each <- ceiling(settings$validation_users / length(rounds))
  offsets <- row_offsets(vapply(tables, nrow, 0))[seq_along(tables)]
  Map(tables, offsets, f = function(table, offset) {
    table$index <- offset + seq_len(nrow(table))
    table[sample_up_to(which(!duplicated(table$row)), n_each), ]
  })
}

# The round with each history as one basket. The ridge, the latent features and the sales know no
# order as it is.
blind_round <- function(round, settings, threads) {
  signals <- round$signals
  signals$lateness[] <- 0
  if (!signals$has_calendar) signals$sales <- no_sales
  signals[neighbour_signals] <- list(no_neighbours)
  signals[c("sequence", "reorders")] <- list(no_sequence, integer())
  settings$signals <- intersect(settings$signals, "together")
  linked <- unique(round$log$item)
  round$signals <- link_items(signals, without_order(round$seen), linked, settings, threads)
  round$log <- without_order(round$log)
  round
}

# A row per user: the mean NDCG with repeats of the fit, and of the user's own most-bought items.
reorder_table <- function(learned, rounds, question) {
  if (length(learned$with_repeats) == 0) {
    return(NULL)
  }
  tables <- lapply(rounds, function(round) round$examples[[question]]$baskets)
  user <- unlist(Map(paste, seq_along(tables), lapply(tables, `[[`, "row"), recycle0 = TRUE))
  is_scored <- !is.na(learned$with_repeats)
  values <- cbind(
    with_repeats = learned$with_repeats, most_bought = learned$most_bought,
    weight = unlist(lapply(tables, `[[`, "n_copies")), count = 1
  )
  sums <- rowsum(values[is_scored, , drop = FALSE], user[is_scored], reorder = FALSE)
  data.frame(question, sums[, 1:3, drop = FALSE] / sums[, "count"], row.names = NULL)
}
