#pragma once

#include <bit>

#include "common/token.hpp"

namespace oraclemt {

// Where each token stands in a reference, as a mask with bit (position mod 64) set. In a short
// reference the masks are exact. In a long one they name candidates, which are then checked.
class ReferenceIndex {
 public:
  using Mask = std::uint64_t;
  static constexpr std::size_t kMaskBits = 64;

  // Reuses the table, so the cost follows the reference's length and not the vocabulary's size.
  void assign(Tokens reference, std::size_t vocabulary_size) {
    for (Token token : tokens_) {
      if (is_known(token)) masks_[token] = 0;
    }
    if (masks_.size() < vocabulary_size) masks_.resize(vocabulary_size);
    tokens_.assign(reference.begin(), reference.end());
    is_short_ = size() < kMaskBits;
    for (std::size_t position = 0; position < size(); ++position) {
      if (is_known(tokens_[position])) masks_[tokens_[position]] |= Mask{1} << position % kMaskBits;
    }
  }

  Tokens tokens() const { return tokens_; }
  std::size_t size() const { return tokens_.size(); }
  bool is_short() const { return is_short_; }

  Mask mask(Token token) const { return is_known(token) ? masks_[token] : 0; }
  const Mask* masks_by_label() const { return masks_.data(); }  // a label is always known
  static Mask following(Mask positions) { return std::rotl(positions, 1); }

  // The last bit, which a short reference never uses, if there is none.
  static std::size_t lowest(Mask positions) {
    return std::countr_zero(positions | Mask{1} << (kMaskBits - 1));
  }

  Mask possible_bigram_ends(Token before, Token label) const {
    return following(masks_[before]) & masks_[label];
  }

  // These two give size() or more for what the reference lacks.
  std::size_t first_position(Token label) const {
    return first(masks_[label], [&](std::size_t at) { return tokens_[at] == label; });
  }
  std::size_t first_bigram_end(Token before, Token label) const {
    return first(possible_bigram_ends(before, label), [&](std::size_t at) {
      return at > 0 && tokens_[at - 1] == before && tokens_[at] == label;
    });
  }

  // The lowest position among the candidates that `accept` takes, or size().
  template <class Accept>
  [[gnu::noinline]] std::size_t search(Mask candidates, const Accept& accept) const {
    for (std::size_t base = 0; candidates && base < size(); base += kMaskBits) {
      for (Mask rest = candidates; rest; rest &= rest - 1) {
        const std::size_t at = base + std::countr_zero(rest);
        if (at < size() && accept(at)) return at;
      }
    }
    return size();
  }

 private:
  bool is_known(Token token) const { return static_cast<std::size_t>(token) < masks_.size(); }

  template <class Check>
  std::size_t first(Mask candidates, const Check& check) const {
    if (is_short()) [[likely]]
      return lowest(candidates);
    return search(candidates, check);
  }

  Sentence tokens_;
  bool is_short_ = true;
  std::vector<Mask> masks_;  // by token
};

}  // namespace oraclemt
