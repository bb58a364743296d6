#pragma once

#include "oracles/oracle.hpp"

namespace oraclemt {

// Continues with the suffix of the reference that gives the best sentence BLEU; of equals, the
// shortest. The nearest prefix is the rest of the reference.
class ReferenceOracle : public Oracle {
 public:
  using Oracle::Oracle;

  Completion complete(std::size_t sentence, Tokens prefix) const override;
  std::vector<ActionValues> action_values(std::size_t sentence, Tokens hypothesis) const override;
};

}  // namespace oraclemt
