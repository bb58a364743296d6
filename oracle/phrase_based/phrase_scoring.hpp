#pragma once

#include <functional>
#include <string_view>

#include "phrase_based/extraction.hpp"

namespace oraclemt {

using TextSink = std::function<void(std::string_view)>;

// Writes Moses's phrase table and its wbe-msd-bidirectional-fe reordering table, with the lines
// of one source phrase together. Returns the number of phrase pairs.
std::size_t write_tables(Extraction extraction, const TextSink& phrase_table,
                         const TextSink& reordering_table);

}  // namespace oraclemt
