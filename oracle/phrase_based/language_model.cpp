#include "phrase_based/language_model.hpp"

#include <numbers>

namespace oraclemt {
namespace {

constexpr float kLn10 = std::numbers::ln10_v<float>;
constexpr float kMissingUnknown = -100 * kLn10;  // as KenLM scores <unk> when a model has none
const std::string kRemedy = " Give a whole language model in ARPA's text format.";

}  // namespace

LanguageModel::LanguageModel(LineReader arpa, Vocabulary& vocabulary) {
  if (!vocabulary.words().empty()) throw std::logic_error("the model's words must come first");
  std::vector<bool> matters{true};  // by context: can it change the score of what follows?
  std::optional<std::string_view> line;
  while ((line = arpa.next()) && !line->starts_with("\\end\\")) {
    if (line->starts_with('\\')) {
      order_ += line->find("-grams:") != line->npos;
    } else if (order_ > 0 && !line->empty()) {
      read_ngram(*line, arpa, vocabulary, matters);
    }
  }
  sentence_end_ = vocabulary.find("</s>");
  if (!line || sentence_end_ == kNoToken) arpa.fail("found no \\end\\ or no </s>." + kRemedy);
  unknown_ = vocabulary.add("<unk>");
  if (!transitions_.find(kNoContext, unknown_)) add_ngram(kNoContext, unknown_, kMissingUnknown, 0);

  // Forgetting what cannot matter lets more hypotheses recombine.
  matters.resize(contexts_.size());
  transitions_.for_each_value([&](Transition& transition) {
    while (!matters[transition.next]) transition.next = contexts_[transition.next].shorter;
  });
  score(sentence_start_, vocabulary.find("<s>"));
}

void LanguageModel::read_ngram(std::string_view line, const LineReader& arpa,
                               Vocabulary& vocabulary, std::vector<bool>& matters) {
  const float log_probability = arpa.number<float>(take_word(line)) * kLn10;
  Context history = kNoContext;
  for (std::size_t n = 1; n < order_; ++n) {
    const Transition* found = transitions_.find(history, vocabulary.find(take_word(line)));
    if (!found) arpa.fail("the n-gram's history is not in the model." + kRemedy);
    history = found->next;
  }
  const auto text = take_word(line), backoff_text = take_word(line);
  const Token word = order_ == 1 ? vocabulary.add(text) : vocabulary.find(text);
  if (text.empty() || word == kNoToken) arpa.fail("the last word has no unigram." + kRemedy);
  const float backoff = backoff_text.empty() ? 0 : arpa.number<float>(backoff_text) * kLn10;
  add_ngram(history, word, log_probability, backoff);
  matters[history] = true;
  matters.push_back(backoff != 0);
}

void LanguageModel::add_ngram(Context history, Token word, float log_probability, float backoff) {
  Context shorter = kNoContext;
  if (history != kNoContext) score(shorter = contexts_[history].shorter, word);
  transitions_(history, word) = {log_probability, static_cast<Context>(contexts_.size())};
  contexts_.push_back({backoff, shorter});
  if (word == std::ssize(best_scores_)) best_scores_.push_back(log_probability);
  best_scores_[word] = std::max(best_scores_[word], log_probability);
}

float LanguageModel::score(Context& context, Tokens words) const {
  float sum = 0;
  for (Token word : words) sum += score(context, word);
  return sum;
}

float LanguageModel::upper_bound(Tokens words) const {
  Context context = kNoContext;
  float bound = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const float within_phrase = score(context, words[i]);
    bound += i + 1 >= order_ ? within_phrase : best_scores_[known_or_unknown(words[i])];
  }
  return bound;
}

}  // namespace oraclemt
