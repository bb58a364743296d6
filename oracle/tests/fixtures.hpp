#pragma once

#include <random>
#include <set>
#include <utility>

#include "common/line_reader.hpp"
#include "oracles/oracle.hpp"

namespace oraclemt {

inline LineReader lines_of(std::string text) {
  return {"text", [text]() mutable { return std::exchange(text, {}); }};
}

inline LatticeOf always(const std::string& record) {
  return [&record](std::size_t) { return view_record(record); };
}

inline Sentence random_sentence(std::mt19937& random, unsigned longest, unsigned tokens) {
  Sentence sentence(random() % (longest + 1));
  for (Token& token : sentence) token = random() % tokens;
  return sentence;
}

// Topologically sorted, and as a rule neither deterministic nor minimal.
inline Acceptor random_acceptor(std::mt19937& random, unsigned tokens) {
  Acceptor acceptor;
  const State states = 1 + random() % 8;
  acceptor.states.resize(states);
  acceptor.states.back().final = true;
  for (State state = 0; state + 1 < states; ++state) {
    acceptor.states[state].final = random() % 5 == 0;
    for (unsigned arcs = 1 + random() % 3; arcs > 0; --arcs) {
      const State target = state + 1 + random() % std::min<State>(2, states - state - 1);
      acceptor.states[state].arcs.push_back({static_cast<Token>(random() % tokens), target});
    }
  }
  return acceptor;
}

inline std::set<Sentence> sentences_of(const Acceptor& acceptor, State state = 0) {
  std::set<Sentence> sentences;
  if (acceptor.states[state].final) sentences.emplace();
  for (const auto [label, target] : acceptor.states[state].arcs) {
    for (Sentence rest : sentences_of(acceptor, target)) {
      if (label != kNoToken) rest.insert(rest.begin(), label);
      sentences.insert(rest);
    }
  }
  return sentences;
}

}  // namespace oraclemt
