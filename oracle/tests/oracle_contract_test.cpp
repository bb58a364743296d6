#include <doctest/doctest.h>

#include <map>

#include "oracles/reference_oracle.hpp"
#include "oracles/soft_lattice_oracle.hpp"
#include "tests/fixtures.hpp"

using namespace oraclemt;

namespace {

void check_action_values(const Oracle& oracle, const Sentence& hypothesis, Token tokens) {
  const auto values = oracle.action_values(0, hypothesis);
  REQUIRE(values.size() == hypothesis.size() + 1);
  for (std::size_t length = 0; length < values.size(); ++length) {
    Sentence prefix(hypothesis.begin(), hypothesis.begin() + length);
    REQUIRE(values[length].end == doctest::Approx(oracle.bleu(0, prefix)));
    const std::map listed(values[length].listed.begin(), values[length].listed.end());
    prefix.emplace_back();
    for (Token action = kNoToken; action <= tokens; ++action) {
      prefix.back() = action;
      const double value = listed.contains(action) ? listed.at(action) : values[length].unlisted;
      REQUIRE(value == doctest::Approx(oracle.complete(0, prefix).bleu).epsilon(1e-9));
    }
  }
}

}  // namespace

TEST_CASE("the value of every action is the BLEU of completing it") {
  std::mt19937 random(7);
  for (int trial = 0; trial < 600; ++trial) {
    const unsigned tokens = 2 + trial % 5;
    const std::string record = encode_record(random_acceptor(random, tokens));
    const Sentence reference = random_sentence(random, trial % 50 ? 9 : 90, tokens);
    const Sentence hypothesis = random_sentence(random, 8, tokens + 1);
    const LinearBleu weights(0.1 + trial % 7 * 0.1, 0.5, 1 + (trial % 4 > 0));
    check_action_values(ReferenceOracle({reference}, tokens), hypothesis, tokens);
    check_action_values(SoftLatticeOracle(always(record), {reference}, tokens, weights), hypothesis,
                        tokens);
  }
}

TEST_CASE("the reference oracle takes the shortest of the best suffixes") {
  // Ties are rare. Here the last four tokens are as good as none.
  const ReferenceOracle tied({Sentence{2, 2, 0, 0, 1}}, 3);
  REQUIRE(tied.complete(0, Sentence{3, 1, 2, 0, 0, 2}).continuation().empty());

  std::mt19937 random(9);
  for (int trial = 0; trial < 500; ++trial) {
    const Sentence reference = random_sentence(random, 6, 3);
    const Sentence prefix = random_sentence(random, 8, 4);
    const ReferenceOracle oracle({reference}, 3);
    const Completion found = oracle.complete(0, prefix);
    for (std::size_t start = 0; start <= reference.size(); ++start) {
      Sentence whole = prefix;
      whole.insert(whole.end(), reference.begin() + start, reference.end());
      const double bleu = oracle.bleu(0, whole);
      REQUIRE((start > found.nearest_length ? bleu < found.bleu : bleu <= found.bleu));
    }
  }
}
