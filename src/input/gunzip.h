// Unpacks gzip archives with zlib, since R's gzfile() reads a truncated one without complaint.
#ifndef DPPL_INPUT_GUNZIP_H_
#define DPPL_INPUT_GUNZIP_H_

#include <optional>
#include <string>

namespace dppl {

// Unpacks the file `from` into the file `to`, and stops once it has passed `max_bytes`. Returns the
// bytes written, or nothing if the archive is damaged. Throws if `to` cannot be written.
std::optional<double> gunzip(const std::string& from, const std::string& to, double max_bytes);

}  // namespace dppl

#endif  // DPPL_INPUT_GUNZIP_H_
