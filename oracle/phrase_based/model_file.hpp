// A compiled model: its arrays end to end, used in place. See docs/formats.md.
#pragma once

#include <filesystem>

#include "phrase_based/model.hpp"
#include "phrase_based/phrase_scoring.hpp"

namespace oraclemt {

void write_model(const Model& model, const TextSink& file);

// Reads only the header and the sizes, so the time does not depend on the model.
Model map_model(const std::filesystem::path& path);

}  // namespace oraclemt
