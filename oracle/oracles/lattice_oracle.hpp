#pragma once

#include "lattice/record.hpp"
#include "oracles/linear_bleu.hpp"

namespace oraclemt {

struct Completion {
  Sentence nearest;       // the start of a path that is closest to the prefix
  Sentence continuation;  // what best follows `nearest`, to the end of a path
  double bleu;            // of the prefix itself plus the continuation
};

// The paper's two steps, both exact. Of paths of equal cost the shortest wins, and then the one
// with the lowest tokens, so the answer depends only on which sentences the lattice holds.
Completion complete(const Lattice& lattice, std::size_t vocabulary_size, Tokens prefix,
                    Tokens reference, const LinearBleu& weights);

}  // namespace oraclemt
