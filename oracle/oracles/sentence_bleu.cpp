// Clipped matches by pairing: each n-gram of the hypothesis claims an equal, unclaimed n-gram of
// the reference. Quadratic in the lengths, which for sentences is faster than hashing.
#include "oracles/sentence_bleu.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace oraclemt {

double sentence_bleu(Tokens hypothesis, Tokens reference) {
  constexpr std::size_t kOrders = 4;
  std::array<double, kOrders> matches{};
  std::vector<std::uint8_t> claimed(reference.size());  // bit n: the (n+1)-gram that starts here
  for (std::size_t i = 0; i < hypothesis.size(); ++i) {
    unsigned paired = 0;
    for (std::size_t j = 0; j < reference.size(); ++j) {
      if (hypothesis[i] != reference[j]) continue;
      const std::size_t room = std::min({kOrders, hypothesis.size() - i, reference.size() - j});
      for (std::size_t n = 0; n < room && hypothesis[i + n] == reference[j + n]; ++n) {
        const unsigned order = 1u << n;
        if ((paired | claimed[j]) & order) continue;
        paired |= order;
        claimed[j] |= order;
        ++matches[n];
      }
    }
  }
  if (matches[0] == 0) return 0;

  const auto length = static_cast<double>(hypothesis.size());
  double precisions = matches[0] / length;
  for (std::size_t n = 1; n < kOrders; ++n) {
    precisions *= (matches[n] + 1) / (std::max(length - n, 0.0) + 1);
  }
  const double brevity_penalty = std::exp(std::min(0.0, 1 - reference.size() / length));
  return brevity_penalty * std::sqrt(std::sqrt(precisions));
}

}  // namespace oraclemt
