#pragma once

#include "oracles/linear_bleu.hpp"
#include "oracles/oracle.hpp"

namespace oraclemt {

// Over all paths u + v of the lattice and the reference, minimises
//   edit cost x edit distance(prefix, u) + linear BLEU's cost of v after the prefix.
// An edit costs 1 + the gains of a unigram and a bigram. That is more than a token can gain or
// lose, so it never pays to start again or to skip ahead.
class SoftLatticeOracle : public Oracle {
 public:
  SoftLatticeOracle(LatticeOf lattice_of, std::vector<Sentence> references,
                    std::size_t vocabulary_size, LinearBleu weights);

  Completion complete(std::size_t sentence, Tokens prefix) const override;
  std::vector<Completion> complete_prefixes(std::size_t sentence, Tokens hypothesis) const override;
  std::vector<ActionValues> action_values(std::size_t sentence, Tokens hypothesis) const override;

 private:
  LatticeOf lattice_of_;
  LinearBleu weights_;
};

}  // namespace oraclemt
