#pragma once

#include "lattice/acceptor.hpp"

namespace oraclemt {

// The minimal deterministic acceptor of the same sentences. Where determinising would blow up, a
// smaller nondeterministic one instead. Either way it has no empty arcs and is in canonical order.
// Every state of `acyclic` must lie on a path from the start to a final state.
Acceptor minimize(const Acceptor& acyclic);

// Renumbers an acceptor without empty arcs or equivalent states, so that equal ones become
// identical. Arcs are sorted by label and lead to higher states.
Acceptor in_canonical_order(Acceptor acceptor);

}  // namespace oraclemt
