#pragma once

#include <atomic>
#include <memory>

#include "oracles/bigram_costs.hpp"

namespace oraclemt {

// The second step, solved for every prefix at once. In a deterministic lattice the last arc of a
// prefix gives both its state and its bigram context, so the best arc to follow depends on it
// alone.
class Policy {
 public:
  template <class Flat>
  Policy(const Flat& lattice, const BigramCosts<1>& costs) : next_(lattice.labels.size() + 1) {
    const auto best_arc = [&](State state, Token before) {
      Choice best{cost_of_stopping(lattice, state, Stop::kAtFinalStates)};
      for (ArcIndex arc : lattice.arcs_of(state)) {
        const Token label = lattice.labels[arc];
        best.consider({costs.cost_of(before, label, lattice.targets[arc], 0), label, arc});
      }
      return best.arc;
    };
    std::vector<ArcIndex> without_context(lattice.states());
    for (State state = 0; state < lattice.states(); ++state) {
      without_context[state] = best_arc(state, kNoToken);
    }
    after(kNoArc) = without_context[0];
    for (ArcIndex arc = 0; arc < lattice.labels.size(); ++arc) {
      const Token label = lattice.labels[arc];
      const State target = lattice.targets[arc];
      after(arc) =
          costs.may_start_bigram(label, target) ? best_arc(target, label) : without_context[target];
    }
  }

  // Appends the continuation of a path that ended with the arc `last`.
  template <class Flat>
  void follow(const Flat& lattice, ArcIndex last, Sentence& path) const {
    while ((last = next_[ArcIndex(last + 1)]) != kNoArc) path.push_back(lattice.labels[last]);
  }

  std::size_t bytes() const { return sizeof *this + next_.size() * sizeof(ArcIndex); }

 private:
  ArcIndex& after(ArcIndex arc) { return next_[ArcIndex(arc + 1)]; }  // kNoArc wraps to 0

  std::vector<ArcIndex> next_;
};

// Policies by sentence. First come, first kept: training visits all sentences in turn, so evicting
// would gain nothing. Safe to use from several threads.
class PolicyCache {
 public:
  PolicyCache(std::size_t sentences, std::size_t budget_bytes)
      : policies_(sentences), visits_(sentences), budget_(budget_bytes) {}
  ~PolicyCache() {
    for (const auto& policy : policies_) delete policy.load();
  }

  const Policy* find(std::size_t sentence) const { return policies_[sentence].load(); }

  // True at most once a sentence, on its second visit: a policy costs more than one query.
  bool admits(std::size_t sentence) { return used_ < budget_ && ++visits_[sentence] == 2; }

  void keep(std::size_t sentence, Policy policy) {
    used_ += policy.bytes();
    policies_[sentence] = new Policy(std::move(policy));
  }

 private:
  std::vector<std::atomic<const Policy*>> policies_;
  std::vector<std::atomic<std::size_t>> visits_;
  const std::size_t budget_;
  std::atomic<std::size_t> used_ = 0;
};

}  // namespace oraclemt
