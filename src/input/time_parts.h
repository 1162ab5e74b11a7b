// Cuts times in text into a day and a clock, of which a million distinct times have far fewer.
#ifndef DPPL_INPUT_TIME_PARTS_H_
#define DPPL_INPUT_TIME_PARTS_H_

#include <string_view>
#include <unordered_map>
#include <vector>

namespace dppl {

// A sequence of texts, as codes from 1 into the distinct ones. It does not own the characters.
class CodedTexts {
 public:
  void push_back(std::string_view text);

  const std::vector<int>& codes() const { return codes_; }
  const std::vector<std::string_view>& distinct() const { return distinct_; }

 private:
  std::vector<int> codes_;
  std::vector<std::string_view> distinct_;
  std::unordered_map<std::string_view, int> code_of_;
};

struct TimeParts {
  // The clock begins with the one or two digits before the first colon, and is empty without one.
  // The day is all before it, with whatever separates the two.
  void push_back(std::string_view time);

  CodedTexts days;
  CodedTexts clocks;
};

}  // namespace dppl

#endif  // DPPL_INPUT_TIME_PARTS_H_
