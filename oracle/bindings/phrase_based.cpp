#include <pybind11/stl/filesystem.h>

#include "bindings/python.hpp"
#include "phrase_based/decoder.hpp"
#include "phrase_based/model_file.hpp"
#include "phrase_based/phrase_scoring.hpp"
#include "phrase_based/text_tables.hpp"

using namespace oraclemt;

namespace {

TextSink sink_to(const py::object& file) {
  return [=](std::string_view text) { file.attr("write")(py::bytes(text)); };
}

}  // namespace

PYBIND11_MODULE(_phrase_based, module) {
  py::module_::import("oraclemt._lattices");  // for PhraseGraph
  translate_input_errors();
  module.attr("MAX_DISTORTION_LIMIT") = kMaxDistortionLimit;

  module.def("write_tables", [](const py::object& source, const py::object& target,
                                const py::object& alignment, const py::object& phrase_table,
                                const py::object& reordering_table) {
    return write_tables(extract_phrases(read_text(source), read_text(target), read_text(alignment)),
                        sink_to(phrase_table), sink_to(reordering_table));
  });

  py::class_<Features>(module, "Features")
      .def(py::init<>())
      .def_readwrite("translation", &Features::translation)
      .def_readwrite("reordering", &Features::reordering)
      .def_readwrite("language_model", &Features::language_model)
      .def_readwrite("distortion", &Features::distortion)
      .def_readwrite("word_penalty", &Features::word_penalty)
      .def_readwrite("phrase_penalty", &Features::phrase_penalty)
      .def_readwrite("unknown_word_penalty", &Features::unknown_word_penalty);

  py::class_<SearchSettings>(module, "SearchSettings")
      .def(py::init<std::size_t, float, int>(), "stack_size"_a, "beam_threshold"_a,
           "distortion_limit"_a);

  py::class_<Translation>(module, "Translation")
      .def_readonly("graph", &Translation::graph)
      .def_readonly("best", &Translation::best)
      .def_readonly("features", &Translation::features)
      .def_readonly("score", &Translation::score);

  py::class_<Model>(module, "Model")
      .def(py::init([](const py::object& arpa, const py::object& phrase_table,
                       const py::object& reordering_table, const Features& weights,
                       std::size_t table_limit) {
        std::optional<LineReader> reordering;
        if (!reordering_table.is_none()) reordering = read_text(reordering_table);
        return read_model(read_text(arpa), read_text(phrase_table), std::move(reordering), weights,
                          table_limit);
      }))
      .def_static("map", &map_model)
      .def("write",
           [](const Model& model, const py::object& file) { write_model(model, sink_to(file)); })
      .def("decode", &decode, WithoutGil());
}
