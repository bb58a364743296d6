// Python lists of strings, to and from tokens. A query on a small lattice takes less time than
// pybind11's general conversions would, so these use the C API.
#pragma once

#include "bindings/python.hpp"
#include "common/token.hpp"

namespace oraclemt {

// Many sentences in one allocation.
class Rows {
 public:
  Rows() {
    tokens_.reserve(64);
    ends_.reserve(2);
    ends_.push_back(0);
  }

  std::size_t size() const { return ends_.size() - 1; }
  Tokens operator[](std::size_t row) const {
    return Tokens(tokens_).subspan(ends_[row], ends_[row + 1] - ends_[row]);
  }

  void append(Token token) { tokens_.push_back(token); }
  void end_row() { ends_.push_back(tokens_.size()); }

 private:
  Sentence tokens_;
  std::vector<std::size_t> ends_;
};

// Calls `visit` on each item of any iterable, fastest for a list or a tuple.
template <class Visit>
void for_each_item(py::handle iterable, const Visit& visit) {
  const auto items = py::reinterpret_steal<py::object>(
      PySequence_Fast(iterable.ptr(), "Expected a list. Give one item for each sentence."));
  if (!items) throw py::error_already_set();
  for (Py_ssize_t i = 0; i < PySequence_Fast_GET_SIZE(items.ptr()); ++i) {
    visit(py::handle(PySequence_Fast_GET_ITEM(items.ptr(), i)));
  }
}

class TokenLists {
 public:
  explicit TokenLists(const py::sequence& vocabulary) : words_(py::tuple(vocabulary)) {
    for (std::size_t token = 0; token < words_.size(); ++token) tokens_[words_[token]] = token;
  }

  std::size_t size() const { return words_.size(); }

  // With `learn`, a word outside the vocabulary gets a new token; without, it gets kNoToken.
  Rows encode(py::handle sentences, bool learn) {
    Rows rows;
    for_each_item(sentences, [&](py::handle sentence) {
      // A string is a sequence too, and would silently be read letter by letter.
      if (PyUnicode_Check(sentence.ptr())) {
        throw InputError("A sentence must be a list of tokens, not a string. Use str.split.");
      }
      for_each_item(sentence, [&](py::handle word) { rows.append(token_of(word, learn)); });
      rows.end_row();
    });
    return rows;
  }

  py::list decode(Tokens tokens) const {
    py::list words(tokens.size());
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      PyList_SET_ITEM(words.ptr(), i, Py_NewRef(PyList_GET_ITEM(words_.ptr(), tokens[i])));
    }
    return words;
  }

 private:
  Token token_of(py::handle word, bool learn) {
    if (!PyUnicode_Check(word.ptr())) throw InputError("A token must be a string.");
    if (PyObject* known = PyDict_GetItemWithError(tokens_.ptr(), word.ptr())) {
      return static_cast<Token>(PyLong_AsLong(known));
    }
    if (PyErr_Occurred()) throw py::error_already_set();
    if (!learn) return kNoToken;
    tokens_[word] = size();
    words_.append(word);
    return static_cast<Token>(size() - 1);
  }

  py::list words_;
  py::dict tokens_;
};

}  // namespace oraclemt
