#pragma once

#include <memory>

#include "phrase_based/features.hpp"
#include "phrase_based/language_model.hpp"
#include "phrase_based/phrase_trie.hpp"
#include "phrase_based/word_list.hpp"

namespace oraclemt {

inline constexpr float kLowestScore = -100;  // Moses's floor for logarithms, and its OOV penalty

// One way to translate a source phrase.
struct Option {
  // Weighted: the features that need no context; those plus a guess at the language model's
  // score; and those plus a bound on it.
  float score = 0, estimate = 0, upper_bound = 0;
  ReorderingScores reordering{};
  std::uint32_t first_word = 0;  // in `Model::words`
  std::uint16_t length = 0, copies_unknown_word = false;
  TranslationScores translation{};

  // Adds the features that need no context.
  void add_features(Features& features) const;
  void weigh(Tokens words, const Features& weights, const LanguageModel& language_model);
};

// All that the decoder needs, as immutable flat arrays.
struct Model {
  Tokens words_of(const Option& option) const {
    return words.subspan(option.first_word, option.length);
  }

  // Highest upper bound first.
  std::span<const Option> options_of(PhraseId source) const {
    return options.subspan(first_option[source], first_option[source + 1] - first_option[source]);
  }

  Features weights;
  bool has_reordering = false;
  WordList source_vocabulary, target_vocabulary;
  LanguageModel language_model;
  PairTable<PhraseId> longer_phrases;  // a source phrase and one more word
  std::span<const std::uint32_t> first_option;
  std::span<const Option> options;
  Tokens words;  // begins with each target token, at the index that is its number

  std::shared_ptr<const void> storage;  // keeps the arrays alive
};

}  // namespace oraclemt
