#pragma once

#include "lattice/phrase_graph.hpp"
#include "phrase_based/model.hpp"

namespace oraclemt {

inline constexpr int kMaxDistortionLimit = 60;  // what `Coverage` can hold

struct SearchSettings {
  std::size_t stack_size;
  float beam_threshold;  // hypotheses less probable than this share of the best are dropped
  int distortion_limit;
};

struct Translation {
  PhraseGraph graph;  // every complete path that the search kept
  std::vector<std::string> best;
  Features features;  // of `best`
  float score = 0;
};

// Safe to call from several threads with one model.
Translation decode(const Model& model, const std::vector<std::string>& source,
                   const SearchSettings& settings);

}  // namespace oraclemt
