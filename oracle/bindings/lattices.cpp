#include <pybind11/functional.h>
#include <pybind11/numpy.h>
#include <pybind11/stl/filesystem.h>

#include "bindings/python.hpp"
#include "lattice/minimization.hpp"
#include "lattice/openfst_bytes.hpp"
#include "lattice/search_graph_reader.hpp"
#include "lattice/shard.hpp"

using namespace oraclemt;

namespace {

template <class Make>
py::bytes bytes_without_gil(const Make& make) {
  return [&] {
    py::gil_scoped_release release;
    return make();
  }();
}

}  // namespace

PYBIND11_MODULE(_lattices, module) {
  translate_input_errors();
  module.attr("FORMAT_VERSION") = kFormatVersion;

  py::class_<PhraseGraph>(module, "PhraseGraph")
      .def_static("from_openfst",
                  [](std::string_view fst, const std::function<std::string(Token)>& word_of_label) {
                    return PhraseGraph::of_words(
                        from_openfst(fst), [&](Token token) { return word_of_label(token + 1); });
                  })
      .def("words", [](const PhraseGraph& graph) { return graph.vocabulary().words(); })
      .def("to_record", [](const PhraseGraph& graph, const std::vector<Sentence>& spellings) {
        return bytes_without_gil([&] { return encode_record(minimize(graph.spell(spellings))); });
      });

  py::class_<SearchGraphReader>(module, "SearchGraphReader")
      .def(py::init([](const py::object& path, std::int64_t sentences_before) {
        return std::make_unique<SearchGraphReader>(read_text(path), sentences_before);
      }))
      .def("next", &SearchGraphReader::next);

  py::class_<ShardInfo>(module, "ShardInfo")
      .def(py::init<std::filesystem::path, std::size_t, std::uint64_t>())
      .def_readonly("path", &ShardInfo::path)
      .def_readonly("lattices", &ShardInfo::lattices)
      .def_readonly("table_checksum", &ShardInfo::table_checksum);

  py::class_<ShardWriter>(module, "ShardWriter")
      .def(py::init<std::filesystem::path>())
      .def("add", &ShardWriter::add)
      .def("finish", &ShardWriter::finish);

  py::class_<ShardSet>(module, "ShardSet")
      .def(py::init<const std::vector<ShardInfo>&, std::size_t>())
      .def("__len__", &ShardSet::size)
      .def("relabelled_record",
           [](const ShardSet& shards, std::int64_t index, const py::array_t<Token>& tokens) {
             Acceptor acceptor = to_acceptor(shards.at(index));
             for (auto& state : acceptor.states) {
               for (auto& arc : state.arcs) arc.label = tokens.at(arc.label);
             }
             return py::bytes(encode_record(in_canonical_order(std::move(acceptor))));
           })
      .def("to_openfst", [](const ShardSet& shards, std::int64_t index) {
        return py::bytes(to_openfst(to_acceptor(shards.at(index))));
      });
}
