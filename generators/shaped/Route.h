#pragma once

#include "generators/Generator.h"
#include "generators/pipeline/PipelineBuilder.h"

namespace phifuzz::gen::shaped {

/// The way of a shaped program down the stack. Each step draws passes that have
/// work in what the program holds by then.
class Route {
public:
  Route(Choices &choices, const GeneratorOptions &options,
        const Case &generated);

  void addSome(unsigned least, unsigned most);
  /// False if steering keeps the program in tosa.
  bool lowerTosa();
  /// False if the program keeps its tensors.
  bool bufferize();
  /// Random passes, and perhaps all of the above.
  void wander();

  Choices &choices;
  PipelineBuilder passes;
};

/// Gives a program of any shaped ops a random route.
void addRoute(Choices &choices, const GeneratorOptions &options,
              Case &generated);

} // namespace phifuzz::gen::shaped
