#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "common/vocabulary.hpp"
#include "lattice/acceptor.hpp"

namespace oraclemt {

// Moses's default beam gives some tens of thousands.
inline constexpr std::size_t kMaxArcs = 5'000'000;
inline const std::string kTooManyArcs =
    "has more than " + std::to_string(kMaxArcs) + " arcs, the limit. Prune the search more.";

// A decoder's search graph for one sentence: acyclic, with a phrase of words on each arc.
// Both Moses's graphs and our decoder's take this form on their way to the store.
class PhraseGraph {
 public:
  // Another decoder's lattice, with at most one word on an arc.
  static PhraseGraph of_words(const Acceptor& acceptor,
                              const std::function<std::string(Token)>& word_of);

  State add_state() { return state_count_++; }  // state 0, the start, exists already
  void add_final(State state) { finals_.push_back(state); }
  bool is_full() const { return arcs_.size() >= kMaxArcs; }
  void add_arc(State origin, State target);
  void append_to_last_arc(std::string_view word) {
    phrases_.push_back(vocabulary_.add(word));
    ++arcs_.back().length;
  }

  const Vocabulary& vocabulary() const { return vocabulary_; }

  // One token an arc. `spellings` holds the tokens of each word of the vocabulary, in its order.
  Acceptor spell(const std::vector<Sentence>& spellings) const;

 private:
  struct Arc {
    State origin, target;
    std::uint32_t length;
  };

  State state_count_ = 1;
  std::vector<State> finals_;
  std::vector<Arc> arcs_;
  Sentence phrases_;  // the arcs' words, end to end
  Vocabulary vocabulary_;
};

}  // namespace oraclemt
