// Stack decoding (Koehn 2004) with Moses's features, reordering limit and pruning. Most
// extensions are refused on a bound, before the language model is asked. Time is about
// words x stack size x distortion limit x options.
#include "phrase_based/decoder.hpp"

#include <cmath>
#include <unordered_map>

#include "common/error.hpp"
#include "phrase_based/fluency_cache.hpp"
#include "phrase_based/option_chart.hpp"
#include "phrase_based/stack.hpp"

namespace oraclemt {
namespace {

// Moses expands hypotheses in no order, so it keeps many arcs that its final floor would refuse.
// We go best first, which would halve the lattices. This slack, in units of the language model's
// log-probability, makes them about as large as Moses's on validation sentences.
constexpr float kArcSlack = 2;

Orientation orientation_after(const SearchState& state, int begin, int end) {
  if (begin == state.last_end) return kMonotone;
  return end == state.last_begin ? kSwap : kDiscontinuous;
}

class Search {
 public:
  Search(const Model& model, const std::vector<std::string>& source, const SearchSettings& settings)
      : model_(model),
        source_(source),
        length_(static_cast<int>(source.size())),
        distortion_limit_(settings.distortion_limit),
        chart_(model, source),
        fluencies_(model),
        stacks_(length_ + 1, Stack(settings.stack_size, std::log(settings.beam_threshold),
                                   kArcSlack * model.weights.language_model)) {}

  Translation run() {
    SearchState start;
    start.context = model_.language_model.constants.sentence_start;
    stacks_[0].add(start, 0, chart_.future_score(0, length_), {});
    for (int covered = 0; covered < length_; ++covered) {
      for (const Hypothesis& hypothesis : stacks_[covered].close()) expand(hypothesis, covered);
    }
    const std::vector<Hypothesis>& complete = stacks_.back().close();
    Translation translation;
    translation.graph = graph_to(complete);
    describe(complete.at(0), translation);
    return translation;
  }

 private:
  void expand(const Hypothesis& hypothesis, int covered) {
    const Coverage& coverage = hypothesis.state.coverage;
    const int gap = coverage.first_gap;
    // A phrase that skips the gap must end near enough to jump back to it.
    const int furthest_end = gap + distortion_limit_;
    for (int begin = gap; begin < length_ && (begin == gap || begin < furthest_end); ++begin) {
      if (std::abs(begin - hypothesis.state.last_end) > distortion_limit_) continue;
      const int free_end = coverage.next_covered(begin, length_);
      for (const auto& span : chart_.spans_from(begin)) {
        if (span.end > free_end || (begin != gap && span.end > furthest_end)) break;
        extend(hypothesis, begin, span, stacks_[covered + span.end - begin]);
      }
    }
  }

  void extend(const Hypothesis& origin, int begin, const OptionChart::Span& span, Stack& stack) {
    const Features& weights = model_.weights;
    const Orientation orientation = orientation_after(origin.state, begin, span.end);
    const float placed = origin.score -
                         weights.distortion * std::abs(begin - origin.state.last_end) +
                         weights.reordering[int{kOrientations} + orientation] *
                             origin.state.towards_next[orientation];

    SearchState state;
    state.coverage = origin.state.coverage.with(begin, span.end);
    state.last_begin = model_.has_reordering ? begin : 0;
    state.last_end = span.end;
    const float future = future_score(state.coverage);
    // Log-probabilities under a positive weight can only lower a score.
    const bool reordering_only_costs = weights.reordering[orientation] >= 0;

    for (const Option& option : span.options) {
      if (reordering_only_costs && placed + option.upper_bound + future < stack.floor()) break;
      const float oriented =
          placed + weights.reordering[orientation] * option.reordering[orientation];
      if (oriented + option.upper_bound + future < stack.floor()) continue;

      state.context = origin.state.context;
      float fluency = fluencies_.score(state.context, option);
      if (state.coverage.first_gap == length_) {
        fluency += model_.language_model.score_end(state.context);
      }
      const float score = oriented + option.score + weights.language_model * fluency;
      if (score + future < stack.floor()) continue;
      std::copy_n(&option.reordering[kOrientations], kOrientations, state.towards_next.begin());
      stack.add(state, score, future, {&origin, &option, begin});
    }
  }

