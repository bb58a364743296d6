// Clipped matches by pairing: each n-gram of the hypothesis claims an equal, unclaimed n-gram of
// the reference. Bit masks do that for 61 positions of the reference at once, without branches.
#include "oracles/sentence_bleu.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace oraclemt {
namespace {

using Mask = ReferenceIndex::Mask;

// Pairs n-grams with those that end at the positions `free` of one block of the reference.
// `claim(i, n, bit)` is offered a partner for the (n+1)-gram that ends at token i, and returns it
// if it takes it.
template <class MaskOf, class Claim>
void pair_up(Tokens hypothesis, Mask free, const MaskOf& mask_of, const Claim& claim) {
  std::array<Mask, kBleuOrders> ends{}, unclaimed{free, free, free, free};
  for (std::size_t i = 0; i < hypothesis.size(); ++i) {
    const Mask here = mask_of(hypothesis[i]);
    ends = {here, ends[0] << 1 & here, ends[1] << 1 & here, ends[2] << 1 & here};
    for (std::size_t n = 0; n < kBleuOrders; ++n) {
      const Mask available = ends[n] & unclaimed[n];
      unclaimed[n] ^= claim(i, n, available & -available);
    }
  }
}

Matches count_matches(Tokens hypothesis, const ReferenceIndex& reference) {
  Matches matches{};
  if (reference.is_short()) {
    const auto claim = [&](std::size_t, std::size_t n, Mask bit) {
      matches[n] += bit != 0;
      return bit;
    };
    pair_up(hypothesis, ~Mask{0}, [&](Token token) { return reference.mask(token); }, claim);
    return matches;
  }

  // Blocks overlap by three tokens, so that each n-gram lies whole in the block where it ends.
  constexpr std::size_t kOverlap = kBleuOrders - 1, kBits = ReferenceIndex::kMaskBits;
  std::vector<std::array<bool, kBleuOrders>> paired(hypothesis.size());
  const auto claim = [&](std::size_t i, std::size_t n, Mask bit) {
    if (paired[i][n]) return Mask{0};
    matches[n] += paired[i][n] = bit != 0;
    return bit;
  };
  for (std::size_t begin = 0; begin < reference.size(); begin += kBits - kOverlap) {
    const Tokens block =
        reference.tokens().subspan(begin, std::min(kBits, reference.size() - begin));
    const auto mask_in_block = [&](Token token) {
      Mask mask = 0;
      for (std::size_t j = 0; j < block.size(); ++j) mask |= Mask{block[j] == token} << j;
      return mask;
    };
    pair_up(hypothesis, ~Mask{0} << (begin == 0 ? 0 : kOverlap), mask_in_block, claim);
  }
  return matches;
}

}  // namespace

double sentence_bleu(Tokens hypothesis, const ReferenceIndex& reference) {
  return bleu_from(count_matches(hypothesis, reference), hypothesis.size(), reference.size());
}

double bleu_from(const Matches& matches, std::size_t length, std::size_t reference_length) {
  if (matches[0] == 0) return 0;
  const auto tokens = static_cast<double>(length);
  double total = tokens;
  for (std::size_t n = 1; n < kBleuOrders; ++n) total *= std::max(tokens - n, 0.0) + 1;
  const double brevity = length < reference_length ? std::exp(1 - reference_length / tokens) : 1;
  return brevity * std::sqrt(std::sqrt(smoothed_product(matches) / total));
}

}  // namespace oraclemt
