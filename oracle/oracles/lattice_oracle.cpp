// Both steps are one search: a backward pass prices every state, and a forward walk follows the
// prices. The first step takes the prefix as its reference, and is skipped for a prefix that the
// lattice holds. The second step does not depend on the prefix, so it is cached as a policy.
#include "oracles/lattice_oracle.hpp"

#include "oracles/ngram_costs.hpp"
#include "oracles/sentence_bleu.hpp"

// Compiles a function with and without AVX2, and the loader picks one.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define FOR_EACH_VECTOR_UNIT [[gnu::flatten, gnu::target_clones("avx2", "default")]]
#else
#define FOR_EACH_VECTOR_UNIT
#endif

namespace oraclemt {
namespace {

// Kept for each thread, so that a query allocates nothing but its answer.
struct Workspace {
  ReferenceIndex prefix;
  std::tuple<BigramCosts<1>, BigramCosts<8>, BigramCosts<16>, BigramCosts<24>, BigramCosts<32>>
      prefix_costs;
  BigramCosts<1> reference_costs;
  Sentence path, corrected;
};

Workspace& workspace() {
  thread_local Workspace workspace;
  return workspace;
}

template <std::size_t kLanes, class Flat>
FOR_EACH_VECTOR_UNIT void price(BigramCosts<kLanes>& costs, const Flat& lattice,
                                const ReferenceIndex& reference, std::size_t length,
                                const LinearBleu& weights, Stop stop, State first) {
  costs.compute(lattice, reference, length, weights, stop, first);
}

template <std::size_t kLanes>
auto in_lane(const BigramCosts<kLanes>& costs, std::size_t lane) {
  return [&costs, lane](Tokens path, Token label, State target) {
    return costs.cost_of(path.empty() ? kNoToken : path.back(), label, target, lane);
  };
}

}  // namespace

// The prefixes of one hypothesis, from a given length to the whole.
template <class Flat>
class Query {
 public:
  Query(const LatticeOracle& oracle, std::size_t sentence, const Flat& lattice, Tokens hypothesis)
      : oracle_(oracle),
        sentence_(sentence),
        lattice_(lattice),
        hypothesis_(hypothesis),
        reference_(oracle.reference_for(sentence, hypothesis)) {}

  // Fills `answers`, whose last is for the whole hypothesis.
  void answer(std::span<Completion> answers) {
    answers_ = answers;
    shortest_ = hypothesis_.size() + 1 - answers.size();
    Frontier frontier;
    std::size_t length = 0;
    do {
      if (length >= shortest_) {
        work_.path.assign(hypothesis_.begin(), hypothesis_.begin() + length);
        continue_path(length, frontier);
      }
      if (length == hypothesis_.size()) return;
    } while (frontier.advance(lattice_, hypothesis_[length++]));
    for (length = std::max(length, shortest_); length <= hypothesis_.size();) {
      length += answer_unreachable(length);
    }
  }

 private:
  bool is_fast() const { return oracle_.weights_.order <= 2; }

  // Answers as many prefixes from `length` upwards as one pass can, and returns how many.
  std::size_t answer_unreachable(std::size_t length) {
    if (!is_fast()) {
      work_.prefix.assign(hypothesis_.first(length), oracle_.vocabulary_size());
      const NgramCosts costs(lattice_, work_.prefix, oracle_.weights_, Stop::kAnywhere, {}, {});
      find_nearest_and_continue(length, costs);
      return 1;
    }
    const std::size_t remaining = hypothesis_.size() + 1 - length;
    if (remaining == 1) return answer_in_lanes<1>(length, 1);
    if (remaining <= 8) return answer_in_lanes<8>(length, remaining);
    if (remaining <= 16) return answer_in_lanes<16>(length, remaining);
    if (remaining <= 24) return answer_in_lanes<24>(length, remaining);
    return answer_in_lanes<32>(length, std::min<std::size_t>(remaining, 32));
  }

  template <std::size_t kLanes>
  std::size_t answer_in_lanes(std::size_t length, std::size_t count) {
    auto& costs = std::get<BigramCosts<kLanes>>(work_.prefix_costs);
    work_.prefix.assign(hypothesis_.first(length + count - 1), oracle_.vocabulary_size());
    price(costs, lattice_, work_.prefix, length, oracle_.weights_, Stop::kAnywhere, 0);
    for (std::size_t lane = 0; lane < count; ++lane) {
      find_nearest_and_continue(length + lane, in_lane(costs, lane));
    }
    return count;
  }

