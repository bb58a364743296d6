// What every oracle offers. A sentence is named by its line in the corpus, from 0.
#pragma once

#include <functional>

#include "lattice/record.hpp"
#include "oracles/reference_index.hpp"

namespace oraclemt {

// Far above any sentence, and low enough for sums of costs to stay exact.
inline constexpr std::size_t kMaxSentenceLength = 4096;

struct Completion {
  Sentence path;  // what the oracle takes in the prefix's place, then the continuation
  std::size_t nearest_length;
  double bleu;  // of the prefix itself plus the continuation

  Tokens nearest() const { return Tokens(path).first(nearest_length); }
  Tokens continuation() const { return Tokens(path).subspan(nearest_length); }
};

// At one position, the `bleu` of completing the prefix plus each action.
struct ActionValues {
  std::vector<std::pair<Token, double>> listed;
  double unlisted;  // any other token
  double end;       // stopping here
};

using LatticeOf = std::function<Lattice(std::size_t sentence)>;

// Safe to call from several threads.
class Oracle {
 public:
  // Every token of a reference, and every label of a lattice, is below `vocabulary_size`.
  Oracle(std::vector<Sentence> references, std::size_t vocabulary_size);
  virtual ~Oracle() = default;

  virtual Completion complete(std::size_t sentence, Tokens prefix) const = 0;

  // These give an item for each prefix of the hypothesis, from the empty one to the whole.
  virtual std::vector<Completion> complete_prefixes(std::size_t sentence, Tokens hypothesis) const;
  virtual std::vector<ActionValues> action_values(std::size_t sentence, Tokens hypothesis) const;
  // Lists only the `candidates` of each position, by a search for each. `unlisted` is NaN.
  std::vector<ActionValues> candidate_values(std::size_t sentence, Tokens hypothesis,
                                             std::span<const Tokens> candidates) const;

  double bleu(std::size_t sentence, Tokens hypothesis) const;

 protected:
  std::size_t sentences() const { return references_.size(); }
  std::size_t vocabulary_size() const { return vocabulary_size_; }

  // Begins a query. The index lasts until this thread's next one.
  const ReferenceIndex& reference_for(std::size_t sentence, Tokens hypothesis) const;

 private:
  std::vector<Sentence> references_;
  std::size_t vocabulary_size_;
};

}  // namespace oraclemt
