#include "generators/common/Type.h"

#include "generators/Writer.h"

namespace phifuzz::gen {

std::string Type::str() const {
  std::string scalar = isIndex() ? "index" : cat(isFloat() ? 'f' : 'i', width);
  return isVector() ? cat("vector<", lanes, 'x', scalar, '>') : scalar;
}

} // namespace phifuzz::gen
