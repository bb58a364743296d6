// The least cost from each state to the end, for any order. This is the general, slower search.
//
// What a path may still gain depends on its context: its longest suffix, below the order, that
// occurs in the reference. A forward pass finds the contexts that reach each state, and a backward
// pass prices them. Time is linear in the arcs, times the contexts of a state.
#pragma once

#include "oracles/linear_bleu.hpp"
#include "oracles/reference_index.hpp"
#include "oracles/walk.hpp"

namespace oraclemt {

class NgramCosts {
 public:
  // For the ways on from `frontier`, which `path` led to.
  template <class Flat>
  NgramCosts(const Flat& lattice, const ReferenceIndex& reference, const LinearBleu& weights,
             Stop stop, const Frontier& frontier, Tokens path)
      : reference_(reference), weights_(weights), nodes_(lattice.states()) {
    frontier.for_each([&](State state) { nodes_[state].push_back({context_after(path)}); });
    for (State state = frontier.lowest(); state < lattice.states(); ++state) {
      for (const Node& node : nodes_[state]) {
        for (std::size_t arc : lattice.arcs_of(state)) {
          const Context next = step(node.context, lattice.labels[arc]).next;
          auto& reached = nodes_[lattice.targets[arc]];
          if (!std::ranges::count(reached, next, &Node::context)) reached.push_back({next});
        }
      }
    }
    for (auto state = static_cast<State>(lattice.states()); state-- > frontier.lowest();) {
      for (Node& node : nodes_[state]) {
        node.cost = cost_of_stopping(lattice, state, stop);
        for (std::size_t arc : lattice.arcs_of(state)) {
          node.cost = std::min(
              node.cost, cost_through(node.context, lattice.labels[arc], lattice.targets[arc]));
        }
      }
    }
  }

  // For `walk_cheapest`.
  double operator()(Tokens path, Token label, State target) const {
    return cost_through(context_after(path), label, target);
  }

 private:
  // An n-gram of the reference, named by its first occurrence.
  struct Context {
    std::uint32_t end = 0, length = 0;
    bool operator==(const Context&) const = default;
  };
  struct Node {
    Context context;
    double cost = 0;
  };
  struct Step {
    Context next;
    double cost = LinearBleu::kTokenCost;
  };

  Step step(Context context, Token label) const {
    const Tokens tokens = reference_.tokens();
    Step step;
    // If an n-gram occurs so do its suffixes, so the first that is missing ends the gains.
    for (std::uint32_t before = 0; before <= context.length; ++before) {
      const Tokens history = tokens.subspan(context.end - before, before);
      const std::size_t at = reference_.search(reference_.mask(label), [&](std::size_t i) {
        return i >= before && tokens[i] == label &&
               std::ranges::equal(history, tokens.subspan(i - before, before));
      });
      if (at == tokens.size()) break;
      step.cost -= weights_.gains[before];
      if (int(before) + 1 < weights_.order) step.next = {std::uint32_t(at + 1), before + 1};
    }
    return step;
  }

  Context context_after(Tokens path) const {
    Context context;
    for (Token token : path.last(std::min<std::size_t>(path.size(), weights_.order - 1))) {
      context = step(context, token).next;
    }
    return context;
  }

  double cost_through(Context context, Token label, State target) const {
    const auto [next, cost] = step(context, label);
    return cost + std::ranges::find(nodes_[target], next, &Node::context)->cost;
  }

  const ReferenceIndex& reference_;
  const LinearBleu& weights_;
  std::vector<std::vector<Node>> nodes_;  // by state
};

}  // namespace oraclemt
