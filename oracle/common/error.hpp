#pragma once

#include <stdexcept>

namespace oraclemt {

// Something that the user can mend. The message says where, what, and the remedy.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace oraclemt
