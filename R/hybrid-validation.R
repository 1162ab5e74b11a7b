# The validation splits on which the recommender learns its blends.
#
# A round is one split. It has the log that the signals may use (`seen`), the whole `log` of the
# users who are asked about, the `dates` on which sales are counted, and for each question two
# tables of examples: `new_items` and, if the data has repeats, `baskets`. An example is a `row` of
# the log whose first `cut` events are the history, and whose next events up to `end` are the
# answer. The copies of a weighted row are never parted, since one would give away the answer of
# another.

questions <- c(next_visit = FALSE, open_basket = TRUE)

# By date if the calendar is wanted and gives enough examples, and otherwise by user.
validation_rounds <- function(data, settings) {
  is_dated <- "calendar" %in% settings$signals && has_dates(data) && !isTRUE(data$events$is_uneven)
  by_date <- if (is_dated) round_by_date(event_log(data, with_days = TRUE), settings)
  rounds <- if (is.null(by_date)) rounds_by_user(event_log(data), settings) else list(by_date)
  lapply(rounds, function(round) {
    round$items <- popular_first(round$seen)
    numbers <- numbers_of(round$items, length(round$items))
    logs <- c("seen", "log")
    round[logs] <- lapply(round[logs], renumber_log, numbers, length(numbers))
    round
  })
}

# Everything after one date is held out. Each example is asked on a day of its own, and knows the
# sales up to shortly before it.
round_by_date <- function(log, settings) {
  cut <- stats::quantile(log$day, 1 - settings$validation_share, type = 1, names = FALSE)
  end <- last_day(log)
  if (cut == end) cut <- max(log$day[log$day < end], -Inf)
  is_seen <- log$day <= cut
  if (mean(is_seen) < 0.5 || dwindles(log$day[!is_seen], cut)) {
    return(NULL)
  }
  seen <- filter_log(log, is_seen)
  rows <- sample_up_to(which(row_sizes(seen) < row_sizes(log)), max_examples(settings))
  asked <- shuffled_rows(log, rows)$log
  n_dates <- clamp(hybrid_options$max_sales_rows %/% log$n_items, 1, hybrid_options$max_dates)
  dates <- cut + (end - cut) * (seq_len(n_dates) - 1) / n_dates
  examples <- lapply(questions, function(is_open) {
    baskets <- basket_examples(asked, row_sizes(seen)[rows], is_open)
    baskets <- with_dates(baskets, asked, dates, is_open)
    new_items <- baskets
    if (settings$aim == "soon" && !is_open) new_items$end <- row_sizes(asked)[new_items$row]
    list(new_items = new_items, baskets = baskets)
  })
  baskets <- examples$next_visit$baskets
  min_users <- min(hybrid_options$min_dated_users, count_rows(log) / 3, max_examples(settings) / 3)
  if (nrow(baskets) >= hybrid_options$min_blend_users && length(unique(baskets$row)) >= min_users) {
    new_round(seen, asked, examples, settings, dates)
  }
}

# Whether the last quarter of the days since `cut` has few of their events. The last date is then no
# present to recommend for, as when someone has cut each history on a date of its own.
dwindles <- function(days, cut) {
  is_late <- days > cut + 0.75 * (max(days) - cut)
  4 * mean(is_late) < hybrid_options$min_final_rate
}

# A visit is asked about on a random day since the one before, and a basket on its own day.
with_dates <- function(examples, log, dates, is_open) {
  last_event <- log$start[examples$row] + examples$cut
  day <- log$day[last_event + 1L]
  since <- pmax(log$day[last_event], dates[1])
  examples$today <- if (is_open) day else since + stats::runif(length(day)) * (day - since)
  if (all(day == floor(day))) examples$today <- pmax(floor(examples$today), since)
  examples$date <- pmax(findInterval(examples$today, dates, left.open = is_open), 1L)
  examples
}

# The end of each history is held out. A cut takes most of a short history's pairs, so only a part
# of the short ones are cut at once: else a sparse log would show too little of its neighbours'
# worth. A small log can't spare any user, and cuts each in one of several rounds.
rounds_by_user <- function(log, settings) {
  sizes <- row_sizes(log)
  rows <- which(sizes > 1)
  if (length(log$item) <= hybrid_options$max_small_log) {
    n_rounds <- clamp(length(rows), 1, hybrid_options$n_rounds)
    round <- sample(rep_len(seq_len(n_rounds), length(rows)))
    groups <- split(rows, factor(round, seq_len(n_rounds)))
  } else {
    is_long <- sizes[rows] > hybrid_options$max_short_history
    groups <- list(rows[is_long | stats::runif(length(rows)) < hybrid_options$short_cut_share])
  }
  settings$validation_users <- ceiling(settings$validation_users / length(groups))
  lapply(unname(groups), round_of_rows, log, settings)
}

