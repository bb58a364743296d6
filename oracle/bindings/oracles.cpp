#include <pybind11/numpy.h>

#include "bindings/token_lists.hpp"
#include "lattice/shard.hpp"
#include "oracles/lattice_oracle.hpp"
#include "oracles/parallel_for.hpp"

using namespace oraclemt;

namespace {

template <class Value>
using Array = py::array_t<Value, py::array::c_style | py::array::forcecast>;

// The first lengths[i] tokens of each row of a padded matrix.
std::vector<Tokens> rows_of(const Array<Token>& tokens, const Array<std::int64_t>& lengths) {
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

template <class Items, class Convert>
py::list list_of(const Items& items, const Convert& convert) {
  py::list list(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    PyList_SET_ITEM(list.ptr(), i, convert(items[i]).release().ptr());
  }
  return list;
}

// A store's lattices and their references, answering batches of queries without the GIL.
class BatchOracle {
 public:
  BatchOracle(const ShardSet& lattices, const py::sequence& vocabulary, py::handle references,
              double p, double r, int order, std::size_t cache_bytes)
      : lattices_(lattices), lists_(vocabulary) {
    if (lists_.size() != lattices.vocabulary_size()) {
      throw InputError("The store's vocabulary was changed. Open the store again.");
    }
    // A word that no lattice holds still counts in BLEU when a prefix has it too.
    const Rows rows = lists_.encode(references, true);
    std::vector<Sentence> sentences;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      sentences.emplace_back(rows[i].begin(), rows[i].end());
    }
    oracle_.emplace(std::move(sentences), lists_.size(), LinearBleu(p, r, order), cache_bytes);
  }

  py::list complete(py::handle sentences, py::handle prefixes, int threads) {
    const auto answers =
        ask(sentences, lists_.encode(prefixes, false), threads,
            [&](auto i, Tokens row) { return oracle_->complete(i, lattices_.at(i), row); });
    return to_python(answers);
  }

  py::list complete_prefixes(py::handle sentences, py::handle hypotheses, int threads) {
    const auto answers = ask(
        sentences, lists_.encode(hypotheses, false), threads,
        [&](auto i, Tokens row) { return oracle_->complete_prefixes(i, lattices_.at(i), row); });
    return list_of(answers, [&](const auto& of_hypothesis) { return to_python(of_hypothesis); });
  }

  std::vector<double> score(py::handle sentences, py::handle hypotheses) {
    return ask(sentences, lists_.encode(hypotheses, false), 1,
               [&](auto i, Tokens row) { return oracle_->bleu(i, row); });
  }

  Array<double> completed_bleu(py::handle sentences, const Array<Token>& tokens,
                               const Array<std::int64_t>& lengths, int threads) const {
    const auto scores = ask(sentences, rows_of(tokens, lengths), threads, [&](auto i, Tokens row) {
      return oracle_->complete(i, lattices_.at(i), row).bleu;
    });
    return Array<double>(scores.size(), scores.data());
  }

  Array<double> bleu(py::handle sentences, const Array<Token>& tokens,
                     const Array<std::int64_t>& lengths) const {
    const auto scores = ask(sentences, rows_of(tokens, lengths), 1,
                            [&](auto i, Tokens row) { return oracle_->bleu(i, row); });
    return Array<double>(scores.size(), scores.data());
  }

 private:
  template <class Batch, class Answer,
            class Result = std::invoke_result_t<Answer, std::int64_t, Tokens>>
  static std::vector<Result> ask(py::handle sentences, const Batch& rows, int threads,
                                 const Answer& answer) {
    std::vector<std::int64_t> numbers;
    for_each_item(sentences, [&](py::handle number) {
      numbers.push_back(PyNumber_AsSsize_t(number.ptr(), PyExc_IndexError));
      if (numbers.back() == -1 && PyErr_Occurred()) throw py::error_already_set();
    });
    if (numbers.size() != rows.size()) {
      throw InputError("Got " + std::to_string(numbers.size()) + " sentence numbers and " +
                       std::to_string(rows.size()) + " prefixes. Give one prefix for each.");
    }
    if (threads < 1) throw InputError("Use at least one thread.");
    std::vector<Result> results(rows.size());
    py::gil_scoped_release release;
    parallel_for(rows.size(), threads, [&](auto i) { results[i] = answer(numbers[i], rows[i]); });
    return results;
  }

  // Fills each named tuple in place, as `tuple.__new__` does.
  py::list to_python(const std::vector<Completion>& answers) const {
    auto* type = reinterpret_cast<PyTypeObject*>(completion_type_.ptr());
    return list_of(answers, [&](const Completion& answer) {
      py::object fields[] = {lists_.decode(answer.nearest()), lists_.decode(answer.continuation()),
                             py::float_(answer.bleu)};
      auto tuple = py::reinterpret_steal<py::object>(type->tp_alloc(type, std::size(fields)));
      if (!tuple) throw py::error_already_set();
      for (int i = 0; i < std::ssize(fields); ++i) {
        PyTuple_SET_ITEM(tuple.ptr(), i, fields[i].release().ptr());
      }
      return tuple;
    });
  }

  const ShardSet& lattices_;
  TokenLists lists_;
  std::optional<LatticeOracle> oracle_;
  py::object completion_type_ =
      py::module_::import("oraclemt.oracles.interface").attr("Completion");
};

}  // namespace

PYBIND11_MODULE(_oracles, module) {
  py::module_::import("oraclemt._lattices");  // for ShardSet
  translate_input_errors();

  py::class_<BatchOracle>(module, "LatticeOracle")
      .def(py::init<const ShardSet&, const py::sequence&, py::handle, double, double, int,
                    std::size_t>(),
           py::keep_alive<1, 2>())
      .def("complete", &BatchOracle::complete)
      .def("complete_prefixes", &BatchOracle::complete_prefixes)
      .def("score", &BatchOracle::score)
      .def("completed_bleu", &BatchOracle::completed_bleu)
      .def("bleu", &BatchOracle::bleu);
}
