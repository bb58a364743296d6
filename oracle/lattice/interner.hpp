#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace oraclemt {

// Numbers sequences of integers from 0, in the order in which they are first seen. They lie end to
// end, since an allocation for each would cost more than all else in minimising a lattice.
template <class Item>
class Interner {
 public:
  std::uint32_t size() const { return static_cast<std::uint32_t>(hashes_.size()); }

  // Lasts until the next `add`.
  std::span<const Item> operator[](std::uint32_t number) const {
    return {items_.begin() + (number ? ends_[number - 1] : 0), items_.begin() + ends_[number]};
  }

  std::uint32_t add(std::span<const Item> sequence) {
    if (2 * size() >= slots_.size()) grow();
    std::uint64_t hash = 1;
    for (const Item item : sequence) hash = (std::rotl(hash, 27) ^ item) * 0x9e3779b97f4a7c15;
    std::uint32_t& slot = probe(hash, [&](std::uint32_t number) {
      return hashes_[number] == hash && std::ranges::equal((*this)[number], sequence);
    });
    if (slot == kFree) {
      slot = size();
      hashes_.push_back(hash);
      items_.insert(items_.end(), sequence.begin(), sequence.end());
      ends_.push_back(items_.size());
    }
    return slot;
  }

 private:
  static constexpr std::uint32_t kFree = -1;

  template <class Matches>
  std::uint32_t& probe(std::uint64_t hash, const Matches& matches) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t index = hash >> std::countl_zero(mask);
    while (slots_[index] != kFree && !matches(slots_[index])) index = (index + 1) & mask;
    return slots_[index];
  }

  void grow() {
    slots_.assign(4 * slots_.size(), kFree);
    for (std::uint32_t i = 0; i < size(); ++i) probe(hashes_[i], [](auto) { return false; }) = i;
  }

  std::vector<Item> items_;
  std::vector<std::size_t> ends_;
  std::vector<std::uint64_t> hashes_;
  std::vector<std::uint32_t> slots_ = std::vector(64, kFree);
};

}  // namespace oraclemt
