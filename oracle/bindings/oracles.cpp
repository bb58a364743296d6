#include "bindings/token_arrays.hpp"
#include "bindings/token_lists.hpp"
#include "lattice/shard.hpp"
#include "oracles/lattice_oracle.hpp"
#include "oracles/parallel_for.hpp"
#include "oracles/reference_oracle.hpp"
#include "oracles/soft_lattice_oracle.hpp"

using namespace oraclemt;

namespace {

template <class Items, class Convert>
py::list list_of(const Items& items, const Convert& convert) {
  py::list list(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    PyList_SET_ITEM(list.ptr(), i, convert(items[i]).release().ptr());
  }
  return list;
}

// Any oracle and its vocabulary, answering batches of queries without the GIL.
class BatchOracle {
 public:
  // `make` gets the references and the number of tokens.
  template <class Make>
  BatchOracle(const py::sequence& vocabulary, py::handle references, const Make& make)
      : lists_(vocabulary), vocabulary_size_(lists_.size()) {
    // A word outside the vocabulary still counts in BLEU when a prefix has it too.
    const Rows rows = lists_.encode(references, true);
    std::vector<Sentence> sentences;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      sentences.emplace_back(rows[i].begin(), rows[i].end());
    }
    oracle_ = make(std::move(sentences), lists_.size());
  }

  py::list complete(py::handle sentences, py::handle prefixes, int threads) {
    const auto answers = ask(sentences, lists_.encode(prefixes, false), threads,
                             [&](auto i, Tokens row) { return oracle_->complete(i, row); });
    return to_python(answers);
  }

  py::list complete_prefixes(py::handle sentences, py::handle hypotheses, int threads) {
    const auto answers =
        ask(sentences, lists_.encode(hypotheses, false), threads,
            [&](auto i, Tokens row) { return oracle_->complete_prefixes(i, row); });
    return list_of(answers, [&](const auto& of_hypothesis) { return to_python(of_hypothesis); });
  }

  std::vector<double> score(py::handle sentences, py::handle hypotheses) {
    return ask(sentences, lists_.encode(hypotheses, false), 1,
               [&](auto i, Tokens row) { return oracle_->bleu(i, row); });
  }

  Array<Token> continuations(py::handle sentences, const Array<Token>& tokens,
                             const Array<std::int64_t>& lengths, int threads) const {
    return to_matrix(ask(sentences, rows_of(tokens, lengths), threads,
                         [&](auto i, Tokens row) { return oracle_->complete(i, row); }));
  }

  Array<double> bleu(py::handle sentences, const Array<Token>& tokens,
                     const Array<std::int64_t>& lengths) const {
    const auto scores = ask(sentences, rows_of(tokens, lengths), 1,
                            [&](auto i, Tokens row) { return oracle_->bleu(i, row); });
    return Array<double>(scores.size(), scores.data());
  }

  py::tuple action_values(py::handle sentences, const Array<Token>& tokens,
                          const Array<std::int64_t>& lengths,
                          const std::optional<Array<Token>>& candidates, int threads) const {
    const std::vector<Tokens> rows = rows_of(tokens, lengths);
    const py::ssize_t positions = tokens.shape(1) + 1;
    const auto lists =
        candidates ? candidates_of(*candidates, tokens.shape(0), positions) : std::vector<Tokens>();
    const auto answers = ask(sentences, rows, threads, [&](auto i, const Tokens& row) {
      if (!candidates) return oracle_->action_values(i, row);
      return oracle_->candidate_values(i, row,
                                       std::span(lists).subspan((&row - rows.data()) * positions));
    });
    return to_arrays(answers, positions, vocabulary_size_);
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

  TokenLists lists_;
  std::size_t vocabulary_size_;
  std::unique_ptr<Oracle> oracle_;
  py::object completion_type_ = py::module_::import("oraclemt.oracles.answers").attr("Completion");
};

template <class Kind, class... More>
BatchOracle over_lattices(const ShardSet& lattices, const py::sequence& vocabulary,
                          py::handle references, double p, double r, int order, More... more) {
  if (vocabulary.size() != lattices.vocabulary_size()) {
    throw InputError("The store's vocabulary was changed. Open the store again.");
  }
  const LatticeOf lattice_of = [&lattices](std::size_t sentence) { return lattices.at(sentence); };
  return {vocabulary, references, [&](auto sentences, std::size_t tokens) {
            return std::make_unique<Kind>(lattice_of, std::move(sentences), tokens,
                                          LinearBleu(p, r, order), more...);
          }};
}

BatchOracle over_references(const py::sequence& vocabulary, py::handle references) {
  return {vocabulary, references, [](auto sentences, std::size_t tokens) {
            return std::make_unique<ReferenceOracle>(std::move(sentences), tokens);
          }};
}

}  // namespace

PYBIND11_MODULE(_oracles, module) {
  py::module_::import("oraclemt._lattices");  // for ShardSet
  translate_input_errors();

  py::class_<BatchOracle>(module, "Core")
      .def_static("lattice", &over_lattices<LatticeOracle, std::size_t>, py::keep_alive<0, 1>())
      .def_static("soft_lattice", &over_lattices<SoftLatticeOracle>, py::keep_alive<0, 1>())
      .def_static("reference", &over_references)
      .def("action_values", &BatchOracle::action_values)
      .def("complete", &BatchOracle::complete)
      .def("complete_prefixes", &BatchOracle::complete_prefixes)
      .def("score", &BatchOracle::score)
      .def("continuations", &BatchOracle::continuations)
      .def("bleu", &BatchOracle::bleu);
}
