// The paper's equation 2, as a cost to minimise:
//   cost(y) = |y| - sum over n = 1..N of matches_n(y) / (4 p r^(n-1))
#pragma once

#include <array>
#include <cmath>

#include "common/error.hpp"

namespace oraclemt {

// The gains are rounded to multiples of 2^-20, which makes sums exact: paths with equal counts tie
// whatever the order of addition. A token costs 2^-32 extra, so that the shorter one wins.
struct LinearBleu {
  static constexpr int kMaxOrder = 4;
  static constexpr double kTokenCost = 1 + 0x1p-32;
  static constexpr double kMaxGain = 1e9;  // far beyond use; it keeps sums finite

  LinearBleu(double p, double r, int order = 2) : order(order) {
    if (order < 1 || order > kMaxOrder) throw InputError("The order must be 1, 2, 3 or 4.");
    for (int n = 0; n < order; ++n) {
      gains[n] = std::round(0x1p20 / (4 * p * std::pow(r, n))) * 0x1p-20;
      if (!(p > 0 && r > 0 && gains[n] <= kMaxGain)) {
        throw InputError("p and r must be positive and not tiny, such as 0.25 and 0.3.");
      }
    }
  }

  int order;
  std::array<double, kMaxOrder> gains{};  // of a matching unigram, bigram, ...; 0 above the order
};

}  // namespace oraclemt
