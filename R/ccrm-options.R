# The constants that shape the factorisation's results on the R side. A value is a judgement unless
# its comment derives it. The sampler's and the rank search's are in src/ccrm/options.h.
ccrm_options <- list(
  # The learned rank is at most one per so many links, so that each feature has data to fit.
  links_per_feature = 50,
  # The default numbers of chains. Data are huge if a chain has more than `max_weights`.
  chains = list(usual = 4, in_many_modes = 6, on_huge_data = 2, max_weights = 1e7),
  pilot = list(
    # The rank from which the search is always in doubt, and the most links times rank for a pilot.
    min_rank = 5, max_size = 8e5,
    # The features that a pilot has to spare, and its length and memory.
    surplus = 3, warmup = 450, iter = 150, draws_mb = 8,
    # The least share of a feature that it keeps, over the mean share.
    min_relative_share = 0.25
  ),
  # The cap on a chain's work, in the units of a sweep's cost.
  run_limits = list(max_cost = 5e8, min_sweeps = 100, max_sweeps = 5000),
  # Hamiltonian moves come in one sweep of so many, on data whose entries and rows times the rank
  # are at most `max_size`. On larger data they would take too long. Chains in one mode converge
  # with them, and so have a higher cap.
  hamiltonian = list(interval = 3, max_size = 6e5, max_cost = 1.2e10),
  # The sweeps that the shapes and the tilt need, beyond the first batch, to leave their start.
  extra_warmup = 25,
  # A chain has a feature if it agrees this well with the first chain on so many top items. A
  # reported feature needs this share of the searches too, unless all chains agree closely.
  compared_items = 20,
  min_agreement = 0.6,
  close_agreement = 0.8,
  min_searches = 3 / 4,
  # Two features of one chain with a higher Hellinger affinity are copies.
  max_affinity = 0.9,
  # The highest coefficient of variation of a reported feature's share.
  max_share_variation = 1 / 3,
  # Up to so many links, features can swap labels within a chain, which spoils the chain's mean
  # weights. Predictions then average the stored draws, if a chain has enough of them.
  max_links_to_average_draws = 5000,
  min_draws_to_average = 32,
  # With fewer draws, a variance is too rough for an interval.
  min_interval_draws = 10,
  # Each new user's weights are fitted once per draw, so this bounds the time.
  max_new_user_draws = 32,
  # The forecast's Monte Carlo sizes: draws of the parameters, users resampled for each, and Poisson
  # quantiles for the interval. They bound its time, whatever the size of the fit.
  forecast_draws = 500,
  forecast_users = 5000,
  forecast_quantiles = 4000,
  # Its correction for rare items: the highest degree that counts (a half to that power is nothing),
  # the items that the model's own answer is worth, and the growth past which it stays as it is.
  forecast_degrees = 20,
  forecast_prior_items = 10,
  forecast_reach = 2,
  # The log-normal noise that smooths the resampled users has this share of their own log-scale
  # spread, so a heavy tail is taken to go on.
  forecast_smoothing = 0.6
)
