// Both steps are one search: a backward pass finds each state's least cost to the end, and a
// forward walk follows it. Only a token of the reference can start a bigram, so a state keeps one
// cost for any context, plus a list of its arcs that match. Time is linear in the arcs.
#include "oracles/lattice_oracle.hpp"

#include <algorithm>
#include <limits>

#include "oracles/sentence_bleu.hpp"

namespace oraclemt {
namespace {

using Slot = ReferenceIndex::Slot;
using States = std::vector<State>;  // sorted: all that a token sequence leads to

constexpr double kUnreachable = std::numeric_limits<double>::infinity();

enum class Stop { kAnywhere, kAtFinalStates };

// Kept for each thread, so that a query allocates almost nothing.
struct Workspace {
  struct Match {
    Slot slot;
    double cost;  // of the arc and all after it, if it completes a bigram
  };

  ReferenceIndex reference;
  std::vector<double> cost_to_end;         // by state, when the context completes no bigram
  std::vector<Match> matches;              // by state, from the last to the first
  std::vector<std::uint32_t> matches_end;  // those of s are matches_end[s + 1] to matches_end[s]
};

template <class Index>
class Search {
 public:
  Search(const FlatLattice<Index>& lattice, std::size_t vocabulary_size, const LinearBleu& weights,
         Workspace& work)
      : lattice_(lattice), vocabulary_size_(vocabulary_size), weights_(weights), work_(work) {}

  // Empty if no path begins with `tokens`.
  States follow(Tokens tokens) const {
    States states{0};
    for (Token token : tokens) advance(states, token);
    return states;
  }

  // The cheapest way on from `states`, which `history` led to.
  Sentence best_path(States states, Tokens history, Tokens reference, Stop stop) {
    work_.reference.assign(reference, vocabulary_size_);
    backward_pass(states.front(), stop);
    Slot context = history.empty() ? 0 : work_.reference.slot(history.back());
    Sentence path;
    for (Token token; (token = best_token(states, context, stop)) != kNoToken;) {
      path.push_back(token);
      context = work_.reference.slot(token);
      advance(states, token);
    }
    return path;
  }

 private:
  void advance(States& states, Token token) const {
    const std::size_t origins = states.size();
    for (std::size_t i = 0; i < origins; ++i) {
      const State state = states[i];
      for (std::size_t arc = lattice_.first_arc[state]; arc < lattice_.first_arc[state + 1];
           ++arc) {
        if (static_cast<Token>(lattice_.labels[arc]) != token) continue;
        states.push_back(lattice_.targets[arc]);
      }
    }
    states.erase(states.begin(), states.begin() + origins);
    std::ranges::sort(states);
    states.erase(std::unique(states.begin(), states.end()), states.end());
  }

  double cost_of_stopping(State state, Stop stop) const {
    return stop == Stop::kAnywhere || lattice_.final[state] ? 0 : kUnreachable;
  }

  // Of the arc and the best way on, leaving out a bigram that the arc may complete.
  double cost_through(std::size_t arc, Slot slot) const {
    const State target = lattice_.targets[arc];
    double rest = work_.cost_to_end[target];
    if (slot == 0) return LinearBleu::kTokenCost + rest;
    for (auto i = work_.matches_end[target + 1]; i < work_.matches_end[target]; ++i) {
      const auto& next = work_.matches[i];
      if (work_.reference.has_bigram(slot, next.slot)) rest = std::min(rest, next.cost);
    }
    return LinearBleu::kTokenCost - weights_.unigram_gain + rest;
  }

  void backward_pass(State first, Stop stop) {
    const std::size_t states = lattice_.states();
    work_.cost_to_end.resize(states);
    work_.matches_end.resize(states + 1);
    work_.matches_end[states] = 0;
    work_.matches.clear();
    for (auto state = static_cast<State>(states); state-- > first;) {
      double best = cost_of_stopping(state, stop);
      for (std::size_t arc = lattice_.first_arc[state]; arc < lattice_.first_arc[state + 1];
           ++arc) {
        const Slot slot = work_.reference.slot(lattice_.labels[arc]);
        const double cost = cost_through(arc, slot);
        if (slot != 0) work_.matches.push_back({slot, cost - weights_.bigram_gain});
        best = std::min(best, cost);
      }
      work_.cost_to_end[state] = best;
      work_.matches_end[state] = static_cast<std::uint32_t>(work_.matches.size());
    }
  }

  // kNoToken when it is best to stop.
  Token best_token(const States& states, Slot context, Stop stop) const {
    std::pair best{kUnreachable, kNoToken};
    for (State state : states) {
      best = std::min(best, {cost_of_stopping(state, stop), kNoToken});
      for (std::size_t arc = lattice_.first_arc[state]; arc < lattice_.first_arc[state + 1];
           ++arc) {
        const Slot slot = work_.reference.slot(lattice_.labels[arc]);
        const double gain = work_.reference.has_bigram(context, slot) ? weights_.bigram_gain : 0;
        best = std::min(best, {cost_through(arc, slot) - gain, lattice_.labels[arc]});
      }
    }
    return best.second;
  }

  const FlatLattice<Index>& lattice_;
  std::size_t vocabulary_size_;
  const LinearBleu& weights_;
  Workspace& work_;
};

}  // namespace

Completion complete(const Lattice& lattice, std::size_t vocabulary_size, Tokens prefix,
                    Tokens reference, const LinearBleu& weights) {
  thread_local Workspace work;
  const auto two_steps = [&](const auto& flat) {
    Search search(flat, vocabulary_size, weights, work);
    Sentence nearest(prefix.begin(), prefix.end());
    States states = search.follow(nearest);
    if (states.empty()) {
      nearest = search.best_path({0}, {}, prefix, Stop::kAnywhere);
      states = search.follow(nearest);
    }
    Sentence continuation = search.best_path(states, nearest, reference, Stop::kAtFinalStates);
    return Completion{std::move(nearest), std::move(continuation), 0};
  };
  Completion completion = std::visit(two_steps, lattice);

  Sentence corrected(prefix.begin(), prefix.end());
  corrected.insert(corrected.end(), completion.continuation.begin(), completion.continuation.end());
  completion.bleu = sentence_bleu(corrected, reference);
  return completion;
}

}  // namespace oraclemt
