// Reads what Moses writes under -output-search-graph or -output-search-graph-extended,
// holding one sentence in memory at a time. See docs/formats.md.
#pragma once

#include <optional>

#include "common/line_reader.hpp"
#include "lattice/phrase_graph.hpp"

namespace oraclemt {

class SearchGraphReader {
 public:
  // Sentence numbers start at 0, or go on from the `sentences_before` of earlier files.
  SearchGraphReader(LineReader lines, std::int64_t sentences_before);
  std::optional<PhraseGraph> next();

 private:
  struct Line {
    std::int64_t sentence;
    std::optional<std::int64_t> hypothesis, stack, back, recombined, forward;
    std::optional<std::string_view> phrase;
  };

  void advance();
  Line parse(std::string_view text) const;

  LineReader lines_;
  std::optional<Line> line_;  // the first that is not yet part of a graph
  std::int64_t next_sentence_;
};

}  // namespace oraclemt
