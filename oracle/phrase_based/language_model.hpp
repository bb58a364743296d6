// A back-off n-gram model from an ARPA file, as an automaton: a state is the longest part of the
// history that can still matter, so scoring a word takes one look-up for each step of back-off.
#pragma once

#include "common/line_reader.hpp"
#include "common/vocabulary.hpp"
#include "phrase_based/pair_map.hpp"

namespace oraclemt {

class LanguageModel {
 public:
  using Context = std::uint32_t;
  static constexpr Context kNoContext = 0;

  // Adds the model's words to `vocabulary`. Any other token is scored as <unk>.
  LanguageModel(LineReader arpa, Vocabulary& vocabulary);

  Context sentence_start() const { return sentence_start_; }

  // The natural logarithm of the word's probability. Moves `context` past the word.
  float score(Context& context, Token word) const {
    word = known_or_unknown(word);
    float backoff = 0;
    for (;; context = contexts_[context].shorter) {
      if (const Transition* found = transitions_.find(context, word)) {
        context = found->next;
        return backoff + found->log_probability;
      }
      backoff += contexts_[context].backoff;
    }
  }

  float score(Context& context, Tokens words) const;
  float score_end(Context context) const { return score(context, sentence_end_); }

  // No context gives the words a higher score, unless a back-off weight is positive.
  float upper_bound(Tokens words) const;

 private:
  struct Transition {
    float log_probability;
    Context next;
  };
  struct ContextInfo {
    float backoff;
    Context shorter;  // its longest proper suffix in the model
  };

  Token known_or_unknown(Token word) const {
    return static_cast<std::size_t>(word) < best_scores_.size() ? word : unknown_;
  }
  void read_ngram(std::string_view line, const LineReader& arpa, Vocabulary& vocabulary,
                  std::vector<bool>& matters);
  void add_ngram(Context history, Token word, float log_probability, float backoff);

  PairMap<Transition> transitions_;
  std::vector<ContextInfo> contexts_{{0, kNoContext}};  // one for each n-gram
  std::vector<float> best_scores_;                      // by word, over all contexts
  std::size_t order_ = 0;
  Token unknown_, sentence_end_;
  Context sentence_start_ = kNoContext;
};

}  // namespace oraclemt
