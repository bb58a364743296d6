#include "lattice/search_graph_reader.hpp"

#include <unordered_map>

namespace oraclemt {
namespace {

const std::string kRemedy = " Give the whole file, as Moses wrote it with -output-search-graph.";

struct Node {
  State state;
  std::int64_t stack;
  bool continues = false;  // it is final, or an arc leaves it
};

}  // namespace

SearchGraphReader::SearchGraphReader(LineReader lines, std::int64_t sentences_before)
    : lines_(std::move(lines)), next_sentence_(sentences_before) {
  advance();
  if (!line_) lines_.fail("the file is empty." + kRemedy);
}

std::optional<PhraseGraph> SearchGraphReader::next() {
  if (!line_) return std::nullopt;
  const std::int64_t sentence = line_->sentence;
  const std::string name = "sentence " + std::to_string(sentence);
  if (line_->back) lines_.fail(name + " lacks its first line." + kRemedy);
  if (sentence != 0 && sentence != next_sentence_) {
    lines_.fail("found " + name + ", expected " + std::to_string(next_sentence_) + "." + kRemedy);
  }
  next_sentence_ = sentence + 1;

  PhraseGraph graph;
  std::unordered_map<std::int64_t, Node> nodes{{*line_->hypothesis, {0, *line_->stack}}};
  for (advance(); line_ && line_->back && line_->sentence == sentence; advance()) {
    const auto back = nodes.find(*line_->back);
    if (back == nodes.end()) lines_.fail("'back' names no earlier hypothesis." + kRemedy);
    Node& origin = back->second;
    const auto [entry, is_new] =
        nodes.try_emplace(line_->recombined.value_or(*line_->hypothesis), Node{0, *line_->stack});
    Node& target = entry->second;
    if (is_new) target.state = graph.add_state();
    // This rules out cycles.
    if (target.stack <= origin.stack) lines_.fail("the arc covers no source word." + kRemedy);

    if (graph.is_full()) lines_.fail("the graph of " + name + " " + kTooManyArcs);
    origin.continues = true;
    graph.add_arc(origin.state, target.state);
    std::string_view phrase = *line_->phrase;
    for (auto word = take_word(phrase); !word.empty(); word = take_word(phrase)) {
      graph.append_to_last_arc(word);
    }
    if (*line_->forward == -1) {
      target.continues = true;
      graph.add_final(target.state);
    }
  }

  if (nodes.size() == 1) {
    graph.add_final(0);  // an empty input has the empty translation
  } else if (!std::ranges::all_of(nodes, [](const auto& node) { return node.second.continues; })) {
    lines_.fail("the graph of " + name + " is cut short." + kRemedy);
  }
  return graph;
}

void SearchGraphReader::advance() {
  auto text = lines_.next();
  while (text && text->empty()) text = lines_.next();
  line_ = text ? std::optional(parse(*text)) : std::nullopt;
}

SearchGraphReader::Line SearchGraphReader::parse(std::string_view text) const {
  if (text.find(" hyp=") == text.npos) lines_.fail("not a line of a search graph." + kRemedy);
  Line line{};
  const bool has_phrase = text.find(" out=") != text.npos;
  std::string_view fields = take_until(text, " out=");
  if (has_phrase) line.phrase = text;

  line.sentence = lines_.number<std::int32_t>(take_word(fields));
  for (auto value = take_word(fields); !value.empty(); value = take_word(fields)) {
    const auto key = take_until(value, "=");
    if (key == "hyp") line.hypothesis = lines_.number<std::int64_t>(value);
    if (key == "stack") line.stack = lines_.number<std::int64_t>(value);
    if (key == "back") line.back = lines_.number<std::int64_t>(value);
    if (key == "recombined") line.recombined = lines_.number<std::int64_t>(value);
    if (key == "forward") line.forward = lines_.number<std::int64_t>(value);
    if (key == "scores" && value.starts_with('"')) {  // extended: out="SOURCE|TARGET"
      take_until(text, "|");
      if (!text.ends_with('"')) lines_.fail("expected out=\"SOURCE|TARGET\"." + kRemedy);
      line.phrase = text.substr(0, text.size() - 1);
      break;
    }
  }
  const bool is_arc = line.back && line.forward && line.phrase;
  const bool is_start = line.stack == 0 && !line.back;
  if (!line.hypothesis || !line.stack || !(is_arc || is_start)) {
    lines_.fail("the line lacks one of hyp, stack, back, forward and out." + kRemedy);
  }
  return line;
}

}  // namespace oraclemt
