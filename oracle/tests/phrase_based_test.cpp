#include <doctest/doctest.h>

#include <fstream>

#include "phrase_based/decoder.hpp"
#include "phrase_based/model_file.hpp"
#include "phrase_based/text_tables.hpp"
#include "tests/fixtures.hpp"

using namespace oraclemt;

namespace {

// Prefers "y x" to "x y".
constexpr auto kArpa =
    "\\data\\\n\\1-grams:\n-99 <s> -1\n-1 </s>\n-1 x -1\n-1 y -1\n"
    "\\2-grams:\n-0.1 <s> y\n-0.1 y x\n-0.1 x </s>\n\\end\\\n";

Model train(const Features& weights) {
  std::string phrases, reordering;
  write_tables(
      extract_phrases(lines_of("a\nb\n"), lines_of("x\ny\n"), lines_of("0-0\n0-0\n")),
      [&](std::string_view text) { phrases += text; },
      [&](std::string_view text) { reordering += text; });
  return read_model(lines_of(kArpa), lines_of(phrases), lines_of(reordering), weights, 20);
}

}  // namespace

TEST_CASE("the decoder reorders within its limit, and its features explain its score") {
  Features weights;
  weights.language_model = weights.unknown_word_penalty = 1;
  weights.distortion = 0.3;
  weights.reordering.fill(0.3);
  const Model model = train(weights);
  using Words = std::vector<std::string>;

  CHECK(decode(model, {"a", "b"}, {10, 0, 2}).best == Words{"y", "x"});
  CHECK(decode(model, {"a", "b"}, {10, 0, 1}).best == Words{"x", "y"});

  Words source;
  for (int i = 0; i < 50; ++i) source.insert(source.end(), {"a", "b", "unknown"});
  for (int limit : {0, 6, kMaxDistortionLimit}) {
    const Translation translation = decode(model, source, {3, 0.01, limit});
    CHECK(std::ranges::count(translation.best, "unknown") == 50);
    CHECK(translation.best.size() == source.size());
    CHECK(translation.score == doctest::Approx(dot(translation.features, weights)).epsilon(1e-4));
  }
}

TEST_CASE("a compiled model decodes alike, and is refused if cut short anywhere") {
  Features weights;
  weights.language_model = weights.distortion = 1;
  const Model model = train(weights);
  std::string bytes;
  write_model(model, [&](std::string_view part) { bytes += part; });
  const auto map_first = [&](std::size_t size) {
    std::ofstream("model_test.bin", std::ios::binary) << bytes.substr(0, size);
    return map_model("model_test.bin");
  };
  for (std::size_t size = 0; size < bytes.size(); ++size)
    CHECK_THROWS_AS(map_first(size), InputError);

  const std::vector<std::string> source{"a", "x", "b", "unknown"};
  const Translation expected = decode(model, source, {10, 0, 3});
  const Translation found = decode(map_first(bytes.size()), source, {10, 0, 3});
  CHECK(found.best == expected.best);
  CHECK(found.score == expected.score);
  std::filesystem::remove("model_test.bin");
}
