// What the Python modules have in common.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "common/error.hpp"
#include "common/line_reader.hpp"

namespace oraclemt {

namespace py = pybind11;
using namespace py::literals;
using WithoutGil = py::call_guard<py::gil_scoped_release>;

inline void translate_input_errors() {
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(thrown);
    } catch (const InputError& error) {
      py::set_error(py::module_::import("oraclemt.errors").attr("InputError"), error.what());
    }
  });
}

// Reads a file as the rest of the package does. The reader must be used with the GIL held.
inline LineReader read_text(const py::object& path) {
  py::object blocks = py::module_::import("oraclemt.files").attr("read_blocks")(path);
  py::object next = py::module_::import("builtins").attr("next");
  return {py::str(path), [=] { return next(blocks, "").cast<std::string>(); }};
}

}  // namespace oraclemt
