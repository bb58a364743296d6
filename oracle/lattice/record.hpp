// A lattice as it is stored and searched: flat arrays, used in place. See docs/formats.md.
#pragma once

#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "lattice/acceptor.hpp"

namespace oraclemt {

// Every arc reads a token and leads to a higher state, and every state leads to a final one.
// Several arcs of a state may share a label.
template <class Index>
struct FlatLattice {
  std::span<const Index> first_arc;  // state s owns arcs first_arc[s] to first_arc[s + 1] - 1
  std::span<const Index> labels;
  std::span<const Index> targets;
  std::span<const std::uint8_t> final;

  std::size_t states() const { return final.size(); }
  auto arcs_of(State state) const {
    return std::views::iota(std::uint32_t{first_arc[state]}, std::uint32_t{first_arc[state + 1]});
  }
};

// Most lattices fit 16-bit indices, which halves the store.
using Lattice = std::variant<FlatLattice<std::uint16_t>, FlatLattice<std::uint32_t>>;

std::string encode_record(const Acceptor& acceptor);

// Points into `record`, which must be aligned to 4 bytes. Checks only the sizes.
Lattice view_record(std::string_view record);

// Throws unless the lattice keeps the promises above, with every label below `vocabulary_size`.
void check_structure(const Lattice& lattice, std::size_t vocabulary_size);

Acceptor to_acceptor(const Lattice& lattice);

}  // namespace oraclemt
