#include "lattice/minimization.hpp"

#include <doctest/doctest.h>

#include "common/error.hpp"
#include "lattice/phrase_graph.hpp"
#include "lattice/record.hpp"
#include "tests/fixtures.hpp"

using namespace oraclemt;

namespace {

// One path for each sentence, in a random order.
Acceptor union_of(const std::set<Sentence>& sentences, std::mt19937& random) {
  Acceptor acceptor;
  acceptor.add_state();
  for (const Sentence& sentence : sentences) {
    State state = 0;
    for (const Token token : sentence) {
      const State next = acceptor.add_state();
      acceptor.states[std::exchange(state, next)].arcs.push_back({token, next});
    }
    acceptor.states[state].final = true;
  }
  std::ranges::shuffle(acceptor.states[0].arcs, random);
  return acceptor;
}

}  // namespace

TEST_CASE("minimising keeps the sentences, and gives one record for one set of sentences") {
  std::mt19937 random(6);
  for (int trial = 0; trial < 1000; ++trial) {
    // The union has no stray states, which a random acceptor may have.
    const std::set<Sentence> sentences = sentences_of(random_acceptor(random, 3));
    Acceptor acceptor = union_of(sentences, random);
    const Acceptor minimal = minimize(acceptor);
    REQUIRE(sentences_of(minimal) == sentences);
    check_structure(view_record(encode_record(minimal)), 3);

    std::set<std::set<Sentence>> futures;
    for (State state = 0; state < minimal.states.size(); ++state) {
      REQUIRE(futures.insert(sentences_of(minimal, state)).second);
    }

    acceptor = union_of(sentences, random);
    for (State state = acceptor.states.size(); state-- > 0;) {
      if (random() % 2) continue;
      const State copy = acceptor.add_state();
      acceptor.states[copy] = std::exchange(acceptor.states[state], {{{kNoToken, copy}}});
    }
    REQUIRE(encode_record(minimize(acceptor)) == encode_record(minimal));
  }
}

TEST_CASE("a graph past the limit is refused") {
  PhraseGraph graph;
  const State end = graph.add_state();
  while (!graph.is_full()) graph.add_arc(0, end);
  CHECK_THROWS_AS(graph.add_arc(0, end), InputError);
}
