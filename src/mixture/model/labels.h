#pragma once

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <vector>

#include "common/random/rng.h"
#include "mixture/model/data.h"
#include "mixture/model/members.h"

namespace dppl::mixture {

// Each user's component, in the caller's order of users. Labels count from 1, as in R.
//
// Counted rows are stored as runs of equal labels. Which of the users with one list gets which
// label is then left open, and expand_labels() draws it.
struct Labels {
  std::vector<int> label;
  std::vector<int> run_length;  // Empty if there is a label per user.
};

struct LabelsView {
  const int* label;
  const int* run_length;  // Null if there is a label per user.
  std::size_t size;
};

// Calls visit(row, list, component, n_users) until it has covered all users. Throws unless the
// labels match the data, and are at most `n_components`.
template <typename Visit>
void visit_labels(const Data& data, const LabelsView labels, const int n_components,
                  const Visit& visit) {
  const auto check = [](const bool is_intact) {
    if (!is_intact)
      throw std::invalid_argument("This fit is damaged: its draws do not match its data.");
  };
  std::size_t next_run = 0;
  int left_in_run = 0;
  int label = 0;
  for (std::size_t index = 0; index < data.rows.size(); ++index) {
    const SourceRow& row = data.rows[index];
    for (int user = 0; user < row.n_users;) {
      if (left_in_run == 0) {
        check(next_run < labels.size);
        left_in_run = labels.run_length == nullptr ? 1 : labels.run_length[next_run];
        label = labels.label[next_run++];
        check(left_in_run > 0 && label > 0 && label <= n_components);
      }
      const int n_users = row.is_shared ? std::min(left_in_run, row.n_users - user) : 1;
      visit(index, row.is_shared ? row.list : row.list + user, label - 1, n_users);
      user += n_users;
      left_in_run -= n_users;
    }
  }
  check(next_run == labels.size && left_in_run == 0);
}

// By component, with its lists in order.
std::vector<Members> read_labels(const Data& data, LabelsView labels);

// As runs, where the rows are far fewer than the users.
Labels write_labels(const Data& data, const std::vector<Members>& members, Rng& rng);

// A label per user.
std::vector<int> expand_labels(const Data& data, const std::vector<Members>& members, Rng& rng);

}  // namespace dppl::mixture
