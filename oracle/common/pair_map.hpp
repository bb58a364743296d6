// A hash table from a pair of ids, with open addressing. Its users are bound by these look-ups, and
// std::unordered_map would add a cache miss to each and could not lie in a mapped file.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace oraclemt {

// The part that only reads.
template <class Value>
struct PairTable {
  static constexpr std::uint64_t kEmpty = ~std::uint64_t{0};

#pragma pack(push, 4)  // no padding, which would be stored too
  struct Entry {
    std::uint64_t key = kEmpty;
    Value value{};
  };
#pragma pack(pop)

  static std::uint64_t key_of(std::uint64_t first, std::uint32_t second) {
    return first << 32 | second;
  }

  const Value* find(std::uint32_t first, std::uint32_t second) const {
    const Entry& entry = entries[position(key_of(first, second))];
    return entry.key == kEmpty ? nullptr : &entry.value;
  }

  // Of the key, or of the free entry where it belongs.
  std::size_t position(std::uint64_t key) const {
    const std::size_t mask = entries.size() - 1;
    std::size_t index = ((key ^ key >> 29) * 0x9e3779b97f4a7c15) >> std::countl_zero(mask);
    while (entries[index].key != key && entries[index].key != kEmpty) index = (index + 1) & mask;
    return index;
  }

  std::span<const Entry> entries;  // a power of two of them
};

template <class Value>
class PairMap {
 public:
  using Table = PairTable<Value>;

  // Like the reference below, it lasts until the next insertion.
  Table view() const { return {entries_}; }

  // Inserts Value{} if the pair is new.
  Value& operator()(std::uint32_t first, std::uint32_t second) {
    if (3 * size_ >= 2 * entries_.size()) grow();
    const std::uint64_t key = Table::key_of(first, second);
    Entry& entry = entries_[view().position(key)];
    if (entry.key == Table::kEmpty) {
      entry.key = key;
      ++size_;
    }
    return entry.value;
  }

  template <class Visit>
  void for_each_value(const Visit& visit) {
    for (Entry& entry : entries_) {
      if (entry.key != Table::kEmpty) visit(entry.value);
    }
  }

 private:
  using Entry = Table::Entry;

  void grow() {
    for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(2 * entries_.size()))) {
      if (entry.key != Table::kEmpty) entries_[view().position(entry.key)] = entry;
    }
  }

  std::vector<Entry> entries_ = std::vector<Entry>(16);
  std::size_t size_ = 0;
};

}  // namespace oraclemt
