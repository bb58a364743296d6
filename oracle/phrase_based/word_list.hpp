#pragma once

#include <algorithm>
#include <numeric>

#include "common/vocabulary.hpp"

namespace oraclemt {

// A finished vocabulary as flat arrays, which can lie in a mapped file.
struct WordList {
  struct Storage {
    Storage() = default;
    explicit Storage(const Vocabulary& vocabulary) : sorted(vocabulary.words().size()) {
      for (const std::string& word : vocabulary.words()) starts.push_back((text += word).size());
      std::iota(sorted.begin(), sorted.end(), 0);
      std::ranges::sort(sorted, {}, [&](Token token) -> auto& { return vocabulary[token]; });
    }
    WordList view() const { return {text, starts, sorted}; }

    std::string text;
    std::vector<std::uint64_t> starts = {0};
    Sentence sorted;
  };

  std::string_view operator[](Token token) const {
    return {text.data() + starts[token], text.data() + starts[token + 1]};
  }

  Token find(std::string_view word) const {
    const auto found =
        std::ranges::lower_bound(sorted, word, {}, [&](Token t) { return (*this)[t]; });
    return found != sorted.end() && (*this)[*found] == word ? *found : kNoToken;
  }

  std::span<const char> text;
  std::span<const std::uint64_t> starts;  // by token, and then the end
  Tokens sorted;
};

}  // namespace oraclemt
