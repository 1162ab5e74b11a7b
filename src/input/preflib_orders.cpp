#include "input/preflib_orders.h"

#include <optional>

namespace dppl {
namespace {

// Takes tokens from the front of a line, with any white space around them.
class Tokens {
 public:
  explicit Tokens(std::string_view line) : rest_(line) { drop(0); }

  bool empty() const { return rest_.empty(); }

  bool take(char symbol) {
    if (empty() || rest_.front() != symbol) return false;
    drop(1);
    return true;
  }

  // A double cannot overflow, and the caller checks the range.
  std::optional<double> take_number() {
    double value = 0;
    std::size_t n_digits = 0;
    while (n_digits < rest_.size() && rest_[n_digits] >= '0' && rest_[n_digits] <= '9') {
      value = 10 * value + (rest_[n_digits++] - '0');
    }
    if (n_digits == 0) return std::nullopt;
    drop(n_digits);
    return value;
  }

 private:
  void drop(std::size_t n) {
    rest_.remove_prefix(n);
    while (!empty() && (rest_.front() == ' ' || rest_.front() == '\t')) rest_.remove_prefix(1);
  }

  std::string_view rest_;
};

// One alternative, or any number of them in braces.
bool take_group(Tokens& tokens, std::vector<double>& alternatives) {
  const bool is_braced = tokens.take('{');
  if (is_braced && tokens.take('}')) return true;
  do {
    const std::optional<double> number = tokens.take_number();
    if (!number) return false;
    alternatives.push_back(*number);
  } while (is_braced && tokens.take(','));
  return !is_braced || tokens.take('}');
}

}  // namespace

bool PreflibOrders::append(std::string_view line, char count_end) {
  Tokens tokens(line);
  const std::optional<double> n_voters = tokens.take_number();
  if (!n_voters || !tokens.take(count_end)) return false;

  const std::size_t n_before = alternative.size();
  bool is_valid = true;
  for (int group = 1; is_valid && !tokens.empty(); ++group) {
    is_valid = (group == 1 || tokens.take(',')) && take_group(tokens, alternative);
    rank.resize(alternative.size(), group);
  }
  if (!is_valid) {
    alternative.resize(n_before);
    rank.resize(n_before);
    return false;
  }
  count.push_back(*n_voters);
  size.push_back(static_cast<int>(alternative.size() - n_before));
  return true;
}

}  // namespace dppl
