// The hypotheses that have translated the same number of source words.
#pragma once

#include <algorithm>
#include <limits>

#include "phrase_based/model.hpp"
#include "phrase_based/search_state.hpp"

namespace oraclemt {

struct Hypothesis {
  struct Arc {
    const Hypothesis* origin;  // none for the start
    const Option* option;
    int begin;  // of the source span
  };

  float total() const { return score + future_score; }

  SearchState state;
  float score;           // of the best path to here
  float future_score;    // a guess at the rest
  std::uint32_t serial;  // in its stack
  Arc best;
  std::span<const Arc> others{};  // the worse ways here, once the stack is closed
};

class Stack {
 public:
  // An arc into a hypothesis that is there already may lie `slack` below the floor for new ones.
  Stack(std::size_t capacity, float log_beam, float slack)
      : capacity_(capacity), log_beam_(log_beam), slack_(slack) {}

  // An arc whose total is below this is not kept.
  float floor() const { return floor_ - slack_; }

  void add(const SearchState& state, float score, float future_score, Hypothesis::Arc arc) {
    if (2 * hypotheses_.size() >= slots_.size())
      index(std::max<std::size_t>(64, 4 * slots_.size()));
    const float total = score + future_score;
    std::uint32_t& slot = slot_of(state);
    if (slot != kFree) {
      Hypothesis& known = hypotheses_[slot];
      if (score > known.score) {
        known.score = score;
        std::swap(known.best, arc);
      }
      recombined_.emplace_back(known.serial, arc);
    } else if (total >= floor_) {
      slot = static_cast<std::uint32_t>(hypotheses_.size());
      hypotheses_.push_back({state, score, future_score, serials_++, arc});
    }
    floor_ = std::max(floor_, total + log_beam_);
    if (hypotheses_.size() < 2 * capacity_) return;
    prune();
    index(slots_.size());
  }

  // The survivors, best first. Nothing may be added afterwards.
  const std::vector<Hypothesis>& close() {
    prune();
    std::ranges::sort(hypotheses_, is_better);
    std::vector<std::uint32_t> ends(serials_, kFree);  // by serial; kFree if it was pruned
    for (const Hypothesis& each : hypotheses_) ends[each.serial] = 0;
    std::erase_if(recombined_, [&](const auto& arc) { return ends[arc.first] == kFree; });
    for (const auto& [serial, arc] : recombined_) ++ends[serial];
    arcs_.resize(recombined_.size());
    for (std::uint32_t begin = 0; Hypothesis& each : hypotheses_) {
      each.others = std::span(arcs_).subspan(begin, ends[each.serial]);
      begin += std::exchange(ends[each.serial], begin);
    }
    for (const auto& [serial, arc] : std::exchange(recombined_, {})) arcs_[ends[serial]++] = arc;
    slots_ = std::vector<std::uint32_t>();
    return hypotheses_;
  }

 private:
  static constexpr std::uint32_t kFree = -1;

  static bool is_better(const Hypothesis& a, const Hypothesis& b) {
    return a.total() != b.total() ? a.total() > b.total() : a.serial < b.serial;
  }

  std::uint32_t& slot_of(const SearchState& state) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = state.hash() >> std::countl_zero(mask);
    while (slots_[at] != kFree && hypotheses_[slots_[at]].state != state) at = (at + 1) & mask;
    return slots_[at];
  }

  void index(std::size_t slots) {
    slots_.assign(slots, kFree);
    for (std::uint32_t i = 0; i < hypotheses_.size(); ++i) slot_of(hypotheses_[i].state) = i;
  }

  // As in Moses, a stack with room keeps what came in before the floor rose.
  void prune() {
    if (hypotheses_.size() <= capacity_) return;
    std::erase_if(hypotheses_, [&](const Hypothesis& each) { return each.total() < floor_; });
    if (hypotheses_.size() < capacity_) return;
    std::ranges::nth_element(hypotheses_, hypotheses_.begin() + capacity_ - 1, is_better);
    hypotheses_.erase(hypotheses_.begin() + capacity_, hypotheses_.end());
    floor_ = hypotheses_.back().total();
  }

  std::size_t capacity_;
  float log_beam_, slack_;
  float floor_ = -std::numeric_limits<float>::infinity();
  std::vector<Hypothesis> hypotheses_;
  std::vector<std::uint32_t> slots_;  // a hash table of indices into `hypotheses_`
  std::uint32_t serials_ = 0;
  std::vector<std::pair<std::uint32_t, Hypothesis::Arc>> recombined_;  // with the target's serial
  std::vector<Hypothesis::Arc> arcs_;
};

}  // namespace oraclemt
