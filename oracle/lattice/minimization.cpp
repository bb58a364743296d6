// Without cycles or weights, minimising is one backward pass that merges states with equal arcs
// (Revuz 1992). The pass runs before the subset construction too, which leaves that much less to
// do. Time is about linear in the arcs. OpenFst's general algorithms take many times as long.
#include "lattice/minimization.hpp"

#include <optional>
#include <tuple>

#include "common/error.hpp"
#include "lattice/interner.hpp"

namespace oraclemt {
namespace {

// Determinising can be exponential. It may visit this many times the arcs that it was given.
constexpr std::size_t kMaxGrowth = 50;

// An arc as one integer that sorts by label. A final state has kFinal as well, which sorts last.
using Packed = std::uint64_t;
constexpr Packed kFinal = -1;

Packed pack(Token label, State target) { return Packed(label) << 32 | target; }
Token label_of(Packed arc) { return static_cast<Token>(arc >> 32); }
State target_of(Packed arc) { return static_cast<State>(arc); }

void sort_and_deduplicate(std::vector<Packed>& arcs) {
  std::ranges::sort(arcs);
  arcs.erase(std::unique(arcs.begin(), arcs.end()), arcs.end());
}

// Each state after all the states that it leads to.
std::vector<State> backward_order(const Acceptor& acceptor) {
  std::vector<State> waiting(acceptor.states.size()), order;
  for (const auto& state : acceptor.states) {
    for (const auto& arc : state.arcs) ++waiting[arc.target];
  }
  if (waiting[0] == 0) order.push_back(0);
  for (std::size_t i = 0; i < order.size(); ++i) {
    for (const auto& arc : acceptor.states[order[i]].arcs) {
      if (--waiting[arc.target] == 0) order.push_back(arc.target);
    }
  }
  if (order.size() != waiting.size()) throw InputError("A lattice has a cycle or a stray state.");
  std::ranges::reverse(order);
  return order;
}

// An acceptor without empty arcs, in which a state is its set of arcs.
struct Merged {
  explicit Merged(const Acceptor& acceptor) {
    std::vector<State> merged(acceptor.states.size());
    std::vector<Packed> arcs;
    for (const State state : backward_order(acceptor)) {
      arcs.assign(acceptor.states[state].final, kFinal);
      for (const auto [label, target] : acceptor.states[state].arcs) {
        if (label != kNoToken) {
          arcs.push_back(pack(label, merged[target]));
        } else {
          std::ranges::copy(states[merged[target]], std::back_inserter(arcs));
        }
      }
      sort_and_deduplicate(arcs);
      merged[state] = states.add(arcs);
    }
    start = merged[0];
  }

  // Leaves out the states that only empty arcs led to.
  Acceptor to_acceptor() const {
    Acceptor acceptor;
    std::vector<State> reached{start}, renumbered(states.size());  // 0: not reached
    for (std::size_t i = 0; i < reached.size(); ++i) {
      auto& node = acceptor.states.emplace_back();
      node.arcs.reserve(states[reached[i]].size());
      for (const Packed arc : states[reached[i]]) {
        if ((node.final = arc == kFinal)) break;
        State& target = renumbered[target_of(arc)];
        if (target == 0) {
          target = static_cast<State>(reached.size());
          reached.push_back(target_of(arc));
        }
        node.arcs.push_back({label_of(arc), target});
      }
    }
    return acceptor;
  }

  Interner<Packed> states;
  State start;
};

std::optional<Acceptor> determinize(const Merged& merged, std::size_t max_visits) {
  Acceptor acceptor;
  Interner<State> subsets;
  std::vector<State> targets{merged.start};
  std::vector<Packed> arcs;
  std::size_t visits = 0;
  subsets.add(targets);
  for (State subset = 0; subset < subsets.size(); ++subset) {
    arcs.clear();
    for (const State member : subsets[subset]) {
      arcs.insert(arcs.end(), merged.states[member].begin(), merged.states[member].end());
    }
    if ((visits += arcs.size()) > max_visits) return std::nullopt;
    if (subsets[subset].size() > 1) sort_and_deduplicate(arcs);

    auto& node = acceptor.states.emplace_back();
    node.final = !arcs.empty() && arcs.back() == kFinal;
    if (node.final) arcs.pop_back();
    node.arcs.reserve(arcs.size());
    for (auto arc = arcs.begin(); arc != arcs.end();) {
      const Token label = label_of(*arc);
      for (targets.clear(); arc != arcs.end() && label_of(*arc) == label; ++arc) {
        targets.push_back(target_of(*arc));
      }
      node.arcs.push_back({label, subsets.add(targets)});
    }
  }
  return acceptor;
}

// With like states side by side, the processor predicts the branches of a search much better.
bool comes_before(const Acceptor::Node& a, const Acceptor::Node& b) {
  if (a.arcs.size() != b.arcs.size()) return a.arcs.size() < b.arcs.size();
  const auto label = &Acceptor::Arc::label;
  const auto [in_a, in_b] = std::ranges::mismatch(a.arcs, b.arcs, {}, label, label);
  if (in_a != a.arcs.end()) return in_a->label < in_b->label;
  return std::tie(a.arcs, a.final) < std::tie(b.arcs, b.final);
}

}  // namespace

Acceptor minimize(const Acceptor& acyclic) {
  std::size_t arcs = acyclic.states.size();
  for (const auto& state : acyclic.states) arcs += state.arcs.size();
  const Merged merged(acyclic);
  const auto deterministic = determinize(merged, kMaxGrowth * arcs);
  return in_canonical_order(deterministic ? Merged(*deterministic).to_acceptor()
                                          : merged.to_acceptor());
}

// By the longest way to the end. States of one such layer do not wait for each other in a search.
Acceptor in_canonical_order(Acceptor acceptor) {
  auto& nodes = acceptor.states;
  std::vector<State> heights(nodes.size()), renumbered(nodes.size());
  std::vector<std::vector<State>> layers;
  for (const State state : backward_order(acceptor)) {
    State& height = heights[state];
    for (const auto& arc : nodes[state].arcs) height = std::max(height, heights[arc.target] + 1);
    if (height == layers.size()) layers.emplace_back();
    layers[height].push_back(state);
  }

  Acceptor ordered{std::vector<Acceptor::Node>(nodes.size())};
  auto next = static_cast<State>(nodes.size());
  for (auto& layer : layers) {
    for (const State state : layer) {
      for (auto& arc : nodes[state].arcs) arc.target = renumbered[arc.target];
      std::ranges::sort(nodes[state].arcs);
    }
    std::ranges::sort(layer, comes_before, [&](State state) -> auto& { return nodes[state]; });
    for (const State state : layer)
      ordered.states[renumbered[state] = --next] = std::move(nodes[state]);
  }
  return ordered;
}

}  // namespace oraclemt
