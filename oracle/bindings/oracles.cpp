#include <pybind11/numpy.h>

#include "bindings/python.hpp"
#include "lattice/shard.hpp"
#include "oracles/lattice_oracle.hpp"
#include "oracles/parallel_for.hpp"
#include "oracles/sentence_bleu.hpp"

using namespace oraclemt;

namespace {

template <class Value>
using Array = py::array_t<Value, py::array::c_style | py::array::forcecast>;
using Numbers = std::vector<std::int64_t>;  // of sentences

// The first lengths[i] tokens of each row of a padded matrix.
std::vector<Tokens> rows_of(const Array<Token>& tokens, const Array<std::int64_t>& lengths) {
  if (tokens.ndim() != 2 || lengths.ndim() != 1 || lengths.size() != tokens.shape(0)) {
    throw InputError("Give a matrix of tokens and one length for each of its rows.");
  }
  std::vector<Tokens> rows;
  for (py::ssize_t row = 0; row < lengths.size(); ++row) {
    if (lengths.at(row) < 0 || lengths.at(row) > tokens.shape(1)) {
      throw InputError("Row " + std::to_string(row) + " has a length outside the matrix.");
    }
    rows.emplace_back(tokens.data() + row * tokens.shape(1), lengths.at(row));
  }
  return rows;
}

// A corpus's lattices and references, answering batches of queries without the GIL.
class LatticeOracle {
 public:
  LatticeOracle(const ShardSet& lattices, std::vector<Sentence> references, double p, double r)
      : lattices_(lattices), references_(std::move(references)), weights_(p, r) {}

  auto complete_all(const Numbers& sentences, const std::vector<Sentence>& prefixes,
                    std::size_t threads) const {
    return map_rows(sentences, prefixes, threads, [&](std::int64_t sentence, Tokens prefix) {
      auto [nearest, continuation, bleu] = complete_one(sentence, prefix);
      return std::tuple(std::move(nearest), std::move(continuation), bleu);
    });
  }

  Array<double> completed_bleu(const Numbers& sentences, const Array<Token>& tokens,
                               const Array<std::int64_t>& lengths, std::size_t threads) const {
    const auto scores = map_rows(sentences, rows_of(tokens, lengths), threads,
                                 [&](auto i, Tokens row) { return complete_one(i, row).bleu; });
    return Array<double>(scores.size(), scores.data());
  }

  Array<double> bleu(const Numbers& sentences, const Array<Token>& tokens,
                     const Array<std::int64_t>& lengths) const {
    const auto scores = map_rows(sentences, rows_of(tokens, lengths), 1, [&](auto i, Tokens row) {
      return sentence_bleu(row, references_.at(i));
    });
    return Array<double>(scores.size(), scores.data());
  }

 private:
  Completion complete_one(std::int64_t sentence, Tokens prefix) const {
    const Lattice lattice = lattices_.at(sentence);
    return complete(lattice, lattices_.vocabulary_size(), prefix, references_.at(sentence),
                    weights_);
  }

  template <class Rows, class Answer,
            class Result = std::invoke_result_t<Answer, std::int64_t, Tokens>>
  static std::vector<Result> map_rows(const Numbers& sentences, const Rows& rows,
                                      std::size_t threads, const Answer& answer) {
    if (sentences.size() != rows.size()) {
      throw InputError("Got " + std::to_string(sentences.size()) + " sentence numbers and " +
                       std::to_string(rows.size()) + " prefixes. Give one prefix for each.");
    }
    std::vector<Result> results(rows.size());
    py::gil_scoped_release release;
    parallel_for(rows.size(), threads, [&](auto i) { results[i] = answer(sentences[i], rows[i]); });
    return results;
  }

  const ShardSet& lattices_;
  std::vector<Sentence> references_;
  LinearBleu weights_;
};

}  // namespace

PYBIND11_MODULE(_oracles, module) {
  py::module_::import("oraclemt._lattices");  // for ShardSet
  translate_input_errors();

  py::class_<LatticeOracle>(module, "LatticeOracle")
      .def(py::init<const ShardSet&, std::vector<Sentence>, double, double>(),
           py::keep_alive<1, 2>())
      .def("complete", &LatticeOracle::complete_all)
      .def("completed_bleu", &LatticeOracle::completed_bleu)
      .def("bleu", &LatticeOracle::bleu);
}
