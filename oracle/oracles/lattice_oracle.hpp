#pragma once

#include "oracles/oracle.hpp"
#include "oracles/policy.hpp"

namespace oraclemt {

// The paper's two steps, both exact. Of paths of equal cost the shortest wins, and then the one
// with the lowest tokens, so an answer depends only on which sentences the lattice holds.
class LatticeOracle : public Oracle {
 public:
  LatticeOracle(LatticeOf lattice_of, std::vector<Sentence> references, std::size_t vocabulary_size,
                LinearBleu weights, std::size_t cache_bytes);

  Completion complete(std::size_t sentence, Tokens prefix) const override;
  std::vector<Completion> complete_prefixes(std::size_t sentence, Tokens hypothesis) const override;

 private:
  template <class Flat>
  friend class Query;

  void answer(std::size_t sentence, Tokens hypothesis, std::span<Completion> answers) const;

  LatticeOf lattice_of_;
  LinearBleu weights_;
  mutable PolicyCache policies_;
};

}  // namespace oraclemt
