// The least cost from each state to the end, for orders 1 and 2, in one backward pass.
//
// Only a token of the reference can take part in a bigram. So a state keeps one cost for any
// context, and beside it a list of its arcs that match; a mask says when those are worth a look.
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
    const double matched_token = LinearBleu::kTokenCost - weights.gains[0];
    token_costs_.assign(LinearBleu::kTokenCost, matched_token);
    bigram_end_costs_.assign(kUnreachable, matched_token - weights.gains[1]);
    states_.reserve(lattice.states());
    matches_.reserve(lattice.labels.size() + 1);
    lowered_.reserve(lattice.labels.size());

    // In locals, since the compiler cannot tell that the stores below leave the members alone.
    StateCosts* const states = states_.data();
    Match* match = matches_.data();
    Lanes<kLanes>* lowered = lowered_.data();
    const Mask* const masks = reference.masks_by_label();
    for (auto state = static_cast<State>(lattice.states()); state-- > first;) {
      auto best = Lanes<kLanes>::all(cost_of_stopping(lattice, state, stop));
      Mask matched = 0;
      states[state].matches = match;
      for (std::size_t arc : lattice.arcs_of(state)) {
        const Token label = lattice.labels[arc];
        const Mask positions = masks[label];
        const StateCosts& target = states[lattice.targets[arc]];
        const Lanes<kLanes>* onward = &target.best;
        if (ReferenceIndex::following(positions) & target.matched) [[unlikely]] {
          *lowered = cost_after<kLanes>(label, target, 0);
          onward = lowered++;
        }
        best.lower_to_sum(onward->data(), token_costs(label, positions));
        // Always written and only sometimes kept, since a branch here would be unpredictable.
        *match = {onward, label};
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
    const double onward = cost_from(label, target, lane);
    const double alone = token_costs(label, reference_->masks_by_label()[label])[lane];
    if (before == kNoToken) return onward + alone;
    return onward + std::min(alone, bigram_end_costs(before, label)[lane]);
  }

  // Of the best way on from a state, after the token `before`.
  double cost_from(Token before, State state, std::size_t lane) const {
    const StateCosts& costs = states_.data()[state];
    if (before == kNoToken || !may_start_bigram(before, state)) return costs.best[lane];
    return cost_after<1>(before, costs, lane)[0];
  }

  // If not, the best way on from `state` is the same as after no token at all.
  bool may_start_bigram(Token label, State state) const {
    return ReferenceIndex::following(reference_->masks_by_label()[label]) &
           states_.data()[state].matched;
  }

 private:
  using Mask = ReferenceIndex::Mask;

  struct Match {
    const Lanes<kLanes>* onward;  // the cost of the best way on after the arc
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

  const double* token_costs(Token label, Mask positions) const {
    if constexpr (kLanes == 1) return token_costs_.from(positions == 0);
    return token_costs_.from(lanes_without(reference_->first_position(label)));
  }

  // The cost of `label` in the lanes where it completes a bigram; unreachable in the others.
  const double* bigram_end_costs(Token before, Token label) const {
    return bigram_end_costs_.from(lanes_without(reference_->first_bigram_end(before, label)));
  }

  // Of the best way on from a state that `label` led to. For `kCount` lanes, from `lane` upwards.
  template <std::size_t kCount>
  Lanes<kCount> cost_after(Token label, const StateCosts& state, std::size_t lane) const {
    auto cost = Lanes<kCount>::load(state.best.data() + lane);
    for (const Match* next = state.matches; next != state.matches_end; ++next) {
      // For one lane, the sum is cheaper than a branch around it.
      if (kCount > 1 && !reference_->possible_bigram_ends(label, next->label)) continue;
      cost.lower_to_sum(next->onward->data() + lane, bigram_end_costs(label, next->label) + lane);
    }
    return cost;
  }

  const ReferenceIndex* reference_ = nullptr;
  std::size_t length_ = 0;
  Steps<kLanes> token_costs_, bigram_end_costs_;
  Scratch<StateCosts> states_;
  Scratch<Match> matches_;
  Scratch<Lanes<kLanes>> lowered_;  // the onward costs that a bigram may have lowered
};

}  // namespace oraclemt
