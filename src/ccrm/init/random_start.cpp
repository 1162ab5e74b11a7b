#include "ccrm/init/random_start.h"

#include <cmath>
#include <vector>

#include "ccrm/model/laplace_exponent.h"

namespace dppl::ccrm {

Chain random_start(const Links& links, const Settings& settings, const ExecutionContext& context,
                   const int rank, const std::uint64_t seed) {
  // Small shapes break the symmetry between the features sooner.
  const double shape = 1 / std::sqrt(rank);
  double squares = 0;
  for (const double degree : links.item_degrees()) squares += degree * degree;
  // Roughly where the generalised gamma process cuts off its power law.
  const double large_degree = squares / links.count();
  Parameters start;
  if (settings.is_compound) start.user_shape = start.item_shape = std::vector<double>(rank, shape);
  start.user_total.assign(rank, links.lists.count() * shape);
  start.interest.assign(rank, large_degree / (rank * shape));
  start.alpha = links.n_items / LaplaceExponent(0, start.item_shape, start.interest).value();
  return {links, settings, context, start, view_of({}), {}, seed};
}

}  // namespace dppl::ccrm
