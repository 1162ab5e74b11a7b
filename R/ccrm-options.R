# The constants that shape the factorisation's results on the R side. A value is a judgement unless
# its comment derives it. The sampler's and the rank search's are in src/ccrm/options.h.
ccrm_options <- list(
  # The rank search starts from at most one feature per so many links, so each has data to fit.
  links_per_feature = 50,
  # The unit of a pilot run's length, in sweeps.
  search_sweeps = 10,
  # Up to so many links, features can swap labels within a chain, which spoils the chain's mean
  # weights. Estimates then average the stored draws, if a chain has enough of them.
  max_links_to_average_draws = 5000,
  min_draws_to_average = 32,
  # With fewer draws, an interval is little more than their range.
  min_interval_draws = 10,
  # Each new user's weights are fitted once per draw, so this bounds the time.
  max_new_user_draws = 32,
  # The forecast's Monte Carlo sizes: draws of the parameters, users resampled for each, and Poisson
  # quantiles for the interval. They bound its time, whatever the size of the fit.
  forecast_draws = 500,
  forecast_users = 5000,
  forecast_quantiles = 4000
)
