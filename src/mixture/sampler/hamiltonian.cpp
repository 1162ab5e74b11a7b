#include "mixture/sampler/hamiltonian.h"

#include <algorithm>
#include <cmath>

#include "common/softplus.h"
#include "common/top_n.h"
#include "mixture/sampler/dense_mixture.h"

namespace dppl::mixture {
namespace {

// An intensity is softplus(x / 2)^2. Its posterior given the labels then has a standard deviation
// of about 1 in x, whether the component has one user or a million.
struct Intensity {
  explicit Intensity(const double x) : root(log_sum_exp(0, x / 2)), sigmoid(-std::expm1(-root)) {}
  static double coordinate(const double intensity) {
    return 2 * inverse_softplus(std::sqrt(intensity));
  }

  double value() const { return root * root; }
  double log_jacobian() const { return std::log(root * sigmoid); }
  // The derivatives of log(value) and of log_jacobian().
  double log_slope() const { return sigmoid / root; }
  double jacobian_slope() const { return (log_slope() + 1 - sigmoid) / 2; }

  double root;
  double sigmoid;
};

// The positions are the intensities' coordinates and the log weights, and each has a standard
// normal velocity. A log weight moves at its velocity times its standard deviation given the
// labels, which follows the intensity. No position's speed depends on that position itself, so each
// step is a shear: the leapfrog integrator stays reversible and preserves volume.
class Trajectory {
 public:
  Trajectory(Chain& chain, const std::vector<Anchor>& anchors, const std::vector<int>& moved)
      : chain_(chain),
        tree_(chain.prefix_tree()),
        mixture_(make_dense(chain, moved)),
        n_free_(chain.data.n_common_lists) {
    for (int c = 0; c < mixture_.n_components; ++c) add_component(moved[c], anchors[moved[c]], c);
    tree_.set_users(n_free_);
    offered_shares_ = tree_.offered_shares();
  }

  const DenseMixture& mixture() const { return mixture_; }
  const PrefixTree& tree() const { return tree_; }

  double log_density() {
    double total = log_likelihood(chain_, mixture_, n_free_);
    for (const Coordinate& x : intensities_) {
      const Intensity intensity(x.position);
      total += x.shape * std::log(intensity.value()) - x.rate * intensity.value() +
               intensity.log_jacobian();
      total -= x.velocity * x.velocity / 2;
    }
    for (const Coordinate& x : log_weights_) {
      total += x.shape * x.position - x.rate * std::exp(x.position) - x.velocity * x.velocity / 2;
    }
    return total;
  }

  // Returns false if it has left the range of the numbers.
  bool leapfrog(const int n_steps, const double step) {
    for (int i = 0; i < n_steps; ++i) {
      chain_.job.checkpoint();
      update_velocities(i == 0 ? step / 2 : step);
      if (!update_positions(step)) return false;
    }
    update_velocities(step / 2);
    return true;
  }

 private:
  // Apart from the free users, its variable has the density value^shape exp(-rate value).
  struct Coordinate {
    double position;
    double velocity;
    double shape;
    double rate;
  };

  // The anchor and the users with rare lists keep their labels. Given their latent times, they only
  // add to the gamma priors of the weights.
  void add_component(const int index, const Anchor& anchor, const int c) {
    const Component& component = chain_.components[index];
    Workspace& space = chain_.scratch.workspaces[0];
    space.weights.load(component);
    const auto keep_label = [&](const int list_index) {
      const List list = chain_.list(list_index);
      double* const times = space.times_for(list);
      space.weights.look_up(chain_.model, list, space.list_weights);
      draw_stage_times(space.list_weights, 1, times, chain_.rng);
      space.accumulator.add(list, times, 1);
    };
    for (const ListCount& member : chain_.members[index]) {
      if (chain_.data.is_common(member.list)) {
        n_free_[member.list] += member.n_users;
      } else {
        keep_label(member.list);
      }
    }
    if (chain_.data.is_common(anchor.list)) {
      --n_free_[anchor.list];
      keep_label(anchor.list);
    }
    const Component kept = space.accumulator.finish();

    mixture_.intensity[c] = anchor.intensity;
    intensities_.push_back({Intensity::coordinate(anchor.intensity), chain_.rng.normal(),
                            chain_.prior.join_weight(kept.size) - 1, 1 / anchor.scale});
    const std::size_t first = log_weights_.size();
    for (int item = 0; item < mixture_.n_items; ++item) {
      log_weights_.push_back({std::log(mixture_.weight[mixture_.cell(item, c)]),
                              chain_.rng.normal(), chain_.beta,
                              component.prior_rate + kept.pool_exposure});
    }
    for (const Cell& cell : kept.cells) {
      if (cell.item >= mixture_.n_items) continue;
      log_weights_[first + cell.item].shape += cell.count;
      log_weights_[first + cell.item].rate = component.prior_rate + cell.exposure;
    }
  }

