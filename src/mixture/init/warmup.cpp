#include "mixture/init/warmup.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mixture/init/mode_search.h"
#include "mixture/init/search.h"
#include "mixture/model/weight_table.h"
#include "mixture/sampler/updates.h"

namespace dppl::mixture {
namespace {

constexpr SearchEffort kQuick{Options::kQuickSampleEntries, Options::kQuickRounds, true};
constexpr SearchEffort kThorough{Options::kThoroughSampleEntries, 1, false};

// Whether most users have common lists, over few enough items for dense weights to be cheap.
bool is_dense(const Data& data) {
  return 2.0 * data.n_common_users >= data.n_users && data.n_common_items > 1 &&
         data.n_common_items <= Options::kMaxDenseItems;
}

// The probability that two draws of a user's label differ, over a sample of the common lists.
double label_uncertainty(Chain& chain) {
  WeightTable table(chain.model, chain.data.n_common_items, chain.n_components());
  std::vector<double> sizes(table.width());
  for (int c = 0; c < chain.n_components(); ++c) {
    Component component = chain.components[c];
    set_mean_weights(component, chain.model, chain.beta);
    table.set(c, component, chain.beta, chain.rng);
    sizes[c] = component.size;
  }
  WeightTable::Scratch scratch;
  double n_users = 0;
  double n_agreeing = 0;
  constexpr int kSampledLists = 1000;
  for (int list = 0; list < chain.data.n_common_lists;
       list += 1 + chain.data.n_common_lists / kSampledLists) {
    table.log_prob(chain.list(list), sizes, scratch);
    n_users += chain.data.list_users[list];
    for (int c = 0; c < chain.n_components(); ++c) {
      n_agreeing += chain.data.list_users[list] * std::pow(scratch.scores.share(c), 2);
    }
  }
  return 1 - n_agreeing / n_users;
}

// Gibbs steps are slow where components overlap, between sets of items that seldom meet, and where
// very many users agree on a few lists.
bool has_slow_gibbs_steps(Chain& chain) {
  const Data& data = chain.data;
  return !chain.model.offers_every_item() ||
         data.n_common_users >= Options::kAgreeingUsers * data.n_common_lists ||
         label_uncertainty(chain) > Options::kMinLabelUncertainty;
}

void consider_hamiltonian_moves(Chain& chain) {
  const Settings& settings = chain.settings;
  if (chain.tuning.leapfrog_step > 0 || settings.leapfrog_steps == 0 || !settings.single_moves)
    return;
  if (settings.leapfrog_steps > 0 || (is_dense(chain.data) && has_slow_gibbs_steps(chain))) {
    chain.tuning.leapfrog_step = Options::kFirstLeapfrogStep;
  }
}

// A Robbins-Monro step towards the target rate of acceptance.
void tune_leapfrog_step(Chain& chain) {
  const double gain = 1 / std::sqrt(chain.tuning.n_sweeps + 10.0);
  double& step = chain.tuning.leapfrog_step;
  step = std::clamp(step * std::exp(gain * (chain.acceptance - Options::kTargetAcceptance)),
                    Options::kMinLeapfrogStep, 2.0);
}

// Where users are no mixture of a few Plackett-Luce models, the search finds many components that
// overlap, and the sampler keeps adding more for thousands of sweeps.
bool needs_many_components(Chain& chain) {
  return chain.prior.max_components == 0 && chain.tuning.leapfrog_step > 0 &&
         is_dense(chain.data) && chain.n_components() >= Options::kManyComponents &&
         label_uncertainty(chain) > Options::kMinLabelUncertainty;
}

}  // namespace

void start_chain(Chain& chain) {
  if (chain.members.empty()) chain.members = {all_users(chain.data)};
  set_rough_statistics(chain);
  if (!search(chain, kQuick)) refit_components(chain);
  consider_hamiltonian_moves(chain);
  if (needs_many_components(chain)) {
    start_from_many(chain, std::min(Options::kStartingMultiple * chain.n_components(),
                                    Options::kMaxStartingComponents));
    chain.tuning.has_searched = true;
  }
}

double warmup_sweep(Chain& chain) {
  const int n_done = chain.tuning.n_sweeps++;
  if (n_done > 0 && n_done % Options::kSweepsBeforeSecondSearch == 0) {
    if (!std::exchange(chain.tuning.has_searched, true)) {
      search(chain, kThorough);
      if (chain.prior.max_components > 1 && is_dense(chain.data)) search_modes(chain);
    }
    consider_hamiltonian_moves(chain);
  }
  const double log_likelihood = sweep(chain);
  if (chain.tuning.leapfrog_step > 0) tune_leapfrog_step(chain);
  return log_likelihood;
}

}  // namespace dppl::mixture
