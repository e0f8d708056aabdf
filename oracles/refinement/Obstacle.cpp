#include "oracles/refinement/Obstacle.h"

#include "oracles/machine/Lack.h"

namespace phifuzz {

Obstacle Obstacle::from(llvm::Error error) {
  Obstacle obstacle;
  llvm::handleAllErrors(
      std::move(error),
      [&](const machine::Lack &lack) {
        obstacle = {Lack, lack.message(), lack.op};
      },
      [&](const llvm::ErrorInfoBase &other) {
        obstacle = {Other, other.message()};
      });
  return obstacle;
}

} // namespace phifuzz
