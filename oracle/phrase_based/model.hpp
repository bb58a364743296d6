#pragma once

#include <optional>

#include "phrase_based/features.hpp"
#include "phrase_based/language_model.hpp"
#include "phrase_based/phrase_trie.hpp"

namespace oraclemt {

// One way to translate a source phrase.
struct Option {
  Sentence words;
  TranslationScores translation{};
  ReorderingScores reordering{};
  bool copies_unknown_word = false;

  // Weighted: the features that need no context; those plus a guess at the language model's
  // score; and those plus a bound on it.
  float score = 0, estimate = 0, upper_bound = 0;

  // Adds the features that need no context.
  void add_features(Features& features) const;
  void weigh(const Features& weights, const LanguageModel& language_model);
};

// The language model and Moses's text tables, immutable once read.
class Model {
 public:
  // Keeps the `table_limit` most promising options of a source phrase; 0 keeps all.
  Model(LineReader arpa, LineReader phrase_table, std::optional<LineReader> reordering_table,
        const Features& weights, std::size_t table_limit);

  const Features weights;
  Vocabulary source_vocabulary, target_vocabulary;
  const LanguageModel language_model;
  PhraseTrie source_phrases;
  std::vector<std::vector<Option>> options;  // by source phrase, highest upper bound first
  const bool has_reordering;

 private:
  void read_phrase_table(LineReader& table, std::size_t table_limit);
  void read_reordering_table(LineReader& table);
  // Takes the two phrases off the front of a line of either table.
  std::pair<PhraseId, Sentence> take_phrases(std::string_view& line, const LineReader& table);
};

}  // namespace oraclemt
