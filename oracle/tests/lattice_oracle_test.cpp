#include "oracles/lattice_oracle.hpp"

#include <doctest/doctest.h>

#include <map>

#include "oracles/reference_oracle.hpp"
#include "tests/fixtures.hpp"

using namespace oraclemt;

namespace {

constexpr unsigned kTokens = 4;
constexpr std::size_t kAmpleCache = 1 << 20;

bool starts_with(const Sentence& sentence, const Sentence& start) {
  return std::ranges::mismatch(start, sentence).in1 == start.end();
}

// Both steps by enumeration. With p = 1/2 and r = 1/4, twice the cost is whole, so ties are exact.
struct BruteForce {
  int cost(const Sentence& path, const Sentence& reference) const {
    int sum = 2 * path.size();
    for (int n = 1, gain = 1; n <= order; ++n, gain *= 4) {
      for (int end = n; end <= std::ssize(path); ++end) {
        sum -= gain * !std::ranges::search(reference, Tokens(path).subspan(end - n, n)).empty();
      }
    }
    return sum;
  }

  Sentence cheapest(const std::set<Sentence>& candidates, const Sentence& reference) const {
    std::set<std::tuple<int, std::size_t, Sentence>> ranked;
    for (const Sentence& path : candidates)
      ranked.emplace(cost(path, reference), path.size(), path);
    return std::get<Sentence>(*ranked.begin());
  }

  void check(const Completion& found, const Sentence& prefix, const Sentence& reference) const {
    std::set<Sentence> starts, allowed;
    for (const Sentence& path : paths) {
      for (std::size_t n = 0; n <= path.size(); ++n) starts.emplace(path.begin(), path.begin() + n);
    }
    const Sentence nearest = starts.contains(prefix) ? prefix : cheapest(starts, prefix);
    REQUIRE(std::ranges::equal(found.nearest(), nearest));
    for (const Sentence& path : paths) {
      if (starts_with(path, nearest)) allowed.insert(path);
    }
    REQUIRE(found.path == cheapest(allowed, reference));
  }

  std::set<Sentence> paths;
  int order;
};

// Keeps one arc for each label of a state, in the order that a store has.
Acceptor deterministic(Acceptor acceptor) {
  for (auto& [arcs, final] : acceptor.states) {
    std::ranges::stable_sort(arcs, {}, &Acceptor::Arc::label);
    arcs.erase(std::ranges::unique(arcs, {}, &Acceptor::Arc::label).begin(), arcs.end());
  }
  return acceptor;
}

double plain_bleu(const Sentence& hypothesis, const Sentence& reference) {
  double product = 1;
  for (int n = 1; n <= 4; ++n) {
    std::map<Sentence, int> unclaimed;
    for (int i = n; i <= std::ssize(reference); ++i) {
      ++unclaimed[{reference.begin() + i - n, reference.begin() + i}];
    }
    double matches = n > 1, total = n > 1;
    for (int i = n; i <= std::ssize(hypothesis); ++i, ++total) {
      matches += unclaimed[{hypothesis.begin() + i - n, hypothesis.begin() + i}]-- > 0;
    }
    if (matches == 0) return 0;
    product *= matches / total;
  }
  const double shortfall = 1 - double(reference.size()) / hypothesis.size();
  return std::exp(std::min(0.0, shortfall)) * std::pow(product, 0.25);
}

}  // namespace

TEST_CASE("both steps equal brute force, ties included") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 2400; ++trial) {
    const int order = 1 + trial % 4;
    // Past 64 tokens, several positions share a bit of a mask. Most tokens are then in no lattice.
    const bool is_long = trial % 3 == 0;
    Acceptor acceptor = random_acceptor(random, kTokens);
    if (trial % 5 < 3) acceptor = deterministic(acceptor);
    const unsigned tokens = is_long ? 5 * kTokens : kTokens + 1;
    const Sentence reference = random_sentence(random, is_long ? 200 : 8, tokens);
    const std::string record = encode_record(acceptor);
    const LatticeOracle oracle(always(record), {reference}, tokens, {0.5, 0.25, order},
                               kAmpleCache);
    const BruteForce brute_force{sentences_of(acceptor), order};
    // The first visit searches, the second builds a policy, and the third follows it.
    for (int visit = 0; visit < 3; ++visit) {
      const Sentence prefix = random_sentence(random, is_long ? 200 : 5, tokens);
      brute_force.check(oracle.complete(0, prefix), prefix, reference);
    }
  }
}

TEST_CASE("all prefixes at once equal each alone") {
  std::mt19937 random(4);
  for (int trial = 0; trial < 800; ++trial) {
    const unsigned longest = std::array{6, 20, 150}[trial % 3], tokens = 2 + longest / 6 + kTokens;
    const Acceptor acceptor = random_acceptor(random, kTokens);
    const std::string record = encode_record(trial % 5 < 3 ? deterministic(acceptor) : acceptor);
    const Sentence reference = random_sentence(random, longest, tokens);
    const Sentence hypothesis = random_sentence(random, longest, tokens);
    const LinearBleu weights(0.1 + trial % 7 * 0.1, 0.3, 1 + trial % 4);
    const LatticeOracle together(always(record), {reference}, tokens, weights, kAmpleCache);
    const LatticeOracle alone(always(record), {reference}, tokens, weights, 0);
    for (int visit = 0; visit < 3; ++visit) {
      const auto answers = together.complete_prefixes(0, hypothesis);
      REQUIRE(answers.size() == hypothesis.size() + 1);
      for (std::size_t length = visit; length < answers.size(); length += 3) {
        const Completion each = alone.complete(0, Tokens(hypothesis).first(length));
        REQUIRE(answers[length].path == each.path);
        REQUIRE(answers[length].nearest_length == each.nearest_length);
        REQUIRE(answers[length].bleu == each.bleu);
      }
    }
  }
}

TEST_CASE("sentence BLEU equals plain counting, at any length") {
  std::mt19937 random(5);
  for (int trial = 0; trial < 900; ++trial) {
    const unsigned longest = std::array{6, 70, 260}[trial % 3], tokens = 2 + trial % 7;
    const Sentence reference = random_sentence(random, longest, tokens);
    const Sentence hypothesis = random_sentence(random, longest, tokens);
    const ReferenceOracle oracle({reference}, tokens);
    REQUIRE(oracle.bleu(0, hypothesis) == doctest::Approx(plain_bleu(hypothesis, reference)));
  }
}
