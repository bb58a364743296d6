#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "common/error.hpp"

namespace oraclemt {

static_assert(std::endian::native == std::endian::little, "stored numbers are little-endian");

template <class Value>
void put(std::string& bytes, const Value& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

inline std::string_view take_bytes(std::string_view& bytes, std::size_t count) {
  if (count > bytes.size()) throw InputError("it ends too early");
  const auto head = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return head;
}

template <class Value>
Value take(std::string_view& bytes) {
  Value value;
  std::memcpy(&value, take_bytes(bytes, sizeof value).data(), sizeof value);
  return value;
}

// FNV-1a over 32-bit words. Each step is a bijection, so a change within one word always shows.
inline std::uint64_t checksum(std::string_view bytes) {
  std::uint64_t sum = 0xcbf29ce484222325;
  while (!bytes.empty()) sum = (sum ^ take<std::uint32_t>(bytes)) * 0x100000001b3;
  return sum;
}

}  // namespace oraclemt
