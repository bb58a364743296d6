// Padded NumPy arrays, to and from tokens.
#pragma once

#include <pybind11/numpy.h>

#include <cmath>

#include "bindings/python.hpp"
#include "oracles/oracle.hpp"

namespace oraclemt {

template <class Value>
using Array = py::array_t<Value, py::array::c_style | py::array::forcecast>;

// The first lengths[i] tokens of each row of a padded matrix.
inline std::vector<Tokens> rows_of(const Array<Token>& tokens, const Array<std::int64_t>& lengths) {
  if (tokens.ndim() != 2 || lengths.ndim() != 1 || lengths.size() != tokens.shape(0)) {
    throw InputError("Give a matrix of tokens and one length for each of its rows.");
  }
  std::vector<Tokens> rows;
  for (const std::int64_t length : std::span(lengths.data(), lengths.size())) {
    if (length < 0 || length > tokens.shape(1)) {
      throw InputError("Row " + std::to_string(rows.size()) + " has a length outside the matrix.");
    }
    rows.emplace_back(tokens.data() + rows.size() * tokens.shape(1), length);
  }
  return rows;
}

// The candidates of row b at position t are item b * positions + t.
inline std::vector<Tokens> candidates_of(const Array<Token>& candidates, py::ssize_t rows,
                                         py::ssize_t positions) {
  if (candidates.ndim() != 3 || candidates.shape(0) != rows || candidates.shape(1) != positions) {
    throw InputError("For ids of shape (B, T), give candidates of shape (B, T + 1, K).");
  }
  std::vector<Tokens> lists;
  for (py::ssize_t i = 0; i < rows * positions; ++i) {
    lists.emplace_back(candidates.data() + i * candidates.shape(2), candidates.shape(2));
  }
  return lists;
}

template <class Value>
Array<Value> filled(std::vector<py::ssize_t> shape, Value value) {
  Array<Value> array(shape);
  std::fill_n(array.mutable_data(), array.size(), value);
  return array;
}

// The continuations, one a row, padded with kNoToken.
inline Array<Token> to_matrix(const std::vector<Completion>& rows) {
  py::ssize_t widest = 0;
  for (const Completion& row : rows) widest = std::max(widest, std::ssize(row.continuation()));
  auto matrix = filled({std::ssize(rows), widest}, kNoToken);
  for (Token* start = matrix.mutable_data(); const Completion& row : rows) {
    std::ranges::copy(row.continuation(), start);
    start += widest;
  }
  return matrix;
}

// The fields of Python's ActionValues. No student can choose a token from `vocabulary_size` up.
inline py::tuple to_arrays(const std::vector<std::vector<ActionValues>>& rows,
                           py::ssize_t positions, std::size_t vocabulary_size) {
  py::ssize_t widest = 0;
  for (const auto& row : rows) {
    for (const auto& at : row) widest = std::max(widest, std::ssize(at.listed));
  }
  const py::ssize_t count = std::ssize(rows);
  auto tokens = filled({count, positions, widest}, kNoToken);
  auto values = filled({count, positions, widest}, NAN);
  auto unlisted = filled({count, positions}, NAN), end = filled({count, positions}, NAN);
  for (py::ssize_t row = 0; row < count; ++row) {
    for (py::ssize_t place = row * positions; const ActionValues& at : rows[row]) {
      for (py::ssize_t slot = place * widest; const auto& [token, value] : at.listed) {
        if (static_cast<std::size_t>(token) < vocabulary_size) {
          tokens.mutable_data()[slot] = token;
          values.mutable_data()[slot] = static_cast<float>(value);
        }
        ++slot;
      }
      unlisted.mutable_data()[place] = static_cast<float>(at.unlisted);
      end.mutable_data()[place++] = static_cast<float>(at.end);
    }
  }
  return py::make_tuple(tokens, values, unlisted, end);
}

}  // namespace oraclemt
