#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "common/token.hpp"

namespace oraclemt {

using State = std::uint32_t;

// An unweighted automaton under construction. State 0 is the start.
struct Acceptor {
  struct Arc {
    Token label;  // kNoToken reads nothing
    State target;
    auto operator<=>(const Arc&) const = default;
  };
  struct Node {
    std::vector<Arc> arcs;
    bool final = false;
  };

  State add_state() {
    states.emplace_back();
    return static_cast<State>(states.size() - 1);
  }

  std::vector<Node> states;
};

}  // namespace oraclemt
