#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace oraclemt {

// An index into some vocabulary. Negative for a token that is in none.
using Token = std::int32_t;
using Sentence = std::vector<Token>;
using Tokens = std::span<const Token>;

inline constexpr Token kNoToken = -1;

}  // namespace oraclemt
