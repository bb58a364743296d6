// The standard features of a phrase-based system, as Moses defines them.
#pragma once

#include <array>
#include <cstdint>
#include <numeric>

namespace oraclemt {

// How a phrase lies, in the source, to its neighbour in the target.
enum Orientation : std::uint8_t { kMonotone, kSwap, kDiscontinuous, kOrientations };

// p(f|e), lex(f|e), p(e|f), lex(e|f)
using TranslationScores = std::array<float, 4>;
// Each orientation towards the previous phrase, then each towards the next.
using ReorderingScores = std::array<float, 2 * kOrientations>;

// The values of a translation's features, or their weights. Probabilities are natural logarithms.
struct Features {
  TranslationScores translation{};
  ReorderingScores reordering{};
  float language_model = 0, distortion = 0;
  float word_penalty = 0, phrase_penalty = 0, unknown_word_penalty = 0;
};

inline float dot(const Features& a, const Features& b) {
  const auto sum = [](const auto& x, const auto& y) {
    return std::inner_product(x.begin(), x.end(), y.begin(), 0.0f);
  };
  return sum(a.translation, b.translation) + sum(a.reordering, b.reordering) +
         a.language_model * b.language_model + a.distortion * b.distortion +
         a.word_penalty * b.word_penalty + a.phrase_penalty * b.phrase_penalty +
         a.unknown_word_penalty * b.unknown_word_penalty;
}

}  // namespace oraclemt
