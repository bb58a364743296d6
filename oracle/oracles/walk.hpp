// Moving forward through a lattice: along given tokens, or along the cheapest ones.
#pragma once

#include <algorithm>
#include <limits>

#include "lattice/record.hpp"

namespace oraclemt {

using ArcIndex = std::uint32_t;

inline constexpr ArcIndex kNoArc = std::numeric_limits<ArcIndex>::max();
inline constexpr double kUnreachable = std::numeric_limits<double>::infinity();

// Where a path may end: the search for the nearest prefix treats every state as final.
enum class Stop { kAnywhere, kAtFinalStates };

template <class Flat>
double cost_of_stopping(const Flat& lattice, State state, Stop stop) {
  return (stop == Stop::kAnywhere) | lattice.final[state] ? 0 : kUnreachable;
}

// An arc, or stopping. Of equal costs, the lowest token wins.
struct Choice {
  double cost = kUnreachable;
  Token label = kNoToken;
  ArcIndex arc = kNoArc;

  void consider(const Choice& other) {
    if (other.cost < cost || (other.cost == cost && other.label < label)) *this = other;
  }
};

// Checks only what our own stores look like: labels that rise within each state.
template <class Flat>
bool is_deterministic(const Flat& lattice) {
  for (State state = 0; state < lattice.states(); ++state) {
    const auto labels =
        lattice.labels.subspan(lattice.first_arc[state], lattice.arcs_of(state).size());
    if (std::ranges::adjacent_find(labels, std::greater_equal()) != labels.end()) return false;
  }
  return true;
}

// All the states that some tokens lead to. A deterministic lattice has at most one, and then
// nothing is allocated.
class Frontier {
 public:
  Frontier() = default;
  explicit Frontier(State state) : lowest_(state) {}

  State lowest() const { return lowest_; }
  ArcIndex last_arc() const { return last_arc_; }  // only meaningful in a deterministic lattice

  template <class Visit>
  void for_each(const Visit& visit) const {
    visit(lowest_);
    for (State state : others_) visit(state);
  }

  // Stays where it is, and returns false, if no arc reads the token.
  template <class Flat>
  bool advance(const Flat& lattice, Token token) {
    std::size_t count = 0;
    ArcIndex found = kNoArc;
    for_each([&](State state) {
      for (ArcIndex arc : lattice.arcs_of(state)) {
        const bool reads_token = Token(lattice.labels[arc]) == token;
        count += reads_token;
        found = reads_token ? arc : found;
      }
    });
    if (count == 0) return false;
    if (count > 1) [[unlikely]] {
      branch(lattice, token);
      return true;
    }
    last_arc_ = found;
    lowest_ = lattice.targets[found];
    others_.clear();
    return true;
  }

 private:
  template <class Flat>
  [[gnu::noinline]] void branch(const Flat& lattice, Token token) {
    std::vector<State> targets;
    for_each([&](State state) {
      for (ArcIndex arc : lattice.arcs_of(state)) {
        if (Token(lattice.labels[arc]) == token) targets.push_back(lattice.targets[arc]);
      }
    });
    std::ranges::sort(targets);
    lowest_ = targets.front();
    others_.assign(targets.begin() + 1, std::unique(targets.begin(), targets.end()));
  }

  State lowest_ = 0;
  std::vector<State> others_;
  ArcIndex last_arc_ = kNoArc;
};

// Appends the cheapest way on from `frontier`, which `path` led to, and moves the frontier along.
// `cost_of(path, label, target)` prices an arc after that path, with the best way on from it.
template <class Flat, class CostOf>
void walk_cheapest(const Flat& lattice, Stop stop, const CostOf& cost_of, Frontier& frontier,
                   Sentence& path) {
  while (true) {
    Choice best;
    frontier.for_each([&](State state) {
      best.consider({cost_of_stopping(lattice, state, stop)});
      for (ArcIndex arc : lattice.arcs_of(state)) {
        const Token label = lattice.labels[arc];
        best.consider({cost_of(path, label, lattice.targets[arc]), label, arc});
      }
    });
    if (best.arc == kNoArc) return;
    path.push_back(best.label);
    frontier.advance(lattice, best.label);
  }
}

}  // namespace oraclemt
