// Short vectors of costs, in a form that compilers keep in registers. One lane is a plain double.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>

namespace oraclemt {

template <std::size_t kLanes>
class Lanes {
 public:
  static Lanes all(double value) {
    Lanes lanes;
    for (auto& block : lanes.blocks_) block = Block{} + value;
    return lanes;
  }
  static Lanes load(const double* values) {
    Lanes lanes;
    if constexpr (kLanes == 1) {
      lanes.blocks_[0] = *values;  // memcpy would pass it through an integer register
    } else {
      for (std::size_t i = 0; i < kBlocks; ++i) {
        std::memcpy(&lanes.blocks_[i], values + i * kWidth, sizeof(Block));
      }
    }
    return lanes;
  }

  // Copies go block by block, since a trivial copy would pass through memory in smaller pieces.
  Lanes() = default;
  Lanes(const Lanes& other) { *this = other; }
  Lanes& operator=(const Lanes& other) {
    for (std::size_t i = 0; i < kBlocks; ++i) blocks_[i] = other.blocks_[i];
    return *this;
  }

  const double* data() const { return reinterpret_cast<const double*>(blocks_); }
  double operator[](std::size_t lane) const { return data()[lane]; }

  void lower_to(const Lanes& other) {
    for (std::size_t i = 0; i < kBlocks; ++i) {
      blocks_[i] = other.blocks_[i] < blocks_[i] ? other.blocks_[i] : blocks_[i];
    }
  }
  friend Lanes operator+(const Lanes& a, const Lanes& b) {
    Lanes sum;
    for (std::size_t i = 0; i < kBlocks; ++i) sum.blocks_[i] = a.blocks_[i] + b.blocks_[i];
    return sum;
  }
  friend Lanes operator-(const Lanes& a, const Lanes& b) {
    Lanes difference;
    for (std::size_t i = 0; i < kBlocks; ++i) difference.blocks_[i] = a.blocks_[i] - b.blocks_[i];
    return difference;
  }

 private:
  static constexpr std::size_t kWidth = kLanes == 1 ? 1 : 4, kBlocks = kLanes / kWidth;
  typedef double Vector __attribute__((vector_size(4 * sizeof(double))));
  using Block = std::conditional_t<kLanes == 1, double, Vector>;

  // Stated, since the compiler's own alignment differs from one vector unit to the next.
  alignas(sizeof(Block)) Block blocks_[kBlocks];
};

// Vectors that step from one value to another at any lane, each a single load from one table.
template <std::size_t kLanes>
class Steps {
 public:
  void assign(double before, double after) {
    std::fill_n(std::fill_n(values_.begin(), kLanes, before), kLanes, after);
  }
  const double* from(std::size_t lane) const { return values_.data() + kLanes - lane; }

 private:
  std::array<double, 2 * kLanes> values_;
};

}  // namespace oraclemt
