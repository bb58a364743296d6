#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <memory>

#include "common/error.hpp"

namespace oraclemt {

// Read-only, so that processes share the pages.
inline std::shared_ptr<const char> map_file(const std::filesystem::path& path, std::size_t size) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  void* address = file < 0 ? MAP_FAILED : mmap(nullptr, size, PROT_READ, MAP_SHARED, file, 0);
  const int cause = errno;
  if (file >= 0) close(file);
  if (address == MAP_FAILED) {
    throw InputError("Cannot read " + path.string() + ": " + std::strerror(cause) + ".");
  }
  return {static_cast<const char*>(address), [=](const char*) { munmap(address, size); }};
}

}  // namespace oraclemt
