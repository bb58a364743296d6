#include "lattice/record.hpp"

#include <algorithm>
#include <limits>

#include "lattice/bytes.hpp"

namespace oraclemt {
namespace {

struct Header {
  std::uint32_t states, arcs, index_bytes;
};

template <class Index>
std::string encode(const Acceptor& acceptor, std::size_t arcs) {
  std::string first_arcs, labels, targets, finals;
  put(first_arcs, Index{0});
  for (const auto& state : acceptor.states) {
    for (const auto [label, target] : state.arcs) {
      put(labels, static_cast<Index>(label));
      put(targets, static_cast<Index>(target));
    }
    put(first_arcs, static_cast<Index>(labels.size() / sizeof(Index)));
    put(finals, std::uint8_t{state.final});
  }
  std::string record;
  put(record, Header{static_cast<std::uint32_t>(acceptor.states.size()),
                     static_cast<std::uint32_t>(arcs), sizeof(Index)});
  record += first_arcs + labels + targets + finals;
  record.resize((record.size() + 3) / 4 * 4);
  return record;
}

template <class Value>
std::span<const Value> take_array(std::string_view& bytes, std::size_t count) {
  return {reinterpret_cast<const Value*>(take_bytes(bytes, count * sizeof(Value)).data()), count};
}

template <class Index>
FlatLattice<Index> view(const Header& header, std::string_view bytes) {
  return {take_array<Index>(bytes, std::size_t{header.states} + 1),
          take_array<Index>(bytes, header.arcs), take_array<Index>(bytes, header.arcs),
          take_array<std::uint8_t>(bytes, header.states)};
}

template <class Index>
void check(const FlatLattice<Index>& lattice, std::size_t vocabulary_size) {
  if (lattice.states() == 0 || lattice.first_arc.back() != lattice.labels.size() ||
      !std::ranges::is_sorted(lattice.first_arc)) {
    throw InputError("its arcs do not add up");
  }
  for (std::size_t state = 0; state < lattice.states(); ++state) {
    const auto arcs = lattice.arcs_of(state);
    if (arcs.empty() && !lattice.final[state]) throw InputError("it has a dead end");
    for (std::size_t arc : arcs) {
      if (lattice.labels[arc] >= vocabulary_size) throw InputError("a label has no token");
      if (lattice.targets[arc] <= state || lattice.targets[arc] >= lattice.states()) {
        throw InputError("its states are not in topological order");
      }
    }
  }
}

}  // namespace

std::string encode_record(const Acceptor& acceptor) {
  std::size_t arcs = 0, largest = acceptor.states.size();
  for (const auto& state : acceptor.states) {
    arcs += state.arcs.size();
    for (const auto [label, target] : state.arcs) {
      largest = std::max<std::size_t>({largest, static_cast<std::uint32_t>(label), target});
    }
  }
  const bool narrow = std::max(largest, arcs) <= std::numeric_limits<std::uint16_t>::max();
  return narrow ? encode<std::uint16_t>(acceptor, arcs) : encode<std::uint32_t>(acceptor, arcs);
}

Lattice view_record(std::string_view record) {
  const auto header = take<Header>(record);
  if (header.index_bytes == 2) return view<std::uint16_t>(header, record);
  if (header.index_bytes == 4) return view<std::uint32_t>(header, record);
  throw InputError("its indices have an unknown width");
}

void check_structure(const Lattice& lattice, std::size_t vocabulary_size) {
  std::visit([&](const auto& flat) { check(flat, vocabulary_size); }, lattice);
}

Acceptor to_acceptor(const Lattice& lattice) {
  const auto convert = [](const auto& flat) {
    Acceptor acceptor;
    for (std::size_t state = 0; state < flat.states(); ++state) {
      auto& node = acceptor.states.emplace_back();
      node.final = flat.final[state];
      for (std::size_t arc : flat.arcs_of(state)) {
        node.arcs.push_back({static_cast<Token>(flat.labels[arc]), flat.targets[arc]});
      }
    }
    return acceptor;
  };
  return std::visit(convert, lattice);
}

}  // namespace oraclemt
