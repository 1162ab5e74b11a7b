#include "input/ballot_rules.h"

namespace dppl {

void CleanBallots::add(const std::vector<const Mark*>& marks, const double weight) {
  const std::size_t ballot = start.size();
  BallotCounts found;
  std::size_t n_marked = 0;
  for (std::size_t rank = 0; rank < marks.size(); ++rank) {
    const Mark& mark = *marks[rank];
    if (mark.empty()) continue;
    if (rank > n_marked) found.gap = weight;
    if (rank > 0 && n_marked == 0) found.first_gap = weight;
    ++n_marked;
    if (mark.front() == kOvervote) {
      found.overvote = weight;
      if (rank == 0) found.first_overvote = weight;
      if (stops_at_overvote_) break;
      continue;
    }
    const std::size_t n_before = item.size();
    for (const int candidate : mark) {
      std::size_t& last_ballot = last_ballot_.at(static_cast<std::size_t>(candidate));
      if (last_ballot == ballot) {
        found.again = weight;
        continue;
      }
      last_ballot = ballot;
      tied.push_back(item.size() > n_before);
      item.push_back(candidate);
    }
    if (item.size() > n_before + 1) found.tie = weight;
  }
  start.push_back(static_cast<int>(item.size()));

  counts.all += weight;
  counts.gap += found.gap;
  counts.first_gap += found.first_gap;
  counts.overvote += found.overvote;
  counts.first_overvote += found.first_overvote;
  counts.tie += found.tie;
  counts.again += found.again;
  if (n_marked == 0) counts.blank += weight;
}

}  // namespace dppl