  template <class CostOf>
  void find_nearest_and_continue(std::size_t length, const CostOf& cost_of) {
    Frontier frontier;
    work_.path.clear();
    walk_cheapest(lattice_, Stop::kAnywhere, cost_of, frontier, work_.path);
    continue_path(length, frontier);
  }

  // The second step, from the nearest prefix in `work_.path`.
  void continue_path(std::size_t length, Frontier frontier) {
    Completion& answer = answers_[length - shortest_];
    answer.nearest_length = work_.path.size();
    if (length > shortest_ && follows_previous(answers_[length - shortest_ - 1])) {
      answer.path = answers_[length - shortest_ - 1].path;
    } else {
      walk_to_end(frontier);
      answer.path = work_.path;
    }
    work_.corrected.assign(hypothesis_.begin(), hypothesis_.begin() + length);
    const Tokens continuation = answer.continuation();
    work_.corrected.insert(work_.corrected.end(), continuation.begin(), continuation.end());
    answer.bleu = sentence_bleu(work_.corrected, reference_);
  }

  // The best path stays the best while the nearest prefix only moves on along it.
  bool follows_previous(const Completion& previous) const {
    const std::size_t length = work_.path.size();
    return previous.nearest_length <= length && length <= previous.path.size() &&
           std::ranges::equal(work_.path, Tokens(previous.path).first(length));
  }

  void walk_to_end(Frontier& frontier) {
    constexpr Stop kStop = Stop::kAtFinalStates;
    if (!is_fast()) {
      const NgramCosts costs(lattice_, reference_, oracle_.weights_, kStop, frontier, work_.path);
      return walk_cheapest(lattice_, kStop, costs, frontier, work_.path);
    }
    if (const Policy* policy = oracle_.policies_.find(sentence_)) {
      return policy->follow(lattice_, frontier.last_arc(), work_.path);
    }
    if (frontier.lowest() < priced_from_) price_reference(frontier.lowest());
    walk_cheapest(lattice_, kStop, in_lane(work_.reference_costs, 0), frontier, work_.path);
  }

  void price_reference(State first) {
    const bool keep = oracle_.policies_.admits(sentence_) && is_deterministic(lattice_);
    priced_from_ = keep ? 0 : first;
    price(work_.reference_costs, lattice_, reference_, reference_.size(), oracle_.weights_,
          Stop::kAtFinalStates, priced_from_);
    if (keep) oracle_.policies_.keep(sentence_, Policy(lattice_, work_.reference_costs));
  }

  const LatticeOracle& oracle_;
  const std::size_t sentence_;
  const Flat& lattice_;
  const Tokens hypothesis_;
  const ReferenceIndex& reference_;
  Workspace& work_ = workspace();
  std::span<Completion> answers_;
  std::size_t shortest_ = 0;  // the length of the prefix of the first answer
  State priced_from_ = std::numeric_limits<State>::max();
};

LatticeOracle::LatticeOracle(LatticeOf lattice_of, std::vector<Sentence> references,
                             std::size_t vocabulary_size, LinearBleu weights,
                             std::size_t cache_bytes)
    : Oracle(std::move(references), vocabulary_size),
      lattice_of_(std::move(lattice_of)),
      weights_(weights),
      policies_(sentences(), cache_bytes) {}

Completion LatticeOracle::complete(std::size_t sentence, Tokens prefix) const {
  Completion completion;
  answer(sentence, prefix, {&completion, 1});
  return completion;
}

std::vector<Completion> LatticeOracle::complete_prefixes(std::size_t sentence,
                                                         Tokens hypothesis) const {
  std::vector<Completion> answers(hypothesis.size() + 1);
  answer(sentence, hypothesis, answers);
  return answers;
}

void LatticeOracle::answer(std::size_t sentence, Tokens hypothesis,
                           std::span<Completion> answers) const {
  std::visit([&](const auto& flat) { Query(*this, sentence, flat, hypothesis).answer(answers); },
             lattice_of_(sentence));
}

}  // namespace oraclemt