  double speed(const double intensity, const int item) const {
    return 1 / std::sqrt(intensity * offered_shares_[item] + chain_.beta + Options::kMinPrecision);
  }

  void update_velocities(const double step) {
    const ExpectedStatistics& expected = tree_.expect(mixture_);
    auto log_weight = log_weights_.begin();
    for (int c = 0; c < mixture_.n_components; ++c) {
      Coordinate& x = intensities_[c];
      const Intensity intensity(x.position);
      const double slope = x.shape + expected.size[c] - x.rate * intensity.value();
      x.velocity += step * (slope * intensity.log_slope() + intensity.jacobian_slope());
      for (int item = 0; item < mixture_.n_items; ++item, ++log_weight) {
        const std::size_t cell = mixture_.cell(item, c);
        const double gradient =
            log_weight->shape + expected.count[cell] -
            mixture_.weight[cell] * (log_weight->rate + expected.exposure[cell]);
        log_weight->velocity += step * speed(intensity.value(), item) * gradient;
      }
    }
  }

  bool update_positions(const double step) {
    constexpr double kMaxLogWeight = 25;
    auto log_weight = log_weights_.begin();
    for (int c = 0; c < mixture_.n_components; ++c) {
      Coordinate& x = intensities_[c];
      const double midway = Intensity(x.position + step / 2 * x.velocity).value();
      x.position += step * x.velocity;
      mixture_.intensity[c] = Intensity(x.position).value();
      if (!(mixture_.intensity[c] > kMinWeight && mixture_.intensity[c] < 1 / kMinWeight))
        return false;
      for (int item = 0; item < mixture_.n_items; ++item, ++log_weight) {
        log_weight->position += step * speed(midway, item) * log_weight->velocity;
        if (!(log_weight->position < kMaxLogWeight)) return false;
        mixture_.weight[mixture_.cell(item, c)] = floored(std::exp(log_weight->position));
      }
    }
    return true;
  }

  Chain& chain_;
  PrefixTree& tree_;
  DenseMixture mixture_;
  std::vector<int> n_free_;  // By list: the users whose labels are summed out.
  std::vector<double> offered_shares_;
  std::vector<Coordinate> intensities_;
  std::vector<Coordinate> log_weights_;  // Component after component.
};

int count_steps(const Chain& chain, const PrefixTree& tree) {
  if (chain.settings.leapfrog_steps > 0) return chain.settings.leapfrog_steps;
  const double length = Options::kTrajectoryLength * std::sqrt(chain.data.n_common_users);
  const double limit = std::clamp<double>(Options::kMaxNodeSteps / tree.n_beginnings(),
                                          Options::kMinStepLimit, Options::kMaxLeapfrogSteps);
  return static_cast<int>(std::ceil(std::min(length / chain.tuning.leapfrog_step, limit)));
}

void set_weights(Component& component, const DenseMixture& mixture, const int c) {
  for (Cell& cell : component.cells) {
    if (cell.item < mixture.n_items) cell.weight = mixture.weight[mixture.cell(cell.item, c)];
  }
  const double total = component.total_weight();
  component.scale_weights(1 / total);
  component.prior_rate *= total;
}

}  // namespace

double hamiltonian_cost(Chain& chain) {
  const int n_moved = std::min(chain.n_components(), chain.settings.max_moved);
  const auto n_entries = static_cast<double>(chain.data.lists.start[chain.data.n_common_lists]);
  const PrefixTree& tree = chain.prefix_tree();
  const double step_cost = tree.cost(n_moved) + n_moved * (150 + 20.0 * chain.data.n_common_items);
  return (count_steps(chain, tree) + 1) * step_cost + n_entries * (10 + n_moved / 2.0);
}

void move_weights_and_intensities(Chain& chain, std::vector<Anchor>& anchors) {
  // The anchors' scales stay fixed, so a choice by them is exact. A large component's is close
  // to 1.
  const std::vector<int> moved = largest_first(count_of(anchors), chain.settings.max_moved,
                                               [&](const int c) { return anchors[c].scale; });
  Trajectory trajectory(chain, anchors, moved);
  const double at_start = trajectory.log_density();
  const double jitter = 1 - Options::kStepJitter * chain.rng.uniform();
  const bool is_finite = trajectory.leapfrog(count_steps(chain, trajectory.tree()),
                                             jitter * chain.tuning.leapfrog_step);
  const double log_ratio = is_finite ? trajectory.log_density() - at_start : -kInfinity;
  chain.acceptance = std::isnan(log_ratio) ? 0 : std::exp(std::min(log_ratio, 0.0));
  if (!chain.rng.accept(log_ratio)) return;
  for (int c = 0; c < count_of(moved); ++c) {
    anchors[moved[c]].intensity = trajectory.mixture().intensity[c];
    set_weights(chain.components[moved[c]], trajectory.mixture(), c);
  }
}

}  // namespace dppl::mixture
