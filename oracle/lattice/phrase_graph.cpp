#include "lattice/phrase_graph.hpp"

#include "common/error.hpp"

namespace oraclemt {

void PhraseGraph::add_arc(State origin, State target) {
  if (is_full()) throw InputError("A lattice " + kTooManyArcs);
  arcs_.push_back({origin, target, 0});
}

PhraseGraph PhraseGraph::of_words(const Acceptor& acceptor,
                                  const std::function<std::string(Token)>& word_of) {
  PhraseGraph graph;
  graph.state_count_ = static_cast<State>(acceptor.states.size());
  std::unordered_map<Token, std::string> words;  // `word_of` may be slow
  for (State state = 0; state < graph.state_count_; ++state) {
    if (acceptor.states[state].final) graph.add_final(state);
    for (const auto [label, target] : acceptor.states[state].arcs) {
      graph.add_arc(state, target);
      if (label == kNoToken) continue;
      if (!words.contains(label)) words[label] = word_of(label);
      graph.append_to_last_arc(words[label]);
    }
  }
  return graph;
}

Acceptor PhraseGraph::spell(const std::vector<Sentence>& spellings) const {
  Acceptor acceptor;
  acceptor.states.resize(state_count_);
  for (State state : finals_) acceptor.states[state].final = true;

  Tokens remaining = phrases_;
  Sentence tokens;
  for (const Arc& arc : arcs_) {
    tokens.clear();
    for (Token word : remaining.first(arc.length)) {
      const Sentence& spelling = spellings.at(word);
      tokens.insert(tokens.end(), spelling.begin(), spelling.end());
    }
    remaining = remaining.subspan(arc.length);
    if (tokens.empty()) tokens.push_back(kNoToken);

    State state = arc.origin;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const State next = i + 1 < tokens.size() ? acceptor.add_state() : arc.target;
      acceptor.states[state].arcs.push_back({tokens[i], next});
      state = next;
    }
  }
  return acceptor;
}

}  // namespace oraclemt
