#include "phrase_based/model_file.hpp"

#include "common/mapped_file.hpp"
#include "lattice/bytes.hpp"

namespace oraclemt {
namespace {

constexpr std::string_view kHeader = "oraclemt-pbm v1\n";
constexpr std::size_t kAlignment = 8, kBlockBytes = 1 << 24;

struct Scalars {
  Features weights;
  LanguageModel::Constants language_model;
  std::uint32_t has_reordering;
};

// The one list of what a file holds, for both writing and reading.
template <class AnyModel, class Visit>
void for_each_array(AnyModel& model, const Visit& visit) {
  for (auto* list : {&model.source_vocabulary, &model.target_vocabulary}) {
    visit(list->text);
    visit(list->starts);
    visit(list->sorted);
  }
  visit(model.language_model.transitions.entries);
  visit(model.language_model.contexts);
  visit(model.language_model.best_scores);
  visit(model.longer_phrases.entries);
  visit(model.first_option);
  visit(model.options);
  visit(model.words);
}

template <class Item>
void write_array(std::span<const Item> items, const TextSink& file) {
  std::string size;
  put(size, std::uint64_t{items.size_bytes()});
  file(size);
  std::string_view bytes(reinterpret_cast<const char*>(items.data()), items.size_bytes());
  while (!bytes.empty()) file(take_bytes(bytes, std::min(bytes.size(), kBlockBytes)));
  file(std::string(-items.size_bytes() % kAlignment, '\0'));
}

template <class Item>
void take_array(std::span<const Item>& items, std::string_view& file) {
  const std::string_view bytes = take_bytes(file, take<std::uint64_t>(file));
  take_bytes(file, -bytes.size() % kAlignment);
  items = {reinterpret_cast<const Item*>(bytes.data()), bytes.size() / sizeof(Item)};
}

}  // namespace

void write_model(const Model& model, const TextSink& file) {
  file(kHeader);
  for_each_array(model, [&](auto items) { write_array(items, file); });
  std::string scalars;
  put(scalars, Scalars{model.weights, model.language_model.constants, model.has_reordering});
  file(scalars);
}

Model map_model(const std::filesystem::path& path) {
  try {
    std::error_code missing;
    const std::size_t size = std::filesystem::file_size(path, missing);
    if (missing || size == 0) throw InputError("it is missing or empty");
    const auto mapping = map_file(path, size);
    std::string_view file(mapping.get(), size);
    if (take_bytes(file, kHeader.size()) != kHeader) throw InputError("it is of another format");
    Model model;
    for_each_array(model, [&](auto& items) { take_array(items, file); });
    const auto scalars = take<Scalars>(file);
    if (!file.empty()) throw InputError("it is too long");
    model.weights = scalars.weights;
    model.language_model.constants = scalars.language_model;
    model.has_reordering = scalars.has_reordering;
    model.storage = mapping;
    return model;
  } catch (const InputError& error) {
    throw InputError(path.string() + ": " + error.what() + ". Compile the model again.");
  }
}

}  // namespace oraclemt
