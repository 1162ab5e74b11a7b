# The mixture's constants on the R side, each with its reason. The sampler's are in
# src/mixture/options.h. Costs are per chain, in units of about a nanosecond.
mixture_options <- list(
  # The cap on a default run. Ballots converge long before it. Over a large catalogue, chains that
  # have not converged early are in different modes, and would not converge later.
  max_cost = c(small_catalogue = 1e12, large_catalogue = 4e10), small_catalogue = 256,
  min_sweeps = 200, max_sweeps = 1e5,
  # While a run is cheap it goes on to a larger effective sample size, which steadies the intervals
  # and the memberships. Cheap is this much per user, up to a few seconds.
  ample_ess = 400, cheap_cost_per_user = 1e6, max_cheap_cost = 3e9,
  # It spends this many times as much while the choice of the number of clusters is close.
  close_choice_factor = 4,
  # Hamiltonian moves need this many more sweeps to tune their step, and a finite mixture needs them
  # to compare its chains.
  extra_warmup = c(hamiltonian = 25, finite = 50),
  # A mode that is this many nats down has about a thousandth of the mass.
  hopeless_gap = 7, max_restarts = 3,
  # Fewer draws of the clusters than this cannot show an effective sample size of 100.
  min_judged_draws = 200,
  # Draws that vote on the users' clusters, which leaves an error of 0.02 in a probability.
  max_votes = 600,
  # Mean weights vary so little that a few snapshots predict as well as all of them, and so do the
  # drawn weights of the many components that many users bring.
  predictive_snapshots = 32, predictive_cells = 2e6, predictive_components = 1e4,
  # Up to this many users, a prediction keeps its prepared draws for the next.
  few_users = 100,
  # Draws behind comparisons of items and the effects of covariates. A regression makes fewer, down
  # to 256, rather than cost more than this.
  weight_draws = 1000, regression_cost = 4e9,
  # Each time that the effects have not converged, the regression doubles, up to this multiple.
  max_regression_effort = 4,
  # A table of up to this many items is shown whole, and a longer one by its leading items.
  max_whole_table = 100, leading_items = 30, max_compared_items = 500
)
