#include "mixture/model/sketch.h"

#include <cmath>
#include <numeric>

#include "common/top_n.h"
#include "mixture/options.h"

namespace dppl::mixture {
namespace {

void add_exact_position(Component component, const std::vector<int>& source_item, const int n_known,
                        const PlackettLuce& model, const double beta, Rng& rng, Sketch& sketch) {
  for (Cell& cell : component.cells) cell.item = source_item[cell.item];
  draw_weights(component, model, beta, rng);
  split_pool(component, n_known, model, beta, rng);
  const double total = component.total_weight();
  const std::size_t first = sketch.position.size();
  sketch.position.resize(first + n_known);
  for (const Cell& cell : component.cells) {
    sketch.position[first + cell.item] = static_cast<float>(std::sqrt(cell.weight / total));
  }
}

void add_hashed_position(const Component& component, const std::vector<int>& source_item,
                         const PlackettLuce& model, const double beta, Rng& rng, Sketch& sketch) {
  // The first half of the sums is added, and the second subtracted.
  std::vector<double> sums(std::size_t{2} * Options::kSketchSize);
  double total =
      component.pooled_items(model) * beta / (component.prior_rate + component.pool_exposure);
  const int min_count = component.min_telling_count();
  TopN heaviest(Options::kSketchItems);
  for (int k = 0; k < count_of(component.cells); ++k) {
    const Cell& cell = component.cells[k];
    const double mean = (beta + cell.count) / (component.prior_rate + cell.exposure);
    total += mean;
    heaviest.offer({k, mean});
    if (cell.count >= min_count)
      sums[scramble(source_item[cell.item] + 1) % sums.size()] += std::sqrt(mean);
  }
  for (int i = 0; i < Options::kSketchSize; ++i) {
    sketch.position.push_back(
        static_cast<float>((sums[i] - sums[Options::kSketchSize + i]) / std::sqrt(total)));
  }

  const std::size_t end = sketch.item.size() + Options::kSketchItems;
  for (const auto& [k, mean] : std::move(heaviest).sorted()) {
    const double shape = beta + component.cells[k].count;
    const double weight = floored(mean * rng.gamma(shape) / shape);
    sketch.item.push_back(source_item[component.cells[k].item]);
    sketch.weight.push_back(static_cast<float>(weight / (std::max(total - mean, 0.0) + weight)));
  }
  sketch.item.resize(end, -1);
  sketch.weight.resize(end);
}

}  // namespace

Sketch make_sketch(const std::vector<Component>& components, const std::vector<int>& source_item,
                   const int n_known, const PlackettLuce& model, const PartitionPrior& prior,
                   const double beta, Rng& rng) {
  Sketch sketch;
  std::vector<double> gammas;
  for (const Component& component : components) {
    gammas.push_back(rng.gamma(prior.join_weight(component.size)));
    if (n_known <= Options::kSketchSize) {
      add_exact_position(component, source_item, n_known, model, beta, rng, sketch);
    } else {
      add_hashed_position(component, source_item, model, beta, rng, sketch);
    }
  }
  const double total = std::accumulate(gammas.begin(), gammas.end(), 0.0);
  for (const double gamma : gammas) sketch.share.push_back(static_cast<float>(gamma / total));
  return sketch;
}

}  // namespace dppl::mixture
