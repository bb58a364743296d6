#include "phrase_based/text_tables.hpp"

#include <cmath>
#include <limits>

#include "phrase_based/arpa.hpp"

namespace oraclemt {
namespace {

constexpr std::string_view kSeparator = "|||";
constexpr std::size_t kMaxTargetLength = 1000;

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

class Tables {
 public:
  explicit Tables(LineReader arpa) : arpa_(std::move(arpa), target_vocabulary_) {}

  void read_phrases(LineReader& table, const Features& weights, std::size_t limit) {
    const LanguageModel language_model = arpa_.view();
    std::deque<Entry> entries;  // grows without copying
    Sentence words;
    while (auto line = table.next()) {
      take_phrases(*line, table);
      Option option{.first_word = static_cast<std::uint32_t>(words.size()),
                    .length = static_cast<std::uint16_t>(target_.size()),
                    .translation = take_log_scores<TranslationScores>(*line, table)};
      option.weigh(target_, weights, language_model);
      entries.push_back({source_, option});
      words.insert(words.end(), target_.begin(), target_.end());
      if (words.size() > std::numeric_limits<Token>::max()) {
        table.fail("the table has more than 2^31 words. Filter it to the text to translate.");
      }
    }
    if (entries.empty()) table.fail("the phrase table is empty. Train it on more text.");
    keep_best(entries, words, limit ? limit : entries.size());
  }

  void read_reordering(LineReader& table) {
    while (auto line = table.next()) {
      take_phrases(*line, table);
      if (source_ + 1 >= first_option_.size()) continue;
      for (auto i = first_option_[source_]; i < first_option_[source_ + 1]; ++i) {
        Option& option = options_[i];
        if (std::ranges::equal(Tokens(words_).subspan(option.first_word, option.length), target_)) {
          option.reordering = take_log_scores<ReorderingScores>(*line, table);
          break;
        }
      }
    }
    first_option_.resize(source_phrases_.size() + 1, first_option_.back());
  }

  void finish(Model& model) {
    model.source_vocabulary = source_words_.view();
    model.target_vocabulary = target_words_.view();
    model.language_model = arpa_.view();
    model.longer_phrases = source_phrases_.view();
    model.first_option = first_option_;
    model.options = options_;
    model.words = words_;
  }

 private:
  struct Entry {
    PhraseId source;
    Option option;
  };

  void keep_best(const std::deque<Entry>& entries, Tokens words, std::size_t limit) {
    source_words_ = WordList::Storage(source_vocabulary_);
    target_words_ = WordList::Storage(target_vocabulary_);
    words_.resize(target_vocabulary_.words().size());
    std::iota(words_.begin(), words_.end(), 0);

    std::vector<std::pair<PhraseId, std::uint32_t>> order;
    for (const Entry& entry : entries) order.emplace_back(entry.source, order.size());
    std::ranges::sort(order);
    options_.reserve(entries.size());
    std::vector<Option> best;
    auto next = order.begin();
    for (PhraseId source = 0; source < source_phrases_.size(); ++source) {
      for (best.clear(); next != order.end() && next->first == source; ++next) {
        best.push_back(entries[next->second].option);
      }
      if (best.size() > limit) {
        std::ranges::stable_sort(best, std::greater(), &Option::estimate);
        best.resize(limit);
      }
      if (best.size() > 1) std::ranges::stable_sort(best, std::greater(), &Option::upper_bound);
      for (Option& option : best) {
        const auto phrase =
            words.subspan(std::exchange(option.first_word, words_.size()), option.length);
        words_.insert(words_.end(), phrase.begin(), phrase.end());
        options_.push_back(option);
      }
      first_option_.push_back(options_.size());
    }
  }

  // Takes the two phrases off the front of a line of either table.
  void take_phrases(std::string_view& line, const LineReader& table) {
    std::string_view source = take_until(line, kSeparator), target = take_until(line, kSeparator);
    if (source != source_text_) {
      source_text_ = source;
      source_ = PhraseTrie::kEmpty;
      for (auto word = take_word(source); !word.empty(); word = take_word(source)) {
        source_ = source_phrases_.add(source_, source_vocabulary_.add(word));
      }
    }
    target_.clear();
    for (auto word = take_word(target); !word.empty(); word = take_word(target)) {
      target_.push_back(target_vocabulary_.add(word));
    }
    if (source_ == PhraseTrie::kEmpty || line.empty() || target_.size() > kMaxTargetLength) {
      table.fail("expected SOURCE ||| TARGET ||| SCORES. Give a table in Moses's text format.");
    }
  }

  Vocabulary source_vocabulary_, target_vocabulary_;
  Arpa arpa_;
  PhraseTrie source_phrases_;
  WordList::Storage source_words_, target_words_;
  std::vector<std::uint32_t> first_option_{0};
  std::vector<Option> options_;
  Sentence words_;

  // Of the last line. The next one usually has the same source.
  std::string source_text_;
  PhraseId source_ = PhraseTrie::kEmpty;
  Sentence target_;
};

}  // namespace

Model read_model(LineReader arpa, LineReader phrase_table,
                 std::optional<LineReader> reordering_table, const Features& weights,
                 std::size_t table_limit) {
  const auto tables = std::make_shared<Tables>(std::move(arpa));
  tables->read_phrases(phrase_table, weights, table_limit);
  if (reordering_table) tables->read_reordering(*reordering_table);
  Model model;
  tables->finish(model);
  model.weights = weights;
  model.has_reordering = reordering_table.has_value();
  model.storage = tables;
  return model;
}

}  // namespace oraclemt
