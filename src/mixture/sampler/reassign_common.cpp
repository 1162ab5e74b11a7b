#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/parallel/parallel_for.h"
#include "mixture/model/weight_table.h"
#include "mixture/sampler/birth_death.h"
#include "mixture/sampler/updates.h"

// Given the components' shares, users would be independent, but a component might then lose all of
// its users. So the users are scanned from a random list on, each component's first user stays put,
// and the others choose among the components met so far. That is a Gibbs step given the first
// users.
namespace dppl::mixture {
namespace {

constexpr std::size_t kWorkPerBlock = 1U << 14U;

class Scan {
 public:
  explicit Scan(Chain& chain)
      : data_(chain.data), first_list_(chain.rng.below(chain.data.n_common_lists)) {
    std::vector<char> met(chain.components.size());
    const auto meet = [&](const int user, const int position) {
      if (std::exchange(met[chain.label[user]], 1) == 1) return;
      component_of_column.push_back(chain.label[user]);
      opens_at.push_back(position);
    };
    // Users with rare lists stay put here, so their components are open from the start.
    const int n_common = data_.n_common_users();
    for (int user = n_common; user < data_.n_users(); ++user) meet(user, -1);
    for (int user = data_.first_user[first_list_], position = 0;
         count_of(opens_at) < chain.n_components(); ++position) {
      meet(user, position);
      if (++user == n_common) user = 0;
    }
    opens_at.push_back(n_common);
  }

  int position(const int user) const {
    const int offset = user - data_.first_user[first_list_];
    return offset < 0 ? offset + data_.n_common_users() : offset;
  }

  std::vector<int> component_of_column;  // In the order in which they are met.
  std::vector<int> opens_at;  // By column: its first user's position. A sentinel ends it.

 private:
  const Data& data_;
  int first_list_;
};

// The first list of each block of about equal work, and the end of the last.
std::vector<int> block_bounds(const Data& data) {
  std::vector<int> bounds{0};
  const auto work_before = [&](const int list) {
    return data.lists.start[list] + data.first_user[list];
  };
  for (int list = 1; list <= data.n_common_lists; ++list) {
    if (list == data.n_common_lists ||
        work_before(list) - work_before(bounds.back()) >= kWorkPerBlock) {
      bounds.push_back(list);
    }
  }
  return bounds;
}

void draw_labels_of_list(Chain& chain, const int list, const Scan& scan,
                         const ComponentScores& scores, Rng& rng) {
  const int first = chain.data.first_user[list];
  int position = scan.position(first);
  auto n_open =
      static_cast<int>(std::lower_bound(scan.opens_at.begin(), scan.opens_at.end(), position) -
                       scan.opens_at.begin());
  for (int user = first; user < chain.data.first_user[list + 1]; ++user, ++position) {
    if (position == scan.opens_at[n_open]) {
      ++n_open;
    } else if (const int column = scores.draw(n_open, -1, rng); column >= 0) {
      chain.label[user] = scan.component_of_column[column];
    }
  }
}

double draw_labels(Chain& chain, const Scan& scan, const WeightTable& table) {
  std::vector<double> shares(table.width());
  for (int column = 0; column < chain.n_components(); ++column) {
    const int size = chain.components[scan.component_of_column[column]].size;
    shares[column] = chain.rng.gamma(chain.prior.join_weight(size));
  }
  const double log_total = std::log(std::accumulate(shares.begin(), shares.end(), 0.0));

  const std::vector<int> bounds = block_bounds(chain.data);
  std::vector<double> log_likelihoods(bounds.size() - 1);
  const std::uint64_t seed = chain.rng();
  parallel_for(count_of(log_likelihoods), chain.threads(), [&](const int block, int /*worker*/) {
    chain.job.checkpoint();
    Rng rng(seed, block);
    WeightTable::Scratch scratch;
    double log_likelihood = 0;
    for (int list = bounds[block]; list < bounds[block + 1]; ++list) {
      const int n_users = chain.data.first_user[list + 1] - chain.data.first_user[list];
      log_likelihood += n_users * (table.log_prob(chain.list(list), shares, scratch) - log_total);
      if (chain.settings.single_moves) draw_labels_of_list(chain, list, scan, scratch.scores, rng);
    }
    log_likelihoods[block] = log_likelihood;
  });

  for (Component& component : chain.components) component.size = 0;
  for (const int c : chain.label) ++chain.components[c].size;
  return std::accumulate(log_likelihoods.begin(), log_likelihoods.end(), 0.0);
}

void make_cells_for_arrivals(Chain& chain, const std::vector<int>& old_label,
                             const WeightTable& table,
                             const std::vector<int>& component_of_column) {
  std::vector<int> column_of(component_of_column.size());
  for (int column = 0; column < count_of(column_of); ++column)
    column_of[component_of_column[column]] = column;
  std::vector<std::vector<List>> arrivals(column_of.size());
  for (int user = 0; user < chain.data.n_common_users(); ++user) {
    const int column = column_of[chain.label[user]];
    if (table.has_shares(column) && chain.label[user] != old_label[user]) {
      arrivals[column].push_back(chain.list_of_user(user));
    }
  }
  for (int column = 0; column < count_of(arrivals); ++column) {
    table.make_cells(column, arrivals[column], chain.components[component_of_column[column]]);
  }
}

}  // namespace

double reassign_common_users(Chain& chain) {
  chain.begin_update(Current::kWeights, Current::kWeights);
  if (chain.data.n_common_lists == 0) return 0;
  Scan scan(chain);
  WeightTable table(chain.model, chain.data.n_common_items, chain.n_components());
  for (int column = 0; column < chain.n_components(); ++column) {
    chain.job.checkpoint();
    table.set(column, chain.components[scan.component_of_column[column]], chain.beta, chain.rng);
  }
  const std::vector<int> old_label = chain.label;
  const double log_likelihood = draw_labels(chain, scan, table);
  if (chain.settings.single_moves) try_births_and_deaths(chain, table, scan.component_of_column);
  make_cells_for_arrivals(chain, old_label, table, scan.component_of_column);
  chain.drop_empty_components();
  return log_likelihood;
}

}  // namespace dppl::mixture
