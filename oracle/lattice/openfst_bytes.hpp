#pragma once

#include <string>
#include <string_view>

#include "lattice/acceptor.hpp"

namespace oraclemt {

// OpenFst's serialised VectorFst, which passes a whole lattice to or from pynini in one call.
// An OpenFst label is our token plus one, since its 0 is epsilon. Weights are ignored.
std::string to_openfst(const Acceptor& acceptor);
Acceptor from_openfst(std::string_view bytes);

}  // namespace oraclemt
