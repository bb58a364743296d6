#pragma once

#include "common/line_reader.hpp"
#include "phrase_based/model.hpp"

namespace oraclemt {

// From an ARPA file and Moses's text tables, whose lines may come in any order.
// Keeps the `table_limit` most promising options of a source phrase; 0 keeps all.
Model read_model(LineReader arpa, LineReader phrase_table,
                 std::optional<LineReader> reordering_table, const Features& weights,
                 std::size_t table_limit);

}  // namespace oraclemt
