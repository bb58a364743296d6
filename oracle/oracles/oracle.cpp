#include "oracles/oracle.hpp"

#include <algorithm>
#include <cmath>

#include "common/error.hpp"
#include "oracles/sentence_bleu.hpp"

namespace oraclemt {
namespace {

void check_length(Tokens sentence) {
  if (sentence.size() > kMaxSentenceLength) {
    throw InputError("A reference or prefix has " + std::to_string(sentence.size()) +
                     " tokens, and the limit is " + std::to_string(kMaxSentenceLength) +
                     ". Split it into sentences.");
  }
}

}  // namespace

Oracle::Oracle(std::vector<Sentence> references, std::size_t vocabulary_size)
    : references_(std::move(references)), vocabulary_size_(vocabulary_size) {
  std::ranges::for_each(references_, check_length);
}

std::vector<Completion> Oracle::complete_prefixes(std::size_t sentence, Tokens hypothesis) const {
  check_length(hypothesis);
  std::vector<Completion> answers;
  while (answers.size() <= hypothesis.size()) {
    answers.push_back(complete(sentence, hypothesis.first(answers.size())));
  }
  return answers;
}

std::vector<ActionValues> Oracle::action_values(std::size_t, Tokens) const {
  throw InputError("This oracle searches once for each action. Give candidates.");
}

std::vector<ActionValues> Oracle::candidate_values(std::size_t sentence, Tokens hypothesis,
                                                   std::span<const Tokens> candidates) const {
  check_length(hypothesis);
  std::vector<ActionValues> values;
  for (std::size_t length = 0; length <= hypothesis.size(); ++length) {
    Sentence prefix(hypothesis.begin(), hypothesis.begin() + length);
    values.push_back({{}, NAN, bleu(sentence, prefix)});
    prefix.emplace_back();
    for (const Token action : candidates[length]) {
      prefix.back() = action;
      values.back().listed.emplace_back(action, action < 0 ? NAN : complete(sentence, prefix).bleu);
    }
  }
  return values;
}

double Oracle::bleu(std::size_t sentence, Tokens hypothesis) const {
  return sentence_bleu(hypothesis, reference_for(sentence, hypothesis));
}

const ReferenceIndex& Oracle::reference_for(std::size_t sentence, Tokens hypothesis) const {
  if (sentence >= sentences()) {
    throw std::out_of_range("There is no sentence " + std::to_string(std::int64_t(sentence)) +
                            ": the oracle has " + std::to_string(sentences()) +
                            ", counted from 0.");
  }
  check_length(hypothesis);
  thread_local ReferenceIndex index;
  index.assign(references_[sentence], vocabulary_size_);
  return index;
}

}  // namespace oraclemt
