// Checks the shape of delimited text, byte by byte. A fast reader guesses its way past a damaged
// row; this says on which line the damage is.
#ifndef DPPL_INPUT_RECORD_SCANNER_H_
#define DPPL_INPUT_RECORD_SCANNER_H_

#include <cstdint>
#include <istream>
#include <vector>

namespace dppl {

struct Dialect {
  char separator;
  char line_end;  // '\n', before which '\r' is white space, or '\r'
  bool has_quotes;
  std::int64_t header_line;  // from 1
  std::int64_t n_fields;
};

enum class RecordFault { kNone, kFieldCount, kOpenQuote, kStrayQuote, kNulByte };

// Records are numbered from 1 after the header. The scan stops at the first fault.
struct RecordScan {
  std::int64_t n_records = 0;
  std::vector<std::int64_t> blank;    // records of nothing but separators and white space
  std::vector<std::int64_t> wrapped;  // a record, once for each line break inside its quotes
  bool has_doubled_quotes = false;
  bool ends_inside_line = false;
  RecordFault fault = RecordFault::kNone;
  std::int64_t n_fields_found = 0;  // in the record at fault, which is number n_records + 1
};

RecordScan scan_records(std::istream& text, const Dialect& dialect);

}  // namespace dppl

#endif  // DPPL_INPUT_RECORD_SCANNER_H_