  float future_score(const Coverage& coverage) const {
    float sum = 0;
    for (int begin = coverage.first_gap; begin < length_;) {
      const int end = coverage.next_covered(begin, length_);
      sum += chart_.future_score(begin, end);
      if (end == length_) break;
      begin = end + std::countr_one(coverage.window >> (end - coverage.first_gap));
    }
    return sum;
  }

  std::string_view spelling(const Hypothesis::Arc& arc, Token word) const {
    return arc.option->copies_unknown_word ? std::string_view(source_[arc.begin])
                                           : model_.target_vocabulary[word];
  }

  // Walks back from the end, which leaves out the hypotheses that lead nowhere.
  PhraseGraph graph_to(const std::vector<Hypothesis>& complete) const {
    PhraseGraph graph;
    std::unordered_map<const Hypothesis*, State> states;
    std::vector<const Hypothesis*> unexplored;
    const auto state_of = [&](const Hypothesis* hypothesis) {
      if (!hypothesis->best.origin) return State{0};
      const auto [entry, is_new] = states.try_emplace(hypothesis);
      if (is_new) {
        entry->second = graph.add_state();
        unexplored.push_back(hypothesis);
      }
      return entry->second;
    };
    const auto add_arc = [&](const Hypothesis::Arc& arc, State target) {
      graph.add_arc(state_of(arc.origin), target);
      for (Token word : model_.words_of(*arc.option)) graph.append_to_last_arc(spelling(arc, word));
    };
    for (const Hypothesis& hypothesis : complete) graph.add_final(state_of(&hypothesis));
    while (!unexplored.empty()) {
      const Hypothesis* hypothesis = unexplored.back();
      unexplored.pop_back();
      const State target = states[hypothesis];
      add_arc(hypothesis->best, target);
      for (const auto& arc : hypothesis->others) add_arc(arc, target);
    }
    return graph;
  }

  void describe(const Hypothesis& last, Translation& translation) const {
    std::vector<const Hypothesis*> path;
    for (auto* step = &last; step->best.origin; step = step->best.origin) {
      path.insert(path.begin(), step);
    }
    Features& features = translation.features;
    auto context = model_.language_model.constants.sentence_start;
    for (const Hypothesis* step : path) {
      const auto& arc = step->best;
      const SearchState& before = arc.origin->state;
      const Orientation orientation = orientation_after(before, arc.begin, step->state.last_end);
      arc.option->add_features(features);
      features.reordering[orientation] += arc.option->reordering[orientation];
      features.reordering[int{kOrientations} + orientation] += before.towards_next[orientation];
      features.distortion -= std::abs(arc.begin - before.last_end);
      features.language_model += model_.language_model.score(context, model_.words_of(*arc.option));
      for (Token word : model_.words_of(*arc.option))
        translation.best.emplace_back(spelling(arc, word));
    }
    if (!path.empty()) features.language_model += model_.language_model.score_end(context);
    translation.score = last.score;
  }

  const Model& model_;
  const std::vector<std::string>& source_;
  const int length_, distortion_limit_;
  const OptionChart chart_;
  FluencyCache fluencies_;
  std::vector<Stack> stacks_;  // by the number of words translated
};

}  // namespace

Translation decode(const Model& model, const std::vector<std::string>& source,
                   const SearchSettings& settings) {
  if (settings.stack_size == 0 || !(settings.beam_threshold >= 0 && settings.beam_threshold <= 1) ||
      settings.distortion_limit < 0 || settings.distortion_limit > kMaxDistortionLimit) {
    throw InputError("Use a stack of at least 1, a beam threshold from 0 to 1, and a distortion " +
                     ("limit from 0 to " + std::to_string(kMaxDistortionLimit)) + ".");
  }
  return Search(model, source, settings).run();
}

}  // namespace oraclemt
