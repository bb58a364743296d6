// The edit distance to each state comes from the front and the cost of going on from the back, and
// the best state joins them. Time is the hypothesis's length times the arcs, for all its positions.
#include "oracles/soft_lattice_oracle.hpp"

#include <map>

#include "oracles/bigram_costs.hpp"
#include "oracles/edit_distances.hpp"
#include "oracles/sentence_bleu.hpp"

namespace oraclemt {
namespace {

using Flat = FlatLattice<std::uint32_t>;

// A lattice with the reference as one more path, whose states come after its own.
class WithReference {
 public:
  WithReference(const Lattice& lattice, Tokens reference) {
    std::visit([&](const auto& flat) { assign(flat, reference); }, lattice);
  }
  Flat view() const { return {first_arc_, labels_, targets_, final_}; }

 private:
  template <class Narrow>
  void assign(const Narrow& lattice, Tokens reference) {
    const auto add_arc = [&](std::size_t position) {
      labels_.push_back(reference[position]);
      targets_.push_back(lattice.states() + position);
    };
    if (!reference.empty()) add_arc(0);
    for (const auto end : lattice.first_arc.subspan(1)) first_arc_.push_back(end + labels_.size());
    labels_.insert(labels_.end(), lattice.labels.begin(), lattice.labels.end());
    targets_.insert(targets_.end(), lattice.targets.begin(), lattice.targets.end());
    final_.assign(lattice.final.begin(), lattice.final.end());
    final_[0] |= reference.empty();
    for (std::size_t position = 1; position <= reference.size(); ++position) {
      if (position < reference.size()) add_arc(position);
      first_arc_.push_back(labels_.size());
      final_.push_back(position == reference.size());
    }
  }

  std::vector<std::uint32_t> first_arc_{0}, labels_, targets_;
  std::vector<std::uint8_t> final_;
};

// Where the prefix ends and the continuation begins. Of equal costs the later state wins, which
// favours the reference's own path.
struct Joint {
  double cost = kUnreachable;
  State state = 0;

  void consider(const Joint& other) {
    if (other.cost < cost || (other.cost == cost && other.state > state)) *this = other;
  }
};

// Moves along one hypothesis.
class Search {
 public:
  Search(const Lattice& lattice, const ReferenceIndex& reference, const LinearBleu& weights)
      : storage_(lattice, reference.tokens()),
        lattice_(storage_.view()),
        reference_(reference),
        bigram_gain_(weights.gains[1]),
        edit_cost_(LinearBleu::kTokenCost + weights.gains[0] + weights.gains[1]),
        distances_(lattice_) {
    costs_.compute(lattice_, reference, reference.size(), weights, Stop::kAtFinalStates, 0);
  }

  void append(Token token) {
    distances_.append(token);
    prefix_.push_back(token);
  }

  Completion complete() {
    const Token last = prefix_.empty() ? kNoToken : prefix_.back();
    Joint best;
    for (State state = 0; state < lattice_.states(); ++state) {
      best.consider(joint(distances_.last()[state], last, state));
    }
    Sentence path = distances_.path_to(best.state);
    const std::size_t nearest_length = path.size();
    const Tokens continuation = Tokens(continued(prefix_, best.state)).subspan(prefix_.size());
    path.insert(path.end(), continuation.begin(), continuation.end());
    return {path, nearest_length, sentence_bleu(corrected_, reference_)};
  }

  // A token can beat an unknown one only by matching an arc or by starting a bigram, and only at
  // states that were within one bigram's gain already.
  ActionValues action_values() {
    const auto edits = distances_.after(kNoToken);
    Joint unknown;
    for (State state = 0; state < lattice_.states(); ++state) {
      unknown.consider(joint(edits[state], kNoToken, state));
    }
    const auto is_near = [&](std::uint32_t edits, State state) {
      return joint(edits, kNoToken, state).cost - bigram_gain_ <= unknown.cost;
    };
    std::map<Token, Joint> joints;
    for (const Token token : reference_.tokens()) joints.emplace(token, unknown);
    for (State state = 0; state < lattice_.states(); ++state) {
      if (!is_near(edits[state], state)) continue;
      for (auto& [token, best] : joints) best.consider(joint(edits[state], token, state));
    }
    for (State state = 0; state < lattice_.states(); ++state) {
      const std::uint32_t so_far = distances_.last()[state];
      for (ArcIndex arc : lattice_.arcs_of(state)) {
        const State target = lattice_.targets[arc];
        if (!is_near(so_far, target)) continue;
        const Token label = lattice_.labels[arc];
        joints.emplace(label, unknown).first->second.consider(joint(so_far, label, target));
      }
    }

    Sentence prefix = prefix_;
    prefix.emplace_back();
    const auto value_of = [&](Token action, const Joint& best) {
      prefix.back() = action;
      return sentence_bleu(continued(prefix, best.state), reference_);
    };
    ActionValues values{{}, value_of(kNoToken, unknown), sentence_bleu(prefix_, reference_)};
    for (const auto& [token, best] : joints)
      values.listed.emplace_back(token, value_of(token, best));
    return values;
  }

 private:
  // Any other token is no context, and may not be in the vocabulary.
  Token context(Token token) const { return reference_.mask(token) ? token : kNoToken; }

  Joint joint(std::uint32_t edits, Token last, State state) const {
    return {edit_cost_ * edits + costs_.cost_from(context(last), state, 0), state};
  }

  const Sentence& continued(const Sentence& prefix, State state) {
    const auto cost_of = [&](Tokens path, Token label, State target) {
      return costs_.cost_of(path.empty() ? kNoToken : context(path.back()), label, target, 0);
    };
    Frontier frontier(state);
    corrected_ = prefix;
    walk_cheapest(lattice_, Stop::kAtFinalStates, cost_of, frontier, corrected_);
    return corrected_;
  }

  const WithReference storage_;
  const Flat lattice_;
  const ReferenceIndex& reference_;
  const double bigram_gain_, edit_cost_;
  BigramCosts<1> costs_;
  EditDistances<Flat> distances_;
  Sentence prefix_, corrected_;
};

template <class Answer>
auto at_each_position(Search search, Tokens hypothesis, Answer answer) {
  std::vector answers{(search.*answer)()};
  for (const Token token : hypothesis) {
    search.append(token);
    answers.push_back((search.*answer)());
  }
  return answers;
}

}  // namespace

SoftLatticeOracle::SoftLatticeOracle(LatticeOf lattice_of, std::vector<Sentence> references,
                                     std::size_t vocabulary_size, LinearBleu weights)
    : Oracle(std::move(references), vocabulary_size),
      lattice_of_(std::move(lattice_of)),
      weights_(weights) {
  if (weights.order > 2) throw InputError("The soft-lattice oracle's order must be 1 or 2.");
}

Completion SoftLatticeOracle::complete(std::size_t sentence, Tokens prefix) const {
  Search search(lattice_of_(sentence), reference_for(sentence, prefix), weights_);
  for (const Token token : prefix) search.append(token);
  return search.complete();
}

std::vector<Completion> SoftLatticeOracle::complete_prefixes(std::size_t sentence,
                                                             Tokens hypothesis) const {
  return at_each_position({lattice_of_(sentence), reference_for(sentence, hypothesis), weights_},
                          hypothesis, &Search::complete);
}

std::vector<ActionValues> SoftLatticeOracle::action_values(std::size_t sentence,
                                                           Tokens hypothesis) const {
  return at_each_position({lattice_of_(sentence), reference_for(sentence, hypothesis), weights_},
                          hypothesis, &Search::action_values);
}

}  // namespace oraclemt
