#include "input/record_scanner.h"

#include <array>
#include <limits>
#include <string_view>

namespace dppl {
namespace {

enum class Byte : unsigned char { kText, kSpace, kSeparator, kQuote, kLineEnd, kNul };

// A quote opens a field only at its start. Anywhere else it is text, as in `12" record`.
enum class State { kFieldStart, kBare, kQuoted, kAfterQuote, kClosed };

class RecordScanner {
 public:
  explicit RecordScanner(const Dialect& dialect) : n_expected_(dialect.n_fields) {
    const auto set = [this](char c, Byte kind) { kinds_[static_cast<unsigned char>(c)] = kind; };
    for (const char c : {' ', '\t', '\r'}) set(c, Byte::kSpace);
    if (dialect.has_quotes) set('"', Byte::kQuote);
    set('\0', Byte::kNul);
    set(dialect.separator, Byte::kSeparator);
    set(dialect.line_end, Byte::kLineEnd);
  }

  bool failed() const { return scan_.fault != RecordFault::kNone; }

  void read(std::string_view block) {
    for (std::size_t at = 0; at < block.size() && !failed();) {
      const Byte kind = kind_of(block[at++]);
      step(kind);
      // More text changes nothing, and is most of the file.
      if (kind == Byte::kText) {
        while (at < block.size() && kind_of(block[at]) == Byte::kText) ++at;
      }
    }
  }

  RecordScan finish() {
    if (failed()) return scan_;
    if (state_ == State::kQuoted) {
      scan_.fault = RecordFault::kOpenQuote;
    } else if (has_content_ || n_fields_ > 1) {
      scan_.ends_inside_line = true;
      end_record();
    }
    return scan_;
  }

 private:
  Byte kind_of(char c) const { return kinds_[static_cast<unsigned char>(c)]; }

  void step(Byte kind) {
    if (kind == Byte::kNul) {
      scan_.fault = RecordFault::kNulByte;
    } else if (state_ == State::kQuoted) {
      if (kind == Byte::kQuote) state_ = State::kAfterQuote;
      if (kind == Byte::kLineEnd) scan_.wrapped.push_back(scan_.n_records + 1);
    } else if (kind == Byte::kSeparator) {
      ++n_fields_;
      state_ = State::kFieldStart;
    } else if (kind == Byte::kLineEnd) {
      end_record();
    } else if (kind == Byte::kSpace) {
      if (state_ == State::kAfterQuote) state_ = State::kClosed;
    } else {
      step_on_content(kind == Byte::kQuote);
    }
  }

  void step_on_content(bool is_quote) {
    if (state_ == State::kFieldStart) {
      state_ = is_quote ? State::kQuoted : State::kBare;
      has_content_ = true;
    } else if (state_ == State::kAfterQuote && is_quote) {
      state_ = State::kQuoted;
      scan_.has_doubled_quotes = true;
    } else if (state_ != State::kBare) {
      scan_.fault = RecordFault::kStrayQuote;
    }
  }

  void end_record() {
    if (n_fields_ > n_expected_ || (has_content_ && n_fields_ < n_expected_)) {
      scan_.fault = RecordFault::kFieldCount;
      scan_.n_fields_found = n_fields_;
      return;
    }
    ++scan_.n_records;
    if (!has_content_) scan_.blank.push_back(scan_.n_records);
    state_ = State::kFieldStart;
    n_fields_ = 1;
    has_content_ = false;
  }

  const std::int64_t n_expected_;
  std::array<Byte, 256> kinds_{};
  State state_ = State::kFieldStart;
  std::int64_t n_fields_ = 1;
  bool has_content_ = false;
  RecordScan scan_;
};

}  // namespace

RecordScan scan_records(std::istream& text, const Dialect& dialect) {
  for (std::int64_t line = 0; line < dialect.header_line; ++line) {
    text.ignore(std::numeric_limits<std::streamsize>::max(), dialect.line_end);
  }
  RecordScanner scanner(dialect);
  std::vector<char> block(std::size_t{1} << 16);
  while (text && !scanner.failed()) {
    text.read(block.data(), static_cast<std::streamsize>(block.size()));
    scanner.read({block.data(), static_cast<std::size_t>(text.gcount())});
  }
  return scanner.finish();
}

}  // namespace dppl
