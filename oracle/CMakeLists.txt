cmake_minimum_required(VERSION 3.24)
project(oraclemt LANGUAGES CXX)

option(ORACLEMT_PYTHON "Build the Python modules" OFF)
option(ORACLEMT_TESTS "Build the tests, with sanitizers; needs doctest" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-Wall -Wextra)
include_directories(${PROJECT_SOURCE_DIR})
find_package(Threads REQUIRED)

if(ORACLEMT_TESTS)
  add_compile_options(-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

# Three libraries and three modules, so that editing an oracle repeats no decoding.
add_library(lattices STATIC
  lattice/minimization.cpp lattice/openfst_bytes.cpp lattice/phrase_graph.cpp lattice/record.cpp
  lattice/search_graph_reader.cpp lattice/shard.cpp)
add_library(phrase_based STATIC
  phrase_based/arpa.cpp phrase_based/decoder.cpp phrase_based/extraction.cpp phrase_based/model.cpp
  phrase_based/model_file.cpp phrase_based/option_chart.cpp phrase_based/phrase_scoring.cpp
  phrase_based/text_tables.cpp)
add_library(oracles STATIC
  oracles/lattice_oracle.cpp oracles/oracle.cpp oracles/reference_oracle.cpp
  oracles/sentence_bleu.cpp oracles/soft_lattice_oracle.cpp)
target_link_libraries(phrase_based PUBLIC lattices)
target_link_libraries(oracles PUBLIC lattices Threads::Threads)

if(ORACLEMT_PYTHON)
  find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
  find_package(pybind11 CONFIG REQUIRED)
  foreach(library lattices phrase_based oracles)
    pybind11_add_module(_${library} NO_EXTRAS bindings/${library}.cpp)
    target_link_libraries(_${library} PRIVATE ${library})
    set_target_properties(_${library} PROPERTIES INSTALL_RPATH "")
    install(TARGETS _${library} DESTINATION oraclemt COMPONENT ${library})
  endforeach()
endif()

if(ORACLEMT_TESTS)
  enable_testing()
  find_package(doctest CONFIG REQUIRED)
  add_executable(oracle_tests
    tests/main.cpp tests/lattice_oracle_test.cpp tests/minimization_test.cpp
    tests/oracle_contract_test.cpp tests/phrase_based_test.cpp tests/shard_test.cpp
    tests/soft_lattice_oracle_test.cpp)
  target_link_libraries(oracle_tests PRIVATE oracles phrase_based doctest::doctest)
  add_test(NAME oracle_tests COMMAND oracle_tests)
endif()
