#include "mixture/clusters/leading_weights.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "common/top_n.h"
#include "mixture/options.h"

namespace dppl::mixture {
namespace {

// Calls visit(draw, cluster, item, share times weight) for all that the sketches hold.
template <typename Visit>
void visit_weights(const std::vector<SketchView>& sketches, const Grouping& grouping,
                   const Visit& visit) {
  for (std::size_t draw = 0; draw < sketches.size(); ++draw) {
    const SketchView& sketch = sketches[draw];
    for (int c = 0; c < sketch.n_components; ++c) {
      const int cluster = grouping.cluster_of[draw][c];
      const double share = sketch.share[c];
      for (int item = 0; sketch.item == nullptr && item < sketch.n_coordinates; ++item) {
        visit(draw, cluster, item,
              share * sketch.position_of(c)[item] * sketch.position_of(c)[item]);
      }
      for (int i = c * Options::kSketchItems;
           sketch.item != nullptr && i < (c + 1) * Options::kSketchItems; ++i) {
        if (sketch.item[i] >= 0) visit(draw, cluster, sketch.item[i], share * sketch.weight[i]);
      }
    }
  }
}

}  // namespace

std::vector<LeadingWeight> leading_weights(const std::vector<SketchView>& sketches,
                                           const Grouping& grouping) {
  std::vector<std::unordered_map<int, double>> totals(grouping.n_clusters);
  visit_weights(sketches, grouping,
                [&](std::size_t /*draw*/, const int cluster, const int item, const double mass) {
                  totals[cluster][item] += mass;
                });
  std::vector<LeadingWeight> leading;
  std::vector<std::size_t> first{0};
  for (int cluster = 0; cluster < grouping.n_clusters; ++cluster) {
    TopN top(Options::kLeadingItems);
    for (const auto& [item, total] : totals[cluster]) top.offer({item, total});
    for (const Scored& best : std::move(top).sorted())
      leading.push_back({cluster, best.item, std::vector<double>(sketches.size())});
    first.push_back(leading.size());
  }

  visit_weights(sketches, grouping,
                [&](const std::size_t draw, const int cluster, const int item, const double mass) {
                  for (std::size_t i = first[cluster]; i < first[cluster + 1]; ++i)
                    leading[i].draws[draw] += leading[i].item == item ? mass : 0;
                });
  const std::vector<double> shares = cluster_shares(sketches, grouping);
  for (LeadingWeight& weight : leading) {
    const double* const share = &shares[weight.cluster * sketches.size()];
    const double mean = totals[weight.cluster][weight.item] /
                        floored(std::accumulate(share, share + sketches.size(), 0.0));
    for (std::size_t draw = 0; draw < sketches.size(); ++draw)
      weight.draws[draw] = share[draw] > 0 ? weight.draws[draw] / share[draw] : mean;
  }
  return leading;
}

}  // namespace dppl::mixture
