#pragma once

#include <algorithm>

#include "common/pair_map.hpp"
#include "common/token.hpp"

namespace oraclemt {

using PhraseId = std::uint32_t;

// Numbers phrases, each as a shorter phrase plus one word.
class PhraseTrie {
 public:
  static constexpr PhraseId kEmpty = 0;

  PhraseId add(PhraseId phrase, Token word) {
    PhraseId& longer = children_(phrase, word);
    if (longer == kEmpty) {
      longer = static_cast<PhraseId>(nodes_.size());
      nodes_.push_back({phrase, word});
    }
    return longer;
  }

  PhraseId add(Tokens words) {
    PhraseId phrase = kEmpty;
    for (Token word : words) phrase = add(phrase, word);
    return phrase;
  }

  PairTable<PhraseId> view() const { return children_.view(); }

  Sentence words(PhraseId phrase) const {
    Sentence words;
    for (; phrase != kEmpty; phrase = nodes_[phrase].shorter) words.push_back(nodes_[phrase].word);
    std::ranges::reverse(words);
    return words;
  }

  std::size_t size() const { return nodes_.size(); }

 private:
  struct Node {
    PhraseId shorter;
    Token word;
  };

  PairMap<PhraseId> children_;
  std::vector<Node> nodes_{{kEmpty, kNoToken}};
};

}  // namespace oraclemt
