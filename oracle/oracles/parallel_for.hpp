#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace oraclemt {

// Calls task(0) to task(count - 1), each once. An exception in any task reaches the caller.
template <class Task>
void parallel_for(std::size_t count, std::size_t threads, const Task& task) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < count; index = next++) task(index);
  };
  std::vector<std::future<void>> helpers;
  for (std::size_t thread = 1; thread < std::min(threads, count); ++thread) {
    helpers.push_back(std::async(std::launch::async, work));
  }
  work();
  for (auto& helper : helpers) helper.get();
}

}  // namespace oraclemt
