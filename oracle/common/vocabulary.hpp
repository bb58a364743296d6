#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>

#include "common/token.hpp"

namespace oraclemt {

// Numbers words from 0, in the order in which they are first seen.
class Vocabulary {
 public:
  Vocabulary() = default;
  // A copy's keys would point into the original's words.
  Vocabulary(const Vocabulary&) = delete;
  Vocabulary(Vocabulary&&) = default;
  Vocabulary& operator=(Vocabulary&&) = default;

  Token add(std::string_view word) {
    if (Token known = find(word); known != kNoToken) return known;
    const auto token = static_cast<Token>(words_.size());
    tokens_.emplace(words_.emplace_back(word), token);
    return token;
  }

  Token find(std::string_view word) const {
    const auto found = tokens_.find(word);
    return found == tokens_.end() ? kNoToken : found->second;
  }

  const std::string& operator[](Token token) const { return words_[token]; }
  const std::deque<std::string>& words() const { return words_; }

 private:
  std::deque<std::string> words_;
  std::unordered_map<std::string_view, Token> tokens_;
};

}  // namespace oraclemt
