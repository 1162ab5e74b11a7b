#include "common/huge_page_vector.h"

#include <new>

#include <boost/align/aligned_alloc.hpp>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace dppl {

void* allocate_aligned(const std::size_t bytes) {
  constexpr std::size_t kHugePage = std::size_t{1} << 21U;
  const bool is_large = bytes >= 2 * kHugePage;
  void* const memory = boost::alignment::aligned_alloc(is_large ? kHugePage : 64, bytes);
  if (memory == nullptr) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (is_large) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return memory;
}

void free_aligned(void* const memory) noexcept { boost::alignment::aligned_free(memory); }

}  // namespace dppl
