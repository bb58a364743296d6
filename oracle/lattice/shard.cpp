#include "lattice/shard.hpp"

#include <algorithm>
#include <cerrno>
#include <limits>

#include "common/mapped_file.hpp"
#include "lattice/bytes.hpp"

namespace oraclemt {
namespace {

constexpr std::string_view kMagic = "oraclemt-lat";
constexpr std::size_t kHeaderSize = kMagic.size() + sizeof kFormatVersion;

}  // namespace

ShardWriter::ShardWriter(std::filesystem::path path)
    : path_(std::move(path)), file_(path_, std::ios::binary) {
  std::string header(kMagic);
  put(header, kFormatVersion);
  write(header);
}

void ShardWriter::add(const std::string& record) {
  check_structure(view_record(record), std::numeric_limits<Token>::max());
  put(table_, ShardEntry{write(record), checksum(record)});
}

ShardInfo ShardWriter::finish() {
  write(table_);
  file_.close();
  return {path_, table_.size() / sizeof(ShardEntry), checksum(table_)};
}

std::uint64_t ShardWriter::write(std::string_view bytes) {
  if (!file_.write(bytes.data(), std::ssize(bytes)).flush()) {
    throw InputError("Cannot write " + path_.string() + ": " + std::strerror(errno) +
                     ". Make room there, and run again.");
  }
  return size_ += bytes.size();
}

Shard::Shard(ShardInfo info, std::size_t vocabulary_size)
    : path_(std::move(info.path)), vocabulary_size_(vocabulary_size) {
  std::error_code missing;
  const std::size_t size = std::filesystem::file_size(path_, missing);
  if (missing) fail("it is missing");
  if (size < kHeaderSize || (size - kHeaderSize) / sizeof(ShardEntry) < info.lattices) {
    fail("it is truncated");
  }
  mapping_ = map_file(path_, size);

  std::string_view table(mapping_.get(), size);
  records_ = take_bytes(table, size - info.lattices * sizeof(ShardEntry));
  std::string_view header = records_;
  if (take_bytes(header, kMagic.size()) != kMagic) fail("it is not a shard of lattices");
  if (const auto version = take<std::uint32_t>(header); version != kFormatVersion) {
    fail("its format is version " + std::to_string(version) + ", not " +
         std::to_string(kFormatVersion));
  }
  if (checksum(table) != info.table_checksum) {
    fail("it is truncated, damaged, or from another store");
  }
  while (!table.empty()) table_.push_back(take<ShardEntry>(table));
  verified_ = std::vector<std::atomic<bool>>(table_.size());
}

Lattice Shard::operator[](std::size_t index) const {
  const std::uint64_t begin = index == 0 ? kHeaderSize : table_[index - 1].end;
  const std::uint64_t end = table_[index].end;
  try {
    if (begin > end || end > records_.size() || begin % 4) throw InputError("it is misplaced");
    const auto record = records_.substr(begin, end - begin);
    const Lattice lattice = view_record(record);
    if (!verified_[index].load(std::memory_order_relaxed)) {
      if (checksum(record) != table_[index].checksum) throw InputError("its checksum differs");
      check_structure(lattice, vocabulary_size_);
      verified_[index].store(true, std::memory_order_relaxed);
    }
    return lattice;
  } catch (const InputError& error) {
    fail("its lattice " + std::to_string(index) + " is damaged: " + error.what());
  }
}

void Shard::fail(const std::string& problem) const {
  throw InputError(path_.string() + ": " + problem + ". Copy or build the store again.");
}

ShardSet::ShardSet(const std::vector<ShardInfo>& shards, std::size_t vocabulary_size)
    : vocabulary_size_(vocabulary_size) {
  for (const ShardInfo& info : shards) {
    ends_.push_back(size() + shards_.emplace_back(info, vocabulary_size).size());
  }
}

Lattice ShardSet::at(std::int64_t index) const {
  const auto position = static_cast<std::size_t>(index);  // a negative one becomes huge
  if (position >= size()) {
    throw std::out_of_range("There is no sentence " + std::to_string(index) + ": the store has " +
                            std::to_string(size()) + ", counted from 0.");
  }
  const auto shard = std::ranges::upper_bound(ends_, position) - ends_.begin();
  return shards_[shard][position - (ends_[shard] - shards_[shard].size())];
}

}  // namespace oraclemt
