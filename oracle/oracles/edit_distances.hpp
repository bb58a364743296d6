// Levenshtein's table with a lattice in place of the second string: for each prefix of a hypothesis
// and each state, the fewest edits that turn the prefix into some path to that state.
#pragma once

#include "oracles/walk.hpp"

namespace oraclemt {

template <class Flat>
class EditDistances {
 public:
  using Row = std::vector<std::uint32_t>;  // by state

  explicit EditDistances(const Flat& lattice) : lattice_(lattice) {
    Row& row = rows_.emplace_back(lattice.states(), kFar);
    row[0] = 0;
    for (State state = 0; state < lattice.states(); ++state) {
      for (ArcIndex arc : lattice.arcs_of(state)) lower(row[lattice.targets[arc]], row[state] + 1);
    }
  }

  const Row& last() const { return rows_.back(); }

  // The row for one more token, which is not appended.
  Row after(Token token) const {
    const Row& before = last();
    Row row(before.size());
    std::ranges::transform(before, row.begin(), [](auto edits) { return edits + 1; });
    for (State state = 0; state < row.size(); ++state) {
      const std::uint32_t read = before[state], skipped = row[state] + 1;
      for (ArcIndex arc : lattice_.arcs_of(state)) {
        const bool differs = Token(lattice_.labels[arc]) != token;
        lower(row[lattice_.targets[arc]], std::min(read + differs, skipped));
      }
    }
    return row;
  }

  void append(Token token) {
    rows_.push_back(after(token));
    tokens_.push_back(token);
  }

  // A path to `state` that is at the last row's distance. Arcs lead upwards, so one sweep down the
  // states finds each step back.
  Sentence path_to(State state) const {
    Sentence path;
    std::size_t length = tokens_.size();
    for (State origin = state; state > 0;) {
      const std::uint32_t edits = rows_[length][state];
      if (length > 0 && rows_[length - 1][state] + 1 == edits) {
        --length;
        continue;
      }
      --origin;
      for (ArcIndex arc : lattice_.arcs_of(origin)) {
        if (lattice_.targets[arc] != state) continue;
        const Token label = lattice_.labels[arc];
        const bool reads =
            length > 0 && rows_[length - 1][origin] + (label != tokens_[length - 1]) == edits;
        if (!reads && rows_[length][origin] + 1 != edits) continue;
        path.push_back(label);
        length -= reads;
        state = origin;
        break;
      }
    }
    std::ranges::reverse(path);
    return path;
  }

 private:
  static constexpr std::uint32_t kFar = 1u << 30;

  static void lower(std::uint32_t& edits, std::uint32_t to) { edits = std::min(edits, to); }

  const Flat& lattice_;
  std::vector<Row> rows_;
  Sentence tokens_;
};

}  // namespace oraclemt
