#include "input/gunzip.h"

#include <zlib.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>
#include <vector>

namespace dppl {

std::optional<double> gunzip(const std::string& from, const std::string& to,
                             const double max_bytes) {
  constexpr int kBlockBytes = 1'048'576;
  std::vector<char> block(kBlockBytes);
  std::ofstream text(to, std::ios::binary);
  gzFile archive = gzopen(from.c_str(), "rb");
  double n_bytes = 0;
  int n_read = kBlockBytes;
  while (n_bytes <= max_bytes && n_read == kBlockBytes) {
    n_read = gzread(archive, block.data(), kBlockBytes);
    text.write(block.data(), std::max(n_read, 0));
    n_bytes += n_read;
  }
  // gzclose() tells that the last read ended inside the stream. In zlib 1.3.2, one more read after
  // a short one would clear that error.
  if (gzclose(archive) != Z_OK || n_read < 0) return std::nullopt;
  if (!text.flush()) throw std::runtime_error("Could not write " + to + ".");
  return n_bytes;
}

}  // namespace dppl
