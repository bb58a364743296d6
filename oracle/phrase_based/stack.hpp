// The hypotheses that have translated the same number of source words.
#pragma once

#include <algorithm>
#include <limits>
#include <unordered_map>

#include "phrase_based/model.hpp"

namespace oraclemt {

// Which source words are translated. The distortion limit keeps those after the first gap close
// to it, so 64 bits serve a sentence of any length.
struct Coverage {
  int first_gap = 0;
  std::uint64_t window = 0;  // bit i: the word at first_gap + i

  // The first translated word at or after `position`, or `limit`.
  int next_covered(int position, int limit) const {
    const std::uint64_t ahead = position - first_gap < 64 ? window >> (position - first_gap) : 0;
    return ahead ? position + std::countr_zero(ahead) : limit;
  }

  Coverage with(int begin, int end) const {
    if (begin > first_gap) {
      return {first_gap, window | ((std::uint64_t{1} << (end - begin)) - 1) << (begin - first_gap)};
    }
    if (window == 0) return {end, 0};
    const std::uint64_t rest = window >> (end - begin);
    return {end + std::countr_one(rest), rest >> std::countr_one(rest)};
  }

  bool operator==(const Coverage&) const = default;
};

// All that the rest of the search can see of a hypothesis. Those that agree in it recombine.
struct SearchState {
  Coverage coverage;
  LanguageModel::Context context = LanguageModel::kNoContext;
  int last_begin = 0, last_end = 0;
  std::array<float, kOrientations> towards_next{};  // the last phrase's reordering scores

  bool operator==(const SearchState&) const = default;

  struct Hash {
    std::size_t operator()(const SearchState& state) const noexcept {
      const std::uint64_t place = (state.coverage.window * 1021 + state.last_begin) * 1021;
      return ((place + state.last_end) << 32) + state.context;
    }
  };
};

struct Hypothesis {
  struct Arc {
    const Hypothesis* origin;
    const Option* option;
    int begin;  // of the source span
  };

  SearchState state;
  float score;            // of the best path to here
  float future_score;     // a guess at the rest
  std::vector<Arc> arcs;  // every way here that was within the beam, the best first

  float total() const { return score + future_score; }
};

class Stack {
 public:
  Stack(std::size_t capacity, float log_beam) : capacity_(capacity), log_beam_(log_beam) {}

  // A hypothesis whose total is below this cannot survive.
  float floor() const { return floor_; }

  void add(const SearchState& state, float score, float future_score, Hypothesis::Arc arc) {
    const auto [entry, is_new] = index_.try_emplace(state, hypotheses_.size());
    if (is_new) hypotheses_.push_back({state, score, future_score, {}});
    Hypothesis& hypothesis = hypotheses_[entry->second];
    hypothesis.arcs.push_back(arc);
    if (score > hypothesis.score) {
      hypothesis.score = score;
      std::swap(hypothesis.arcs.front(), hypothesis.arcs.back());
    }
    floor_ = std::max(floor_, hypothesis.total() + log_beam_);
    if (hypotheses_.size() < 2 * capacity_) return;
    prune();
    for (std::size_t i = 0; i < hypotheses_.size(); ++i) index_.emplace(hypotheses_[i].state, i);
  }

  // The survivors, best first. They stay in place as long as nothing more is added.
  const std::vector<Hypothesis>& prune() {
    index_ = {};
    std::erase_if(hypotheses_, [&](const Hypothesis& each) { return each.total() < floor_; });
    std::ranges::stable_sort(hypotheses_, std::greater(), &Hypothesis::total);
    if (hypotheses_.size() >= capacity_) {
      hypotheses_.erase(hypotheses_.begin() + capacity_, hypotheses_.end());
      floor_ = hypotheses_.back().total();
    }
    return hypotheses_;
  }

 private:
  std::size_t capacity_;
  float log_beam_;
  float floor_ = -std::numeric_limits<float>::infinity();
  std::vector<Hypothesis> hypotheses_;
  std::unordered_map<SearchState, std::size_t, SearchState::Hash> index_;
};

}  // namespace oraclemt
