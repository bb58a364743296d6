#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace oraclemt {

// A hash table from a pair of ids, with open addressing. Decoding is bound by these look-ups, and
// std::unordered_map would add a cache miss and an allocation to each entry.
template <class Value>
class PairMap {
 public:
  const Value* find(std::uint32_t first, std::uint32_t second) const {
    const Entry& entry = entries_[position(key_of(first, second))];
    return entry.key == kEmpty ? nullptr : &entry.value;
  }

  // Inserts Value{} if the pair is new. The reference lasts until the next insertion.
  Value& operator()(std::uint32_t first, std::uint32_t second) {
    if (3 * size_ >= 2 * entries_.size()) grow();
    const std::uint64_t key = key_of(first, second);
    Entry& entry = entries_[position(key)];
    if (entry.key == kEmpty) {
      entry.key = key;
      ++size_;
    }
    return entry.value;
  }

  template <class Visit>
  void for_each_value(const Visit& visit) {
    for (Entry& entry : entries_) {
      if (entry.key != kEmpty) visit(entry.value);
    }
  }

 private:
  static constexpr std::uint64_t kEmpty = ~std::uint64_t{0};

  struct Entry {
    std::uint64_t key = kEmpty;
    Value value{};
  };

  static std::uint64_t key_of(std::uint64_t first, std::uint32_t second) {
    return first << 32 | second;
  }

  std::size_t position(std::uint64_t key) const {
    const std::size_t mask = entries_.size() - 1;
    std::size_t index = ((key ^ key >> 29) * 0x9e3779b97f4a7c15) >> std::countl_zero(mask);
    while (entries_[index].key != key && entries_[index].key != kEmpty) index = (index + 1) & mask;
    return index;
  }

  void grow() {
    for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(2 * entries_.size()))) {
      if (entry.key != kEmpty) entries_[position(entry.key)] = entry;
    }
  }

  std::vector<Entry> entries_ = std::vector<Entry>(16);
  std::size_t size_ = 0;
};

}  // namespace oraclemt
