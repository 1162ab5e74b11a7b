# The constants that shape the recommender's results on the R side. A value is a judgement unless
# its comment derives it. The core's are in src/hybrid/options.h.
hybrid_options <- list(
  # The length of the lists that validation scores, as score_recommendations() does by default.
  n_validated = 10,
  # A cut takes most of a short history's pairs, so only this share of the short ones is cut. If all
  # were, a very sparse log would have no pairs left to show how far to trust the neighbours.
  max_short_history = 3,
  short_cut_share = 0.5,
  # Fewer users cannot train a blend for the next visit, if the open basket has twice as many.
  min_blend_users = 50,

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

  # An entry's weight in lateness halves so many times from its history's end to its start.
  lateness_half_lives = 5,
  # Lateness is shrunk toward 0, as if the item had so many more entries of average weight.
  lateness_prior_count = 10,

  # A gain from order is reported if so many users show it, by so many standard errors.
  min_verdict_users = 10,
  min_verdict_z = 2
)
