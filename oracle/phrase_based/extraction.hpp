// Phrase extraction (Koehn et al. 2003): every pair of spans that no alignment link leaves.
#pragma once

#include <string>
#include <utility>

#include "common/line_reader.hpp"
#include "common/vocabulary.hpp"
#include "phrase_based/features.hpp"
#include "phrase_based/phrase_trie.hpp"

namespace oraclemt {

inline constexpr int kMaxPhraseLength = 7;

// The links inside a phrase pair, as a bit for each source and target position.
constexpr std::uint64_t link_bit(std::size_t source, std::size_t target) {
  return std::uint64_t{1} << (target * kMaxPhraseLength + source);
}

struct PhraseOccurrence {
  PhraseId source, target;
  std::uint64_t links : 56;
  std::uint64_t previous : 4, next : 4;  // orientations
};

// All that phrase scoring needs from a word-aligned corpus.
struct Extraction {
  static constexpr Token kNull = 0;  // what an unaligned word is aligned to

  struct Side {
    Side() { vocabulary.add(""); }  // kNull
    Vocabulary vocabulary;
    PhraseTrie phrases;
    std::vector<std::uint32_t> link_totals;  // by word
  };

  Side source, target;
  PairMap<std::uint32_t> link_counts;  // by source word and target word
  std::vector<PhraseOccurrence> occurrences;
};

// A line of `alignment` lists links as SOURCE-TARGET positions, from 0.
Extraction extract_phrases(LineReader source, LineReader target, LineReader alignment);

}  // namespace oraclemt
