#pragma once

#include "common/line_reader.hpp"
#include "common/vocabulary.hpp"
#include "phrase_based/language_model.hpp"

namespace oraclemt {

// The language model of an ARPA file.
class Arpa {
 public:
  // The model's words must be the first in `vocabulary`. Any later token is scored as <unk>.
  Arpa(LineReader lines, Vocabulary& vocabulary);

  LanguageModel view() const { return {transitions_.view(), contexts_, best_scores_, constants_}; }

 private:
  using Context = LanguageModel::Context;
  static constexpr Context kNoContext = LanguageModel::kNoContext;

  void read_ngram(std::string_view line, const LineReader& lines, Vocabulary& vocabulary,
                  std::vector<bool>& matters);
  void add_ngram(Context history, Token word, float log_probability, float backoff);

  PairMap<LanguageModel::Transition> transitions_;
  std::vector<LanguageModel::ContextInfo> contexts_{{0, kNoContext}};
  std::vector<float> best_scores_;
  LanguageModel::Constants constants_;
};

}  // namespace oraclemt
