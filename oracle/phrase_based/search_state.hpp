#pragma once

#include "phrase_based/features.hpp"
#include "phrase_based/language_model.hpp"

namespace oraclemt {

// Which source words are translated. The distortion limit keeps those after the first gap close
// to it, so 64 bits serve a sentence of any length.
struct Coverage {
  int first_gap = 0;
  std::uint64_t window = 0;  // bit i: the word at first_gap + i

  // The first translated word at or after `position`, or `limit`.
  int next_covered(int position, int limit) const {
    const std::uint64_t ahead = position - first_gap < 64 ? window >> (position - first_gap) : 0;
    return ahead ? position + std::countr_zero(ahead) : limit;
  }

  Coverage with(int begin, int end) const {
    if (begin > first_gap) {
      return {first_gap, window | ((std::uint64_t{1} << (end - begin)) - 1) << (begin - first_gap)};
    }
    if (window == 0) return {end, 0};
    const std::uint64_t rest = window >> (end - begin);
    return {end + std::countr_one(rest), rest >> std::countr_one(rest)};
  }

  bool operator==(const Coverage&) const = default;
};

// All that the rest of the search can see of a hypothesis. Those that agree in it recombine.
struct SearchState {
  Coverage coverage;
  LanguageModel::Context context = LanguageModel::kNoContext;
  int last_begin = 0, last_end = 0;
  std::array<float, kOrientations> towards_next{};  // the last phrase's reordering scores

  bool operator==(const SearchState&) const = default;

  std::uint64_t hash() const {
    const std::uint64_t place = (coverage.window * 1021 + last_begin) * 1021 + last_end;
    const std::uint64_t rest = context * 31ull + std::bit_cast<std::uint32_t>(towards_next[0]);
    return ((place << 36) + rest) * 0x9e3779b97f4a7c15;
  }
};

}  // namespace oraclemt
