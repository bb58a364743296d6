// A back-off n-gram model as an automaton: a state is the longest part of the history that can
// still matter, so scoring a word takes one look-up for each step of back-off.
#pragma once

#include "common/pair_map.hpp"
#include "common/token.hpp"

namespace oraclemt {

struct LanguageModel {
  using Context = std::uint32_t;
  static constexpr Context kNoContext = 0;

  struct Transition {
    float log_probability;
    Context next;
  };
  struct ContextInfo {
    float backoff;
    Context shorter;  // its longest proper suffix in the model
  };
  struct Constants {
    std::uint32_t order = 0;
    Token unknown = kNoToken, sentence_end = kNoToken;
    Context sentence_start = kNoContext;
  };

  // The natural logarithm of the word's probability. Moves `context` past the word.
  float score(Context& context, Token word) const {
    word = known_or_unknown(word);
    float backoff = 0;
    for (;; context = contexts[context].shorter) {
      if (const Transition* found = transitions.find(context, word)) {
        context = found->next;
        return backoff + found->log_probability;
      }
      backoff += contexts[context].backoff;
    }
  }

  float score(Context& context, Tokens words) const {
    float sum = 0;
    for (Token word : words) sum += score(context, word);
    return sum;
  }

  float score_end(Context context) const { return score(context, constants.sentence_end); }

  // No context gives the words a higher score, unless a back-off weight is positive.
  float upper_bound(Tokens words) const {
    Context context = kNoContext;
    float bound = 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
      const float within_phrase = score(context, words[i]);
      bound += i + 1 >= constants.order ? within_phrase : best_scores[known_or_unknown(words[i])];
    }
    return bound;
  }

  Token known_or_unknown(Token word) const {
    return static_cast<std::size_t>(word) < best_scores.size() ? word : constants.unknown;
  }

  PairTable<Transition> transitions;
  std::span<const ContextInfo> contexts;  // one for each n-gram
  std::span<const float> best_scores;     // by word, over all contexts
  Constants constants;
};

}  // namespace oraclemt