round_of_rows <- function(rows, log, settings) {
  n_kept <- lapply(questions, function(is_open) {
    count_kept(log, settings$validation_share, is_open, min_items = 2)
  })
  n_kept$open_basket <- inside_baskets(log, n_kept$open_basket)
  # The very next item makes a weak example, so it takes more users where half of them stay uncut.
  n_users <- settings$validation_users
  if (settings$aim == "next") {
    n_users <- clamp(count_rows(log) %/% 2, n_users, max_examples(settings))
  }
  # Both questions prefer the same users, so that few histories are cut.
  rows <- rows[sample.int(length(rows))]
  chosen <- lapply(n_kept, function(n) {
    sort(utils::head(rows[n[rows] < row_sizes(log)[rows]], n_users))
  })
  if (is.null(log$tied)) chosen$open_basket <- NULL
  rows <- sort(unique(c(integer(), unlist(chosen, use.names = FALSE))))
  shuffled <- shuffled_rows(log, rows)
  asked <- shuffled$log
  sizes <- row_sizes(asked)
  n_seen <- pmin(n_kept$next_visit[rows], n_kept$open_basket[rows])
  if (settings$aim == "next") n_seen <- before_last_baskets(asked, n_seen, settings)
  examples <- Map(function(is_open, n_kept, chosen) {
    baskets <- basket_examples(asked, n_seen, is_open)
    row <- match(chosen, rows)
    soon <- new_examples(row, n_kept[chosen], sizes[row])
    list(new_items = if (settings$aim == "soon") soon else baskets, baskets = baskets)
  }, questions, n_kept, list(chosen$next_visit, chosen$open_basket))
  held_out <- shuffled$entries[sequence(sizes) > rep.int(n_seen, sizes)]
  seen <- filter_log(log, replace(rep(TRUE, length(log$item)), held_out, FALSE))
  new_round(seen, asked, examples, settings)
}

# A cut just before a basket of several items moves past its first, so that the basket is open.
inside_baskets <- function(log, n_kept) {
  if (is.null(log$tied)) {
    return(n_kept)
  }
  first_cut <- log$start[seq_along(n_kept)] + n_kept + 1
  n_kept + (n_kept + 1 < row_sizes(log) & !log$tied[first_cut] & log$tied[first_cut + 1])
}

max_examples <- function(settings) {
  hybrid_options$examples_per_user * settings$validation_users
}

sample_up_to <- function(x, n) {
  if (length(x) > n) sort(x[sample.int(length(x), n)]) else x
}

# Some rows' `log`, with each basket in random order, and the positions of its `entries`.
shuffled_rows <- function(log, rows) {
  sizes <- row_sizes(log)[rows]
  entries <- sequence(sizes, from = log$start[rows] + 1L)
  if (!is.null(log$tied)) {
    entries <- entries[order(cumsum(!log$tied[entries]), stats::runif(length(entries)))]
  }
  log["weight"] <- list(log$weight[rows])
  list(log = log_entries(log, entries, sizes), entries = entries)
}

# A row's baskets, each of which holds its events after `cut` and up to `end`.
baskets_of <- function(log) {
  first <- which(!duplicated(basket_numbers(log)))
  row <- entry_rows(log)[first]
  end <- c(first - 1L, length(log$item))[-1]
  new_examples(row, first - 1L - log$start[row], end - log$start[row])
}

# For the very next basket, no more baskets are held out than can serve as examples.
before_last_baskets <- function(log, n_seen, settings) {
  n_each <- min(ceiling(max_examples(settings) / length(n_seen)), hybrid_options$max_user_examples)
  baskets <- baskets_of(log)
  n_baskets <- tabulate(baskets$row, length(n_seen))
  pmax(n_seen, baskets$cut[cumsum(n_baskets) - pmin(n_each, n_baskets) + 1L])
}

new_examples <- function(row, cut, end) {
  n <- length(row)
  list2DF(list(row = row, cut = cut, end = end, today = double(n), date = rep(1L, n)))
}

# One for each basket that is not among a user's first `n_seen` events. An open one is cut at
# random.
basket_examples <- function(log, n_seen, is_open) {
  baskets <- baskets_of(log)
  n_seen <- n_seen[baskets$row]
  if (!is_open) {
    return(baskets[baskets$cut >= pmax(n_seen, 1), ])
  }
  earliest <- pmax(baskets$cut + 1L, n_seen)
  baskets$cut <- earliest + floor(stats::runif(nrow(baskets)) * (baskets$end - earliest))
  baskets[earliest < baskets$end, ]
}

new_round <- function(seen, log, examples, settings, dates = double()) {
  n_new <- c(0L, cumsum(first_in_row(log)))
  # Open baskets have more hits each, so fewer of them tell as much.
  limits <- c(max_examples(settings), settings$validation_users)
  examples <- Map(examples, limits, f = function(tables, limit) {
    new_items <- tables$new_items
    offset <- log$start[new_items$row] + 1L
    has_new <- n_new[offset + new_items$end] > n_new[offset + new_items$cut]
    new_items$n_items <- n_new[offset + new_items$cut] - n_new[offset]
    tables <- list(new_items = new_items[has_new, ], baskets = tables$baskets)
    if (!settings$has_repeats) tables$baskets <- tables$baskets[0, ]
    lapply(tables, weighted_sample, log, limit)
  })
  list(seen = seen, log = log, dates = dates, examples = examples)
}

# Users with many examples count more than others, but less than in proportion.
weighted_sample <- function(examples, log, limit) {
  examples <- examples[order(examples$row, stats::runif(nrow(examples))), ]
  is_kept <- sequence(rle(examples$row)$lengths) <= hybrid_options$max_user_examples
  examples <- examples[sample_up_to(which(is_kept), limit), ]
  examples$n_copies <- row_weights(log)[examples$row]
  weight <- examples$n_copies / sqrt(tabulate(examples$row)[examples$row])
  examples$weight <- weight / mean(weight)
  examples
}
