#include "input/time_parts.h"

#include <algorithm>
#include <cstddef>

namespace dppl {

void CodedTexts::push_back(const std::string_view text) {
  const auto [found, is_new] = code_of_.try_emplace(text, static_cast<int>(distinct_.size()) + 1);
  if (is_new) distinct_.push_back(text);
  codes_.push_back(found->second);
}

void TimeParts::push_back(const std::string_view time) {
  std::size_t cut = std::min(time.find(':'), time.size());
  const int most_digits = cut < time.size() ? 2 : 0;
  for (int n = 0; n < most_digits && cut > 0 && time[cut - 1] >= '0' && time[cut - 1] <= '9'; ++n) {
    --cut;
  }
  days.push_back(time.substr(0, cut));
  clocks.push_back(time.substr(cut));
}

}  // namespace dppl
