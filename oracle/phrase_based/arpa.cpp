#include "phrase_based/arpa.hpp"

#include <numbers>

namespace oraclemt {
namespace {

constexpr float kLn10 = std::numbers::ln10_v<float>;
constexpr float kMissingUnknown = -100 * kLn10;  // as KenLM scores <unk> when a model has none
const std::string kRemedy = " Give a whole language model in ARPA's text format.";

}  // namespace

Arpa::Arpa(LineReader lines, Vocabulary& vocabulary) {
  if (!vocabulary.words().empty()) throw std::logic_error("the model's words must come first");
  std::vector<bool> matters{true};  // by context: can it change the score of what follows?
  std::optional<std::string_view> line;
  while ((line = lines.next()) && !line->starts_with("\\end\\")) {
    if (line->starts_with('\\')) {
      constants_.order += line->find("-grams:") != line->npos;
    } else if (constants_.order > 0 && !line->empty()) {
      read_ngram(*line, lines, vocabulary, matters);
    }
  }
  constants_.sentence_end = vocabulary.find("</s>");
  if (!line || constants_.sentence_end == kNoToken)
    lines.fail("found no \\end\\ or no </s>." + kRemedy);
  constants_.unknown = vocabulary.add("<unk>");
  if (!transitions_.view().find(kNoContext, constants_.unknown))
    add_ngram(kNoContext, constants_.unknown, kMissingUnknown, 0);

  // Forgetting what cannot matter lets more hypotheses recombine.
  matters.resize(contexts_.size());
  transitions_.for_each_value([&](auto& transition) {
    while (!matters[transition.next]) transition.next = contexts_[transition.next].shorter;
  });
  view().score(constants_.sentence_start, vocabulary.find("<s>"));
}

void Arpa::read_ngram(std::string_view line, const LineReader& lines, Vocabulary& vocabulary,
                      std::vector<bool>& matters) {
  const float log_probability = lines.number<float>(take_word(line)) * kLn10;
  Context history = kNoContext;
  for (std::size_t n = 1; n < constants_.order; ++n) {
    const auto* found = transitions_.view().find(history, vocabulary.find(take_word(line)));
    if (!found) lines.fail("the n-gram's history is not in the model." + kRemedy);
    history = found->next;
  }
  const auto text = take_word(line), backoff_text = take_word(line);
  const Token word = constants_.order == 1 ? vocabulary.add(text) : vocabulary.find(text);
  if (text.empty() || word == kNoToken) lines.fail("the last word has no unigram." + kRemedy);
  const float backoff = backoff_text.empty() ? 0 : lines.number<float>(backoff_text) * kLn10;
  add_ngram(history, word, log_probability, backoff);
  matters[history] = true;
  matters.push_back(backoff != 0);
}

void Arpa::add_ngram(Context history, Token word, float log_probability, float backoff) {
  Context shorter = kNoContext;
  if (history != kNoContext) view().score(shorter = contexts_[history].shorter, word);
  transitions_(history, word) = {log_probability, static_cast<Context>(contexts_.size())};
  contexts_.push_back({backoff, shorter});
  if (word == std::ssize(best_scores_)) best_scores_.push_back(log_probability);
  best_scores_[word] = std::max(best_scores_[word], log_probability);
}

}  // namespace oraclemt
