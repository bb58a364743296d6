// The least cost from each state to the end, for orders 1 and 2, in one backward pass.
//
// Only a token of the reference can take part in a bigram. So a state keeps one cost for any
// context, and beside it the costs of its arcs that match; a mask says when those are worth a look.
// Time is linear in the arcs.
//
// With several lanes, one pass serves as many references: the prefixes of consecutive lengths of
// one sentence. They differ only in which matches count, so a lane is an element of a vector.
#pragma once

#include "oracles/lanes.hpp"
#include "oracles/linear_bleu.hpp"
#include "oracles/reference_index.hpp"
#include "oracles/scratch.hpp"
#include "oracles/walk.hpp"

namespace oraclemt {

template <std::size_t kLanes>
class BigramCosts {
 public:
  // Lane i is for the first `length` + i tokens of the reference; a single lane, for all of them.
  // States below `first` are left out. The reference must stay as it is while the costs are used.
  template <class Flat>
  void compute(const Flat lattice, const ReferenceIndex& reference, std::size_t length,
               const LinearBleu& weights, Stop stop, State first) {
    reference_ = &reference;
    length_ = length;
    token_costs_.assign(LinearBleu::kTokenCost, LinearBleu::kTokenCost - weights.gains[0]);
    bigram_gains_.assign(0, weights.gains[1]);
    states_.reserve(lattice.states());
    matches_.reserve(lattice.labels.size() + 1);

    // In locals, since the compiler cannot tell that the stores below leave the members alone.
    StateCosts* const states = states_.data();
    Match* match = matches_.data();
    const Mask* const masks = reference.masks_by_label();
    for (auto state = static_cast<State>(lattice.states()); state-- > first;) {
      auto best = Lanes<kLanes>::all(cost_of_stopping(lattice, state, stop));
      Mask matched = 0;
      states[state].matches = match;
      for (std::size_t arc : lattice.arcs_of(state)) {
        const Token label = lattice.labels[arc];
        const Mask positions = masks[label];
        const auto cost = cost_through<kLanes>(label, positions, states[lattice.targets[arc]], 0);
        best.lower_to(cost);
        // Always written and only sometimes kept, since a branch here would be unpredictable.
        match->cost = cost;
        match->label = label;
        match += positions != 0;
        matched |= positions;
      }
      states[state].best = best;
      states[state].matched = matched;
      states[state].matches_end = match;
    }
  }

  // Of an arc that comes after the token `before`, and of the best way on from it.
  double cost_of(Token before, Token label, State target, std::size_t lane) const {
    const Mask positions = reference_->masks_by_label()[label];
    const double cost = cost_through<1>(label, positions, states_.data()[target], lane)[0];
    if (before == kNoToken) return cost;
    return cost -
           bigram_gains_.from(lanes_without(reference_->first_bigram_end(before, label)))[lane];
  }

  // If not, the best way on from `state` is the same as after no token at all.
  bool may_start_bigram(Token label, State state) const {
    return ReferenceIndex::following(reference_->mask(label)) & states_.data()[state].matched;
  }

 private:
  using Mask = ReferenceIndex::Mask;

  struct Match {
    Lanes<kLanes> cost;
    Token label;
  };
  struct StateCosts {
    Lanes<kLanes> best;  // when the token before the state completes no bigram
    Mask matched;        // where the labels of its arcs stand in the reference
    const Match *matches, *matches_end;
  };

  // How many lanes end before this position of the reference.
  std::size_t lanes_without(std::size_t position) const {
    if constexpr (kLanes == 1) return position >= length_;
    return std::clamp<std::ptrdiff_t>(position + 1 - length_, 0, kLanes);
  }

  // Of an arc and the best way on, without a bigram that the arc itself completes.
  // For `kCount` lanes, from `lane` upwards.
  template <std::size_t kCount>
  Lanes<kCount> cost_through(Token label, Mask positions, const StateCosts& target,
                             std::size_t lane) const {
    using Costs = Lanes<kCount>;
    auto cost = Costs::load(target.best.data() + lane);
    if (ReferenceIndex::following(positions) & target.matched) [[unlikely]] {
      for (const Match* next = target.matches; next != target.matches_end; ++next) {
        const std::size_t end = reference_->first_bigram_end(label, next->label);
        cost.lower_to(Costs::load(next->cost.data() + lane) -
                      Costs::load(bigram_gains_.from(lanes_without(end)) + lane));
      }
    }
    const std::size_t unmatched =
        kLanes == 1 ? positions == 0 : lanes_without(reference_->first_position(label));
    return cost + Costs::load(token_costs_.from(unmatched) + lane);
  }

  const ReferenceIndex* reference_ = nullptr;
  std::size_t length_ = 0;
  Steps<kLanes> token_costs_, bigram_gains_;
  Scratch<StateCosts> states_;
  Scratch<Match> matches_;
};

}  // namespace oraclemt
