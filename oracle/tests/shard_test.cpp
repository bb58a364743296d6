#include "lattice/shard.hpp"

#include <doctest/doctest.h>

#include "lattice/openfst_bytes.hpp"
#include "oracles/lattice_oracle.hpp"
#include "tests/fixtures.hpp"

using namespace oraclemt;

TEST_CASE("lattices come back from OpenFst's format and from a shard") {
  std::mt19937 random(2);
  std::vector<Acceptor> acceptors;
  ShardWriter writer("shard_test.bin");
  for (unsigned tokens : {3, 100000, 3, 3}) {
    acceptors.push_back(random_acceptor(random, tokens));
    writer.add(encode_record(from_openfst(to_openfst(acceptors.back()))));
  }
  const ShardSet shards({writer.finish()}, 100000);
  REQUIRE(shards.size() == acceptors.size());
  for (std::size_t i = 0; i < shards.size(); ++i) {
    CHECK(sentences_of(to_acceptor(shards.at(i))) == sentences_of(acceptors[i]));
  }
  std::filesystem::remove("shard_test.bin");
}

TEST_CASE("a mutated record that passes the structural check is safe to search") {
  std::mt19937 random(3);
  int refused = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    std::string record = encode_record(random_acceptor(random, 4));
    record[random() % record.size()] ^= 1 << random() % 8;
    try {
      check_structure(view_record(record), 4);
    } catch (const InputError&) {
      ++refused;
      continue;
    }
    const Lattice lattice = view_record(record);
    const LatticeOracle oracle(always(record), {random_sentence(random, 5, 4)}, 4, {0.25, 0.3}, 0);
    const Completion found = oracle.complete(0, random_sentence(random, 5, 4));
    REQUIRE(sentences_of(to_acceptor(lattice)).contains(found.path));
  }
  CHECK(refused > 2500);
}
