#pragma once

#include <memory>

namespace oraclemt {

// Reusable memory that, unlike a vector's, is neither cleared nor copied when it grows.
template <class Item>
class Scratch {
 public:
  void reserve(std::size_t size) {
    if (size <= capacity_) return;
    items_ = std::make_unique_for_overwrite<Item[]>(size);
    capacity_ = size;
  }
  Item* data() const { return items_.get(); }

 private:
  std::unique_ptr<Item[]> items_;
  std::size_t capacity_ = 0;
};

}  // namespace oraclemt
