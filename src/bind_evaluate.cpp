// R bindings of the scoring of recommendations.
#include <cstddef>
#include <vector>

#include "common/ndcg.h"

// Each user's NDCG. A hit has a user and a position in that user's list, both counted from 1.
// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_ndcg(const std::vector<int>& hit_user, const std::vector<int>& hit_position,
                             const std::vector<int>& n_possible) {
  std::vector<dppl::Ndcg> by_user(n_possible.begin(), n_possible.end());
  for (std::size_t hit = 0; hit < hit_user.size(); ++hit) {
    by_user.at(hit_user[hit] - 1).add_hit(hit_position.at(hit) - 1);
  }
  std::vector<double> values;
  values.reserve(by_user.size());
  for (const dppl::Ndcg& ndcg : by_user) values.push_back(ndcg.value());
  return values;
}
