#include "phrase_based/option_chart.hpp"

#include <limits>

namespace oraclemt {

OptionChart::OptionChart(const Model& model, const std::vector<std::string>& words)
    : width_(words.size() + 1),
      spans_(words.size()),
      future_(width_ * width_, -std::numeric_limits<float>::infinity()) {
  const int length = static_cast<int>(words.size());
  for (int position = 0; position <= length; ++position) future_[position * width_ + position] = 0;

  for (int begin = length - 1; begin >= 0; --begin) {
    auto& spans = spans_[begin];
    const PhraseId* phrase = &PhraseTrie::kEmpty;
    for (int end = begin + 1; end <= length; ++end) {
      phrase = model.longer_phrases.find(*phrase, model.source_vocabulary.find(words[end - 1]));
      if (!phrase) break;
      const auto options = model.options_of(*phrase);
      if (!options.empty()) spans.push_back({end, options});
    }
    if (spans.empty() || spans.front().end != begin + 1) {
      const Token known =
          model.language_model.known_or_unknown(model.target_vocabulary.find(words[begin]));
      Option& copy = copies_.emplace_back(Option{.first_word = static_cast<std::uint32_t>(known),
                                                 .length = 1,
                                                 .copies_unknown_word = true});
      copy.weigh(model.words_of(copy), model.weights, model.language_model);
      spans.insert(spans.begin(), {begin + 1, {&copy, 1}});
    }

    for (const Span& first : spans) {
      const float best = std::ranges::max_element(first.options, {}, &Option::estimate)->estimate;
      for (int end = first.end; end <= length; ++end) {
        float& future = future_[begin * width_ + end];
        future = std::max(future, best + future_score(first.end, end));
      }
    }
  }
}

}  // namespace oraclemt
