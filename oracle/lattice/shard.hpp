// The files of a lattice store that hold the lattices. See docs/formats.md.
#pragma once

#include <atomic>
#include <filesystem>
#include <fstream>
#include <memory>
#include <vector>

#include "lattice/record.hpp"

namespace oraclemt {

inline constexpr std::uint32_t kFormatVersion = 1;

struct ShardEntry {
  std::uint64_t end, checksum;  // of one record; it begins where the one before it ends
};

// What a store's index keeps of a shard. The checksum ties the two together.
struct ShardInfo {
  std::filesystem::path path;
  std::size_t lattices;
  std::uint64_t table_checksum;
};

class ShardWriter {
 public:
  explicit ShardWriter(std::filesystem::path path);
  void add(const std::string& record);
  ShardInfo finish();

 private:
  std::uint64_t write(std::string_view bytes);

  std::filesystem::path path_;
  std::ofstream file_;
  std::uint64_t size_ = 0;
  std::string table_;
};

// Memory-mapped, so opening reads only the table and processes share the pages.
// Each lattice is verified when it is first used. Safe to read from several threads.
class Shard {
 public:
  Shard(ShardInfo info, std::size_t vocabulary_size);
  std::size_t size() const { return table_.size(); }
  Lattice operator[](std::size_t index) const;

 private:
  [[noreturn]] void fail(const std::string& problem) const;

  std::filesystem::path path_;
  std::size_t vocabulary_size_;
  std::shared_ptr<const char> mapping_;
  std::string_view records_;  // the file up to its table
  std::vector<ShardEntry> table_;
  mutable std::vector<std::atomic<bool>> verified_;
};

// The shards of a store, as one sequence of lattices.
class ShardSet {
 public:
  ShardSet(const std::vector<ShardInfo>& shards, std::size_t vocabulary_size);
  std::size_t size() const { return ends_.empty() ? 0 : ends_.back(); }
  std::size_t vocabulary_size() const { return vocabulary_size_; }
  Lattice at(std::int64_t index) const;

 private:
  std::size_t vocabulary_size_;
  std::vector<Shard> shards_;
  std::vector<std::size_t> ends_;
};

}  // namespace oraclemt
