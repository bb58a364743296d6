#pragma once

#include "phrase_based/model.hpp"

namespace oraclemt {

// The language model's scores of options, remembered for one sentence. Many hypotheses end in the
// same words, and this table fits the processor's cache where the model does not.
class FluencyCache {
 public:
  explicit FluencyCache(const Model& model) : model_(model) {}

  // Moves `context` past the option's words.
  float score(LanguageModel::Context& context, const Option& option) {
    const std::uint64_t key = std::uint64_t{context} << 32 | option.first_word;
    Entry& entry = entries_[(key ^ key >> 29) * 0x9e3779b97f4a7c15 >> (64 - kBits)];
    // An option without words begins where the next one does.
    if (option.length == 0) return 0;
    if (entry.key != key) {
      entry.key = key;
      entry.next = context;
      entry.score = model_.language_model.score(entry.next, model_.words_of(option));
    }
    context = entry.next;
    return entry.score;
  }

 private:
  static constexpr int kBits = 14;

  struct Entry {
    std::uint64_t key = -1;
    float score;
    LanguageModel::Context next;
  };

  const Model& model_;
  std::vector<Entry> entries_ = std::vector<Entry>(1 << kBits);
};

}  // namespace oraclemt
