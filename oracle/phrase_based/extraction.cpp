#include "phrase_based/extraction.hpp"

namespace oraclemt {
namespace {

struct Span {
  int first, last;
  int length() const { return last - first + 1; }
};

struct AlignedPair {
  Sentence source, target;
  std::vector<std::vector<int>> sources_of, targets_of;  // by target and by source position

  // The corners just outside the sentences count as linked.
  bool linked(int f, int e) const {
    if (e < 0) return f < 0;
    if (e == std::ssize(target)) return f == std::ssize(source);
    return std::ranges::count(sources_of[e], f) > 0;
  }
};

Sentence read_words(std::string_view line, const LineReader& reader, Extraction::Side& side) {
  if (line.find("|||") != line.npos) {
    reader.fail("||| would split a table's line. Escape it, as `oraclemt corpus tokenize` does.");
  }
  Sentence words;
  for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
    words.push_back(side.vocabulary.add(word));
  }
  side.link_totals.resize(side.vocabulary.words().size());
  return words;
}

void read_links(std::string_view line, const LineReader& reader, AlignedPair& pair) {
  pair.sources_of.resize(pair.target.size());
  pair.targets_of.resize(pair.source.size());
  for (auto link = take_word(line); !link.empty(); link = take_word(line)) {
    const auto f = reader.number<unsigned>(take_until(link, "-"));
    const auto e = reader.number<unsigned>(link);
    if (f >= pair.source.size() || e >= pair.target.size()) {
      reader.fail("a link lies outside the sentences. Align this very corpus, source first.");
    }
    pair.sources_of[e].push_back(f);
    pair.targets_of[f].push_back(e);
  }
}

void count_links(const AlignedPair& pair, Extraction& extraction) {
  const auto count = [&](Token source, Token target) {
    ++extraction.link_counts(source, target);
    ++extraction.source.link_totals[source];
    ++extraction.target.link_totals[target];
  };
  for (std::size_t e = 0; e < pair.target.size(); ++e) {
    if (pair.sources_of[e].empty()) count(Extraction::kNull, pair.target[e]);
    for (int f : pair.sources_of[e]) count(pair.source[f], pair.target[e]);
  }
  for (std::size_t f = 0; f < pair.source.size(); ++f) {
    if (pair.targets_of[f].empty()) count(pair.source[f], Extraction::kNull);
  }
}

// Word-based orientation: which of the two source corners the neighbouring target word links to.
Orientation orientation(bool in_order, bool swapped) {
  if (in_order == swapped) return kDiscontinuous;
  return in_order ? kMonotone : kSwap;
}

void add_occurrence(const AlignedPair& pair, Span f, Span e, Extraction& extraction) {
  std::uint64_t links = 0;
  for (int target = e.first; target <= e.last; ++target) {
    for (int source : pair.sources_of[target])
      links |= link_bit(source - f.first, target - e.first);
  }
  const int left = f.first - 1, right = f.last + 1, before = e.first - 1, after = e.last + 1;
  extraction.occurrences.push_back(
      {extraction.source.phrases.add(Tokens(pair.source).subspan(f.first, f.length())),
       extraction.target.phrases.add(Tokens(pair.target).subspan(e.first, e.length())), links,
       orientation(pair.linked(left, before), pair.linked(right, before)),
       orientation(pair.linked(right, after), pair.linked(left, after))});
}

bool links_stay_inside(const AlignedPair& pair, Span f, Span e) {
  for (int source = f.first; source <= f.last; ++source) {
    for (int target : pair.targets_of[source]) {
      if (target < e.first || target > e.last) return false;
    }
  }
  return true;
}

// The source span may take in unaligned words on either side.
void add_with_unaligned_edges(const AlignedPair& pair, Span core, Span e, Extraction& extraction) {
  const auto is_unaligned = [&](int f) {
    return f >= 0 && f < std::ssize(pair.source) && pair.targets_of[f].empty();
  };
  for (int first = core.first; core.last - first < kMaxPhraseLength; --first) {
    for (int last = core.last; last - first < kMaxPhraseLength; ++last) {
      add_occurrence(pair, {first, last}, e, extraction);
      if (!is_unaligned(last + 1)) break;
    }
    if (!is_unaligned(first - 1)) break;
  }
}

void extract(const AlignedPair& pair, Extraction& extraction) {
  const int length = static_cast<int>(pair.target.size());
  for (int first = 0; first < length; ++first) {
    Span f{static_cast<int>(pair.source.size()), -1};
    for (Span e{first, first}; e.last < length && e.length() <= kMaxPhraseLength; ++e.last) {
      for (int source : pair.sources_of[e.last]) {
        f = {std::min(f.first, source), std::max(f.last, source)};
      }
      if (f.last >= 0 && f.length() <= kMaxPhraseLength && links_stay_inside(pair, f, e)) {
        add_with_unaligned_edges(pair, f, e, extraction);
      }
    }
  }
}

}  // namespace

Extraction extract_phrases(LineReader source, LineReader target, LineReader alignment) {
  Extraction extraction;
  while (true) {
    const auto source_line = source.next(), target_line = target.next(), links = alignment.next();
    if (!source_line && !target_line && !links) return extraction;
    if (!source_line || !target_line || !links) {
      (!source_line   ? source
       : !target_line ? target
                      : alignment)
          .fail("the file ends before the others. Text and alignment must match line for line.");
    }
    AlignedPair pair;
    pair.source = read_words(*source_line, source, extraction.source);
    pair.target = read_words(*target_line, target, extraction.target);
    read_links(*links, alignment, pair);
    count_links(pair, extraction);
    extract(pair, extraction);
  }
}

}  // namespace oraclemt
