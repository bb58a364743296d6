#include "phrase_based/model.hpp"

namespace oraclemt {

void Option::add_features(Features& features) const {
  for (std::size_t i = 0; i < translation.size(); ++i) features.translation[i] += translation[i];
  features.word_penalty -= length;
  features.phrase_penalty += 1;
  if (copies_unknown_word) features.unknown_word_penalty += kLowestScore;
}

void Option::weigh(Tokens words, const Features& weights, const LanguageModel& language_model) {
  Features features;
  add_features(features);
  score = dot(features, weights);
  auto context = LanguageModel::kNoContext;
  estimate = score + weights.language_model * language_model.score(context, words);
  upper_bound = score + weights.language_model * language_model.upper_bound(words);
}

}  // namespace oraclemt
