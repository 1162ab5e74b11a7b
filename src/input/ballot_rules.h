// The counting rules that turn the marks on ballots into lists. Candidates are codes from 1.
#ifndef DPPL_INPUT_BALLOT_RULES_H_
#define DPPL_INPUT_BALLOT_RULES_H_

#include <cstddef>
#include <vector>

namespace dppl {

inline constexpr int kOvervote = 0;

// What one rank of a ballot holds, in increasing order: candidates, kOvervote, or nothing.
using Mark = std::vector<int>;

// How many ballots there were, and how many needed each repair.
struct BallotCounts {
  double all = 0;
  double gap = 0;
  double first_gap = 0;
  double overvote = 0;
  double first_overvote = 0;
  double tie = 0;
  double again = 0;
  double blank = 0;
};

// Closes gaps, ties the names that share a rank, and keeps each candidate's first rank.
class CleanBallots {
 public:
  CleanBallots(std::size_t n_candidates, bool stops_at_overvote)
      : stops_at_overvote_(stops_at_overvote), last_ballot_(n_candidates + 1) {}

  // Adds a ballot that stands for `weight` of them, from its marks in the order of the ranks.
  // Throws std::out_of_range for an unknown candidate.
  void add(const std::vector<const Mark*>& marks, double weight);

  // The lists, stored as in EventRows.
  std::vector<int> item;
  std::vector<int> start{0};
  std::vector<bool> tied;
  BallotCounts counts;

 private:
  bool stops_at_overvote_;
  std::vector<std::size_t> last_ballot_;  // per candidate, the last ballot to name them, from 1
};

}  // namespace dppl

#endif  // DPPL_INPUT_BALLOT_RULES_H_
