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
    for (std::size_t i = 0; i < kBlocks; ++i) load_block(lanes.blocks_[i], values, i);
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

  // Each lane becomes the least of itself and a + b. In one step, so that no sum needs registers.
  void lower_to_sum(const double* a, const double* b) {
    for (std::size_t i = 0; i < kBlocks; ++i) {
      Block sum, other;
      load_block(sum, a, i);
      load_block(other, b, i);
      sum += other;
      blocks_[i] = sum < blocks_[i] ? sum : blocks_[i];
    }
  }

 private:
  static constexpr std::size_t kWidth = kLanes == 1 ? 1 : 4, kBlocks = kLanes / kWidth;
  typedef double Vector __attribute__((vector_size(4 * sizeof(double))));
  using Block = std::conditional_t<kLanes == 1, double, Vector>;

  static void load_block(Block& block, const double* values, std::size_t i) {
    if constexpr (kLanes == 1) {
      block = *values;  // memcpy would pass it through an integer register
    } else {
      std::memcpy(&block, values + i * kWidth, sizeof block);
    }
  }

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
  alignas(64) std::array<double, 2 * kLanes> values_;
};

}  // namespace oraclemt
