// The paper's equation 2 for N = 2, as a cost to minimise:
//   cost(y) = |y| - unigram matches / 4p - bigram matches / 4pr
#pragma once

#include <cmath>

#include "common/error.hpp"
#include "common/token.hpp"

namespace oraclemt {

// The gains are rounded to multiples of 2^-20, which makes every sum exact: paths with equal
// counts tie whatever the order of addition. A token costs 2^-32 extra, so the shorter one wins.
struct LinearBleu {
  static constexpr double kTokenCost = 1 + 0x1p-32;

  LinearBleu(double p, double r)
      : unigram_gain(rounded(1 / (4 * p))), bigram_gain(rounded(1 / (4 * p * r))) {
    if (!(p > 0 && r > 0 && std::isfinite(unigram_gain + bigram_gain))) {
      throw InputError("p and r must be positive, such as 0.25 and 0.3.");
    }
  }

  double unigram_gain, bigram_gain;

 private:
  static double rounded(double gain) { return std::round(gain * 0x1p20) * 0x1p-20; }
};

// Which tokens and bigrams a reference holds, in constant time. Its distinct tokens get the
// slots 1, 2, ...; every other token has slot 0, which takes part in no bigram.
class ReferenceIndex {
 public:
  using Slot = std::uint16_t;
  // Far above any sentence; it bounds the table of bigrams, which is quadratic.
  static constexpr std::size_t kMaxLength = 4096;

  void assign(Tokens reference, std::size_t vocabulary_size) {
    if (reference.size() > kMaxLength) {
      throw InputError("A reference or prefix has " + std::to_string(reference.size()) +
                       " tokens, and the limit is " + std::to_string(kMaxLength) +
                       ". Split it into sentences.");
    }
    for (Token token : tokens_) slots_[token] = 0;
    tokens_.clear();
    if (slots_.size() < vocabulary_size) slots_.resize(vocabulary_size);
    for (Token token : reference) {
      if (!is_known(token) || slots_[token]) continue;
      tokens_.push_back(token);
      slots_[token] = static_cast<Slot>(tokens_.size());
    }
    width_ = tokens_.size() + 1;
    bigrams_.assign(width_ * width_, false);
    for (std::size_t i = 1; i < reference.size(); ++i) {
      if (!is_known(reference[i - 1]) || !is_known(reference[i])) continue;
      bigrams_[slot(reference[i - 1]) * width_ + slot(reference[i])] = true;
    }
  }

  Slot slot(std::size_t token) const { return slots_[token]; }
  bool has_bigram(Slot first, Slot second) const { return bigrams_[first * width_ + second]; }

 private:
  bool is_known(Token token) const { return static_cast<std::size_t>(token) < slots_.size(); }

  std::vector<Slot> slots_;  // by token
  Sentence tokens_;          // those with a slot
  std::size_t width_ = 1;
  std::vector<std::uint8_t> bigrams_;
};

}  // namespace oraclemt
