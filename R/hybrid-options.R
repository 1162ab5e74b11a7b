# The constants that shape the recommender's results on the R side. A value is a judgement unless
# its comment derives it. The core's are in src/hybrid/options.h.
hybrid_options <- list(
  # The length of the lists that validation scores, as score_recommendations() does by default.
  n_validated = 10,
  # A log of at most so many events is split in so many rounds.
  max_small_log = 6e4,
  n_rounds = 4,
  # In a larger log, this share of the histories with at most so many events is cut.
  max_short_history = 3,
  short_cut_share = 0.5,
  # Fewer users cannot train a blend for the next visit, if the open basket has twice as many.
  min_blend_users = 50,
  # Where each held-out basket is an example, a blend takes so many per `validation_users`, and at
  # most so many from one user.
  examples_per_user = 3,
  max_user_examples = 8,
  # Validation by date needs so many users after the cut, or a third of all. It also needs the log
  # to end at this share of its recent rate of events, or more.
  min_dated_users = 200,
  min_final_rate = 0.5,
  # Validation counts the sales on so many dates, or on fewer if they would take more rows.
  max_dates = 12,
  max_sales_rows = 2e6,

  # The ridge takes the items with so many users, or one item per user, or at least so many items.
  # Its time is cubic in their number, so the rare items of a small log are left to the neighbours.
  min_ridge_degree = 8,
  min_ridge_items = 1536,
  # The penalty is at least the largest item count over this. With less, single precision cannot
  # invert the Gram matrix if two popular items have the same users.
  max_count_over_penalty = 2000,
  # The ratio of the penalties that are tried. Each trial inverts a matrix, so it takes only so many
  # items: ten blocks of the inversion.
  penalty_ratio = 3,
  max_trial_items = 960,
  # The trials score longer lists, which have more hits and so less noise.
  n_validated_in_trials = 50,
  # They take at most so many examples of a round.
  max_trial_examples = 3000,

  # The sequence model takes at most so many of the most popular items. It is left out unless the
  # log has so many baskets for each of those, since with fewer it overfits and adds only time.
  max_sequence_items = 4096,
  min_baskets_per_item = 40,

  # The gap between baskets that have no dates, for a fit that uses the calendar.
  days_between_baskets = 7,
  # Without the calendar, sales are counted as if the average history took so many days.
  days_per_history = 64,

  # update() finds new neighbours for the items that have grown the most. Their users are at most
  # this share of all entries, or so many where that is more.
  relinked_share = 0.05,
  min_relinked = 2e4,
  # It advises a refit once the events have grown by this factor, or if they leap by so many days.
  max_growth = 1.5,
  max_days_per_update = 120,

  # A gain from order is reported if so many users show it, by so many standard errors.
  min_verdict_users = 10,
  min_verdict_z = 2
)
