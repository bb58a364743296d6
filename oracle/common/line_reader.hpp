#pragma once

#include <algorithm>
#include <charconv>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "common/error.hpp"

namespace oraclemt {

// Lines of a text that arrives in blocks, so that the caller owns decompression and decoding.
class LineReader {
 public:
  // Each block ends with a newline; an empty block ends the text.
  using NextBlock = std::function<std::string()>;

  LineReader(std::string name, NextBlock next_block)
      : name_(std::move(name)), next_block_(std::move(next_block)) {}

  // The view lasts until the next call.
  std::optional<std::string_view> next() {
    if (position_ >= block_.size()) {
      block_ = next_block_();
      position_ = 0;
      if (block_.empty()) return std::nullopt;
    }
    const auto rest = std::string_view(block_).substr(position_);
    const auto line = rest.substr(0, rest.find('\n'));
    position_ += line.size() + 1;
    ++line_number_;
    return line;
  }

  [[noreturn]] void fail(const std::string& problem) const {
    throw InputError(name_ + ":" + std::to_string(line_number_) + ": " + problem);
  }

  template <class Number>
  Number number(std::string_view text) const {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) {
      fail("found '" + std::string(text) + "' where a number belongs. Write the file again.");
    }
    return value;
  }

 private:
  std::string name_;
  NextBlock next_block_;
  std::string block_;
  std::size_t position_ = 0;
  std::size_t line_number_ = 0;
};

// Removes the first word from `text` and returns it; empty once there is none.
inline std::string_view take_word(std::string_view& text) {
  const auto is_blank = [](char byte) { return byte == ' ' || byte == '\t'; };
  const auto begin = std::find_if_not(text.begin(), text.end(), is_blank);
  const auto end = std::find_if(begin, text.end(), is_blank);
  text = {end, text.end()};
  return {begin, end};
}

// Removes everything up to and including `separator`, and returns what stood before it.
inline std::string_view take_until(std::string_view& text, std::string_view separator) {
  const auto head = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), head.size() + separator.size()));
  return head;
}

}  // namespace oraclemt
