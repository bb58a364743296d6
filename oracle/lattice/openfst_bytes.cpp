#include "lattice/openfst_bytes.hpp"

#include <limits>

#include "lattice/bytes.hpp"

namespace oraclemt {
namespace {

using namespace std::string_view_literals;

// The magic number, the FST and arc types, version 2, and flags that say "no symbol tables".
constexpr auto kSignature = "\xd6\xfd\xb2\x7e\6\0\0\0vector\10\0\0\0standard\2\0\0\0\0\0\0\0"sv;
constexpr std::uint64_t kExpandedAndMutable = 3;
constexpr float kNotFinal = std::numeric_limits<float>::infinity();

struct Header {
  std::uint64_t properties;
  std::int64_t start, states, arcs;
};

struct StandardArc {
  std::int32_t input, output;
  float weight;
  State target;
};

}  // namespace

std::string to_openfst(const Acceptor& acceptor) {
  std::string bytes(kSignature);
  put(bytes, Header{kExpandedAndMutable, 0, std::ssize(acceptor.states), 0});
  for (const auto& state : acceptor.states) {
    put(bytes, state.final ? 0.0f : kNotFinal);
    put(bytes, std::uint64_t{state.arcs.size()});
    for (const auto [label, target] : state.arcs) {
      put(bytes, StandardArc{label + 1, label + 1, 0, target});
    }
  }
  return bytes;
}

Acceptor from_openfst(std::string_view bytes) {
  if (take_bytes(bytes, kSignature.size()) != kSignature) {
    throw InputError("it is not a vector FST of standard arcs without symbol tables");
  }
  const auto header = take<Header>(bytes);
  if (header.start != 0) throw InputError("it does not start at state 0");
  Acceptor acceptor;
  while (std::ssize(acceptor.states) < header.states) {
    auto& state = acceptor.states.emplace_back();
    state.final = take<float>(bytes) != kNotFinal;
    for (auto count = take<std::uint64_t>(bytes); count > 0; --count) {
      const auto arc = take<StandardArc>(bytes);
      state.arcs.push_back({arc.output - 1, arc.target});
    }
  }
  return acceptor;
}

}  // namespace oraclemt
