#include "oracles/soft_lattice_oracle.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>

#include "tests/fixtures.hpp"

using namespace oraclemt;

namespace {

int edit_distance(Tokens a, Tokens b) {
  std::vector<int> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const Token token : a) {
    int diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const int substituted = std::exchange(diagonal, row[j]) + (token != b[j - 1]);
      row[j] = std::min({substituted, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

// Twice the cost at p = 1/2 and r = 1/4: a token 2, a unigram -1, a bigram -4, an edit 7.
int cost(const Sentence& path, std::size_t split, const Sentence& prefix,
         const Sentence& reference) {
  int sum = 7 * edit_distance(prefix, Tokens(path).first(split));
  Token before = prefix.empty() ? kNoToken : prefix.back();
  for (const Token token : Tokens(path).subspan(split)) {
    const Sentence bigram{std::exchange(before, token), token};
    sum += 2 - (std::ranges::count(reference, token) > 0) -
           4 * !std::ranges::search(reference, bigram).empty();
  }
  return sum;
}

}  // namespace

TEST_CASE("the soft-lattice oracle equals brute force over all paths and splits") {
  std::mt19937 random(8);
  for (int trial = 0; trial < 1500; ++trial) {
    const Acceptor acceptor = random_acceptor(random, 4);
    const std::string record = encode_record(acceptor);
    const Sentence reference = random_sentence(random, trial % 30 ? 7 : 90, 5);
    const Sentence prefix = random_sentence(random, 7, 6);
    const Completion found =
        SoftLatticeOracle(always(record), {reference}, 5, {0.5, 0.25}).complete(0, prefix);

    std::set<Sentence> paths = sentences_of(acceptor);
    paths.insert(reference);
    std::set<int> costs;
    for (const Sentence& path : paths) {
      for (std::size_t split = 0; split <= path.size(); ++split)
        costs.insert(cost(path, split, prefix, reference));
    }
    REQUIRE(paths.contains(found.path));
    REQUIRE(cost(found.path, found.nearest_length, prefix, reference) == *costs.begin());

    // Where every token costs more than it gains, only a whole path may end.
    const SoftLatticeOracle terse(always(record), {reference}, 5, {0.95, 0.25, 1});
    REQUIRE(paths.contains(terse.complete(0, prefix).path));
  }
}

TEST_CASE("the soft-lattice oracle prefers the reference to a path that is as near") {
  std::mt19937 random(10);
  for (int trial = 0; trial < 100; ++trial) {
    const std::string record = encode_record(random_acceptor(random, 4));
    const Sentence reference{4}, prefix{5};
    const SoftLatticeOracle oracle(always(record), {reference}, 6, {0.5, 0.25});
    REQUIRE(oracle.complete(0, prefix).path == reference);
  }
}
