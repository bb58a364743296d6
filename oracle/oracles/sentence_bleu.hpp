#pragma once

#include <array>

#include "oracles/reference_index.hpp"

namespace oraclemt {

inline constexpr std::size_t kBleuOrders = 4;
using Matches = std::array<std::size_t, kBleuOrders>;  // clipped, for each order

// Sentence BLEU from 0 to 1, with one added to the matches and totals of orders 2 to 4
// (Lin and Och 2004): sacreBLEU's `add-k` smoothing with k = 1.
double sentence_bleu(Tokens hypothesis, const ReferenceIndex& reference);
double bleu_from(const Matches& matches, std::size_t length, std::size_t reference_length);

// At given lengths, BLEU is proportional to the fourth root of this.
inline double smoothed_product(const Matches& matches) {
  return static_cast<std::int64_t>(matches[0] * (matches[1] + 1) * (matches[2] + 1) *
                                   (matches[3] + 1));
}

}  // namespace oraclemt
