// One sort brings the occurrences of each phrase pair together; the scores are then relative
// frequencies and lexical weights, without smoothing, as Moses computes them by default.
#include "phrase_based/phrase_scoring.hpp"

#include <charconv>
#include <tuple>

namespace oraclemt {
namespace {

using Occurrences = std::span<const PhraseOccurrence>;

constexpr float kOrientationSmoothing = 0.5;
constexpr std::size_t kBlockBytes = 1 << 20;

// A phrase pair seen from one side, whose words are explained by the words of the other.
struct Direction {
  const Sentence& explained;
  const Sentence& given;
  bool explains_target;

  bool linked(std::uint64_t links, std::size_t word, std::size_t given_word) const {
    return links & (explains_target ? link_bit(given_word, word) : link_bit(word, given_word));
  }

  std::vector<std::vector<std::size_t>> link_lists(std::uint64_t links) const {
    std::vector<std::vector<std::size_t>> lists(explained.size());
    for (std::size_t i = 0; i < explained.size(); ++i) {
      for (std::size_t j = 0; j < given.size(); ++j) {
        if (linked(links, i, j)) lists[i].push_back(j);
      }
    }
    return lists;
  }
};

// Removes and returns the leading occurrences that agree in `key`.
template <class Key>
Occurrences take_run(Occurrences& occurrences, const Key& key) {
  const auto differs = [&](const auto& other) { return key(other) != key(occurrences.front()); };
  const Occurrences run(occurrences.begin(), std::ranges::find_if(occurrences, differs));
  occurrences = occurrences.subspan(run.size());
  return run;
}

// Of equally frequent alignments, Moses takes the one whose lists of links compare greatest.
std::uint64_t commonest_links(Occurrences pair, const Direction& direction) {
  Occurrences best;
  while (!pair.empty()) {
    const auto run = take_run(pair, [](const auto& seen) -> std::uint64_t { return seen.links; });
    if (run.size() > best.size() ||
        (run.size() == best.size() &&
         direction.link_lists(run[0].links) > direction.link_lists(best[0].links))) {
      best = run;
    }
  }
  return best[0].links;
}

double lexical_weight(const Extraction& extraction, const Direction& direction,
                      std::uint64_t links) {
  const auto probability = [&](Token word, Token given) {
    const bool forward = direction.explains_target;
    const double count =
        *extraction.link_counts.view().find(forward ? given : word, forward ? word : given);
    return count / (forward ? extraction.source : extraction.target).link_totals[given];
  };
  double weight = 1;
  for (std::size_t i = 0; i < direction.explained.size(); ++i) {
    double sum = 0, count = 0;
    for (std::size_t j = 0; j < direction.given.size(); ++j) {
      if (!direction.linked(links, i, j)) continue;
      sum += probability(direction.explained[i], direction.given[j]);
      ++count;
    }
    weight *= count > 0 ? sum / count : probability(direction.explained[i], Extraction::kNull);
  }
  return weight;
}

void append_words(std::string& line, const Sentence& words, const Vocabulary& vocabulary) {
  for (Token word : words) line.append(vocabulary[word]).append(" ");
  line += "||| ";
}

void append_score(std::string& line, double score) {
  char digits[32];
  line.append(digits,
              std::to_chars(digits, std::end(digits), score, std::chars_format::general, 6).ptr);
  line += ' ';
}

void append_links(std::string& line, std::uint64_t links) {
  for (; links != 0; links &= links - 1) {
    const int bit = std::countr_zero(links);
    line += {char('0' + bit % kMaxPhraseLength), '-', char('0' + bit / kMaxPhraseLength), ' '};
  }
}

void append_orientations(std::string& line, Occurrences pair) {
  ReorderingScores counts{};
  for (const auto& occurrence : pair) {
    ++counts[occurrence.previous];
    ++counts[kOrientations + occurrence.next];
  }
  const double total = pair.size() + int{kOrientations} * kOrientationSmoothing;
  for (float count : counts) append_score(line, (count + kOrientationSmoothing) / total);
  line.back() = '\n';
}

void append_scores(std::string& line, const Extraction& extraction, Occurrences pair,
                   const Sentence& source, const Sentence& target, std::size_t source_count,
                   std::size_t target_count) {
  const Direction inverse{source, target, false}, direct{target, source, true};
  const std::uint64_t links = commonest_links(pair, direct);
  const auto count = static_cast<double>(pair.size());
  append_score(line, count / target_count);
  append_score(line, lexical_weight(extraction, inverse, commonest_links(pair, inverse)));
  append_score(line, count / source_count);
  append_score(line, lexical_weight(extraction, direct, links));
  line += "||| ";
  append_links(line, links);
  line += "||| ";
  for (auto total : {target_count, source_count, pair.size()}) line += std::to_string(total) + " ";
  line += "||| |||\n";
}

}  // namespace

std::size_t write_tables(Extraction extraction, const TextSink& phrase_table,
                         const TextSink& reordering_table) {
  std::ranges::sort(extraction.occurrences, {}, [](const PhraseOccurrence& occurrence) {
    return std::tuple(occurrence.source, occurrence.target, std::uint64_t{occurrence.links});
  });
  std::vector<std::uint32_t> target_counts(extraction.target.phrases.size());
  for (const auto& occurrence : extraction.occurrences) ++target_counts[occurrence.target];

  std::size_t pairs = 0;
  std::string phrase_lines, reordering_lines;
  for (Occurrences remaining = extraction.occurrences; !remaining.empty();) {
    Occurrences of_source = take_run(remaining, std::mem_fn(&PhraseOccurrence::source));
    const std::size_t source_count = of_source.size();
    const Sentence source = extraction.source.phrases.words(of_source[0].source);
    for (; !of_source.empty(); ++pairs) {
      const Occurrences pair = take_run(of_source, std::mem_fn(&PhraseOccurrence::target));
      const Sentence target = extraction.target.phrases.words(pair[0].target);
      for (std::string* lines : {&phrase_lines, &reordering_lines}) {
        append_words(*lines, source, extraction.source.vocabulary);
        append_words(*lines, target, extraction.target.vocabulary);
      }
      append_scores(phrase_lines, extraction, pair, source, target, source_count,
                    target_counts[pair[0].target]);
      append_orientations(reordering_lines, pair);
    }
    if (phrase_lines.size() >= kBlockBytes || remaining.empty()) {
      phrase_table(std::exchange(phrase_lines, {}));
      reordering_table(std::exchange(reordering_lines, {}));
    }
  }
  return pairs;
}

}  // namespace oraclemt
