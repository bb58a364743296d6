#pragma once

#include "oracles/reference_index.hpp"

namespace oraclemt {

// Sentence BLEU from 0 to 1, with one added to the matches and totals of orders 2 to 4
// (Lin and Och 2004): sacreBLEU's `add-k` smoothing with k = 1.
double sentence_bleu(Tokens hypothesis, const ReferenceIndex& reference);

}  // namespace oraclemt
