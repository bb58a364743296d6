#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace oraclemt {

// Calls task(0) to task(count - 1), each once. An exception in any task reaches the caller.
template <class Task>
void parallel_for(std::size_t count, std::size_t threads, const Task& task) {
  threads = std::min(threads, count);
  // A task can be shorter than passing the counter between cores, so threads take several.
  const std::size_t share = 1 + count / (64 * threads + 1);
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t begin; (begin = next.fetch_add(share)) < count;) {
      for (std::size_t index = begin; index < std::min(begin + share, count); ++index) task(index);
    }
  };
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < threads) helpers.push_back(std::async(std::launch::async, work));
  work();
  for (auto& helper : helpers) helper.get();
}

}  // namespace oraclemt
