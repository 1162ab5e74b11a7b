#include "input/gunzip.h"

#include <zlib.h>

#include <fstream>
#include <stdexcept>
#include <vector>

namespace dppl {

std::optional<double> gunzip(const std::string& from, const std::string& to,
                             const double max_bytes) {
  constexpr unsigned kBlockBytes = 1U << 20;
  std::vector<char> block(kBlockBytes);
  std::ofstream text(to, std::ios::binary);
  gzFile archive = gzopen(from.c_str(), "rb");
  double n_bytes = 0;
  int n_read = 0;
  while (n_bytes <= max_bytes && (n_read = gzread(archive, block.data(), kBlockBytes)) > 0) {
    text.write(block.data(), n_read);
    n_bytes += n_read;
  }
  // Only gzclose() tells that the last read ended inside the stream.
  if (gzclose(archive) != Z_OK || n_read < 0) return std::nullopt;
  if (!text.flush()) throw std::runtime_error("Could not write " + to + ".");
  return n_bytes;
}

}  // namespace dppl
