#pragma once

#include <deque>

#include "phrase_based/model.hpp"

namespace oraclemt {

// The options for each span of one sentence, and a guess at the score of translating any span.
// Spans are half open.
class OptionChart {
 public:
  struct Span {
    int end;
    std::span<const Option> options;  // highest upper bound first
  };

  OptionChart(const Model& model, const std::vector<std::string>& words);

  // Shortest first. Every word has a span of its own: one that the model lacks is copied.
  const std::vector<Span>& spans_from(int begin) const { return spans_[begin]; }
  float future_score(int begin, int end) const { return future_[begin * width_ + end]; }

 private:
  std::size_t width_;
  std::vector<std::vector<Span>> spans_;
  std::deque<Option> copies_;
  std::vector<float> future_;
};

}  // namespace oraclemt
