#pragma once

#include "oracles/policy.hpp"

namespace oraclemt {

// Far above any sentence, and low enough for sums of costs to stay exact.
inline constexpr std::size_t kMaxSentenceLength = 4096;

struct Completion {
  Sentence path;  // through the lattice: the nearest prefix, then the continuation
  std::size_t nearest_length;
  double bleu;  // of the prefix itself plus the continuation

  Tokens nearest() const { return Tokens(path).first(nearest_length); }
  Tokens continuation() const { return Tokens(path).subspan(nearest_length); }
};

// The paper's two steps, both exact. Of paths of equal cost the shortest wins, and then the one
// with the lowest tokens, so an answer depends only on which sentences the lattice holds.
// Safe to call from several threads. A sentence must always come with the same lattice.
class LatticeOracle {
 public:
  // Every label of a lattice and every token of a reference is below `vocabulary_size`.
  LatticeOracle(std::vector<Sentence> references, std::size_t vocabulary_size, LinearBleu weights,
                std::size_t cache_bytes);

  Completion complete(std::size_t sentence, const Lattice& lattice, Tokens prefix) const;

  // What `complete` gives for each prefix of the hypothesis, from the empty one to the whole.
  std::vector<Completion> complete_prefixes(std::size_t sentence, const Lattice& lattice,
                                            Tokens hypothesis) const;

  double bleu(std::size_t sentence, Tokens hypothesis) const;

 private:
  template <class Flat>
  friend class Query;

  std::vector<Sentence> references_;
  std::size_t vocabulary_size_;
  LinearBleu weights_;
  mutable PolicyCache policies_;
};

}  // namespace oraclemt
