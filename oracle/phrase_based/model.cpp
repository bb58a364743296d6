#include "phrase_based/model.hpp"

#include <cmath>

namespace oraclemt {
namespace {

constexpr float kLowestScore = -100;  // Moses's floor for logarithms, and its unknown-word penalty
constexpr std::string_view kSeparator = "|||";

template <class Scores>
Scores take_log_scores(std::string_view& line, const LineReader& table) {
  std::string_view field = take_until(line, kSeparator);
  Scores scores;
  for (float& score : scores) {
    const auto probability = table.number<double>(take_word(field));
    if (!(probability >= 0 && std::isfinite(probability))) {
      table.fail("a score is not a probability. Give a table without logarithms.");
    }
    score = std::max<float>(std::log(probability), kLowestScore);
  }
  if (!take_word(field).empty()) {
    table.fail("expected " + std::to_string(scores.size()) + " scores. Give a standard table.");
  }
  return scores;
}

void keep_best(std::vector<Option>& options, std::size_t limit) {
  if (limit == 0 || options.size() <= limit) return;
  std::ranges::stable_sort(options, std::greater(), &Option::estimate);
  options.resize(limit);
  options.shrink_to_fit();
}

}  // namespace

void Option::add_features(Features& features) const {
  for (std::size_t i = 0; i < translation.size(); ++i) features.translation[i] += translation[i];
  features.word_penalty -= words.size();
  features.phrase_penalty += 1;
  if (copies_unknown_word) features.unknown_word_penalty += kLowestScore;
}

void Option::weigh(const Features& weights, const LanguageModel& language_model) {
  Features features;
  add_features(features);
  score = dot(features, weights);
  auto context = LanguageModel::kNoContext;
  estimate = score + weights.language_model * language_model.score(context, words);
  upper_bound = score + weights.language_model * language_model.upper_bound(words);
}

Model::Model(LineReader arpa, LineReader phrase_table, std::optional<LineReader> reordering_table,
             const Features& weights, std::size_t table_limit)
    : weights(weights),
      language_model(std::move(arpa), target_vocabulary),
      has_reordering(reordering_table) {
  read_phrase_table(phrase_table, table_limit);
  if (reordering_table) read_reordering_table(*reordering_table);
  options.resize(source_phrases.size());
}

void Model::read_phrase_table(LineReader& table, std::size_t table_limit) {
  while (auto line = table.next()) {
    auto [source, words] = take_phrases(*line, table);
    Option option{std::move(words), take_log_scores<TranslationScores>(*line, table)};
    option.weigh(weights, language_model);
    options.resize(source_phrases.size());
    options[source].push_back(std::move(option));
  }
  if (options.empty()) table.fail("the phrase table is empty. Train it on more text.");
  for (auto& of_source : options) {
    keep_best(of_source, table_limit);
    std::ranges::stable_sort(of_source, std::greater(), &Option::upper_bound);
  }
}

void Model::read_reordering_table(LineReader& table) {
  while (auto line = table.next()) {
    const auto [source, words] = take_phrases(*line, table);
    if (source >= options.size()) continue;
    const auto option = std::ranges::find(options[source], words, &Option::words);
    if (option != options[source].end()) {
      option->reordering = take_log_scores<ReorderingScores>(*line, table);
    }
  }
}

std::pair<PhraseId, Sentence> Model::take_phrases(std::string_view& line, const LineReader& table) {
  std::string_view source_text = take_until(line, kSeparator);
  std::string_view target_text = take_until(line, kSeparator);
  PhraseId source = PhraseTrie::kEmpty;
  for (auto word = take_word(source_text); !word.empty(); word = take_word(source_text)) {
    source = source_phrases.add(source, source_vocabulary.add(word));
  }
  Sentence target;
  for (auto word = take_word(target_text); !word.empty(); word = take_word(target_text)) {
    target.push_back(target_vocabulary.add(word));
  }
  if (source == PhraseTrie::kEmpty || line.empty()) {
    table.fail("expected SOURCE ||| TARGET ||| SCORES. Give a table in Moses's text format.");
  }
  return {source, std::move(target)};
}

}  // namespace oraclemt
