#include "oracles/lattice_oracle.hpp"

#include <doctest/doctest.h>

#include "oracles/sentence_bleu.hpp"
#include "tests/fixtures.hpp"

using namespace oraclemt;

namespace {

constexpr unsigned kTokens = 4;

// Equation 2 with p = 1/2 and r = 1/4, in halves so that ties are exact.
int cost(const Sentence& path, const Sentence& reference) {
  const auto occurs = [&](std::size_t end, std::size_t n) {
    return end >= n && !std::ranges::search(reference, Tokens(path).subspan(end - n, n)).empty();
  };
  int sum = 0;
  for (std::size_t end = 1; end <= path.size(); ++end)
    sum += 2 - occurs(end, 1) - 4 * occurs(end, 2);
  return sum;
}

Sentence cheapest(const std::set<Sentence>& paths, const Sentence& reference) {
  return *std::ranges::min_element(paths, {}, [&](const Sentence& path) {
    return std::tuple(cost(path, reference), path.size(), path);
  });
}

}  // namespace

TEST_CASE("both steps equal brute force, ties included") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    const Acceptor acceptor = random_acceptor(random, kTokens);
    const Sentence prefix = random_sentence(random, 5, kTokens + 1);
    const Sentence reference = random_sentence(random, 8, kTokens + 1);
    const std::string record = encode_record(acceptor);
    const Completion found = complete(view_record(record), kTokens, prefix, reference, {0.5, 0.25});

    std::set<Sentence> paths = sentences_of(acceptor), starts;
    for (const Sentence& path : paths) {
      for (std::size_t n = 0; n <= path.size(); ++n) starts.emplace(path.begin(), path.begin() + n);
    }
    Sentence path = starts.contains(prefix) ? prefix : cheapest(starts, prefix);
    REQUIRE(found.nearest == path);
    std::erase_if(paths, [&](const Sentence& other) {
      return std::ranges::mismatch(path, other).in1 != path.end();
    });
    path.insert(path.end(), found.continuation.begin(), found.continuation.end());
    REQUIRE(path == cheapest(paths, reference));
  }
}

TEST_CASE("sentence BLEU clips, smooths and penalises brevity") {
  const Sentence reference{1, 2, 3, 4};
  CHECK(sentence_bleu(reference, reference) == 1);
  CHECK(sentence_bleu({}, reference) == 0);
  CHECK(sentence_bleu(Sentence{1, 2}, reference) == doctest::Approx(std::exp(-1)));
  CHECK(sentence_bleu(Sentence{1, 2, 1, 2}, reference) ==
        doctest::Approx(std::pow(2. / 4 * 2 / 4 * 1 / 3 * 1 / 2, 0.25)));
}
