// Replaces the user's ids by codes 1, 2, ..., in time that follows the number of ids.
#ifndef DPPL_INPUT_ID_CODES_H_
#define DPPL_INPUT_ID_CODES_H_

#include <cstddef>
#include <cstdint>
#include <vector>

namespace dppl {

// Writes to `codes` the rank of each id among the distinct ids, and returns those in increasing
// order.
std::vector<int> code_integers(const int* ids, std::size_t size, int* codes);

// Gives codes to 64-bit keys in the order in which it first sees them.
class KeyCoder {
 public:
  // Writes the codes of the next `size` keys of the sequence.
  void code(const std::uint64_t* keys, std::size_t size, int* codes);

  // For each code, the 1-based place in the sequence where its key first occurred.
  const std::vector<int>& first_places() const { return first_places_; }

 private:
  struct Slot {
    std::uint64_t key = 0;
    int code = 0;  // 0 marks a free slot
  };
  static constexpr int kInitialBits = 8;

  std::size_t home(std::uint64_t key) const;
  Slot& find(std::uint64_t key);
  void grow();

  int bits_ = kInitialBits;
  int n_seen_ = 0;
  std::vector<Slot> slots_ = std::vector<Slot>(std::size_t{1} << kInitialBits);
  std::vector<int> first_places_;
};

}  // namespace dppl

#endif  // DPPL_INPUT_ID_CODES_H_
