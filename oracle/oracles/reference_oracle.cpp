// Only the reference's own tokens differ in value. For each position, each of them and each suffix,
// the clipped matches follow from those of the last suffix in a few steps, since an action adds at
// most ten n-grams. Time is positions x distinct tokens x the reference's length.
#include "oracles/reference_oracle.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/pair_map.hpp"
#include "oracles/sentence_bleu.hpp"

namespace oraclemt {
namespace {

using Ngram = std::uint32_t;
using Ngrams = std::array<Ngram, kBleuOrders>;  // by length, less one
constexpr Ngram kAbsent = 0, kEmptyNgram = 1;

// The reference's n-grams, and how many more of each a hypothesis can still match.
class Clipping {
 public:
  explicit Clipping(Tokens reference) : starting_at_(reference.size()) {
    for (std::size_t start = 0; start < reference.size(); ++start) {
      Ngram ngram = kEmptyNgram;
      for (std::size_t n = 0; n < kBleuOrders && start + n < reference.size(); ++n) {
        Ngram& longer = longer_(ngram, reference[start + n]);
        if (longer == kAbsent) {
          longer = static_cast<Ngram>(room_.size());
          room_.push_back(0);
        }
        ++room_[starting_at_[start][n] = ngram = longer];
      }
    }
  }

  Ngram extended(Ngram ngram, Token token) const {
    const Ngram* longer = ngram == kAbsent ? nullptr : longer_.view().find(ngram, token);
    return longer ? *longer : kAbsent;
  }

  // Those that end in `token`, given those that end just before it.
  Ngrams extended(const Ngrams& ending, Token token) const {
    return {extended(kEmptyNgram, token), extended(ending[0], token), extended(ending[1], token),
            extended(ending[2], token)};
  }

  const Ngrams& starting_at(std::size_t position) const { return starting_at_[position]; }

  void claim(Ngram ngram, std::size_t& matches) {
    matches += room_[ngram]-- > 0;
    claimed_.push_back(ngram);
  }
  void claim(const Ngrams& ngrams, Matches& matches) {
    for (std::size_t n = 0; n < kBleuOrders && ngrams[n] != kAbsent; ++n)
      claim(ngrams[n], matches[n]);
  }

  std::size_t claims() const { return claimed_.size(); }
  void undo_to(std::size_t claims) {
    for (; claimed_.size() > claims; claimed_.pop_back()) ++room_[claimed_.back()];
  }

 private:
  PairMap<Ngram> longer_;
  std::vector<Ngrams> starting_at_;
  std::vector<int> room_{0, 0};
  std::vector<Ngram> claimed_;
};

// Adds the n-grams that an action ends, and those that reach from it into the suffix.
Matches with_action(Clipping& clipping, Matches matches, const Ngrams& action, Tokens suffix) {
  const std::size_t claims = clipping.claims();
  clipping.claim(action, matches);
  for (std::size_t before = 0; before + 1 < kBleuOrders; ++before) {
    Ngram ngram = action[before];
    std::size_t n = before + 1;
    for (const Token token : suffix.first(std::min(suffix.size(), kBleuOrders - n))) {
      if ((ngram = clipping.extended(ngram, token)) == kAbsent) break;
      clipping.claim(ngram, matches[n++]);
    }
    if (n == before + 1) break;  // what ends in an absent n-gram is absent too
  }
  clipping.undo_to(claims);
  return matches;
}

}  // namespace

Completion ReferenceOracle::complete(std::size_t sentence, Tokens prefix) const {
  const ReferenceIndex& reference = reference_for(sentence, prefix);
  const Tokens tokens = reference.tokens();
  Completion best{Sentence(tokens.begin(), tokens.end()), 0, -1};
  Sentence corrected(prefix.begin(), prefix.end());
  for (std::size_t start = tokens.size() + 1; start-- > 0;) {
    const double bleu = sentence_bleu(corrected, reference);
    if (bleu > best.bleu) {
      best.nearest_length = start;
      best.bleu = bleu;
    }
    if (start > 0) corrected.insert(corrected.begin() + prefix.size(), tokens[start - 1]);
  }
  return best;
}

std::vector<ActionValues> ReferenceOracle::action_values(std::size_t sentence,
                                                         Tokens hypothesis) const {
  const Tokens reference = reference_for(sentence, hypothesis).tokens();
  Sentence actions(reference.begin(), reference.end());
  std::ranges::sort(actions);
  actions.erase(std::unique(actions.begin(), actions.end()), actions.end());

  // BLEU^4 is the product of the matches times a factor of the length, which spares the roots.
  std::vector<double> factors(hypothesis.size() + reference.size() + 2);
  for (std::size_t length = 1; length < factors.size(); ++length) {
    factors[length] = std::pow(bleu_from({1, 0, 0, 0}, length, reference.size()), 4);
  }

  Clipping clipping(reference);
  Matches in_prefix{};
  Ngrams ending{};
  std::vector<ActionValues> values;
  std::vector<Ngrams> endings(actions.size());
  for (std::size_t length = 0;; ++length) {
    for (std::size_t k = 0; k < actions.size(); ++k)
      endings[k] = clipping.extended(ending, actions[k]);
    ActionValues& here = values.emplace_back();
    here.end = bleu_from(in_prefix, length, reference.size());
    for (const Token action : actions) here.listed.emplace_back(action, 0);

    const std::size_t claims = clipping.claims();
    Matches matches = in_prefix;
    for (std::size_t start = reference.size() + 1; start-- > 0;) {
      const Tokens suffix = reference.subspan(start);
      if (!suffix.empty()) clipping.claim(clipping.starting_at(start), matches);
      const double factor = factors[length + 1 + suffix.size()];
      here.unlisted = std::max(here.unlisted, factor * smoothed_product(matches));
      for (std::size_t k = 0; k < actions.size(); ++k) {
        double& best = here.listed[k].second;
        best = std::max(
            best, factor * smoothed_product(with_action(clipping, matches, endings[k], suffix)));
      }
    }
    clipping.undo_to(claims);
    here.unlisted = std::sqrt(std::sqrt(here.unlisted));
    for (auto& [action, value] : here.listed) value = std::sqrt(std::sqrt(value));

    if (length == hypothesis.size()) return values;
    ending = clipping.extended(ending, hypothesis[length]);
    clipping.claim(ending, in_prefix);
  }
}

}  // namespace oraclemt
