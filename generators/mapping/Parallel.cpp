#include "generators/mapping/Counters.h"
#include "generators/pipeline/PipelineBuilder.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace phifuzz::gen {
namespace {

/// Keeps the buffer and the launch small.
constexpr unsigned maxDimensions = 4;

class NestWriter {
public:
  NestWriter(Choices &choices, unsigned release)
      : choices(choices), release(release) {}

  Case write();

private:
  void writeLoop();
  void writeBody();
  std::string writeBound(int64_t number, llvm::StringRef feature);
  std::string mapDimension();
  std::string choosePipeline();

  Choices &choices;
  unsigned release;
  Counters counters;
  std::vector<LoopIndex> indices;
  /// Whether the loops carry mappings, or a pass gives them some.
  bool isMapped = false;
  bool isForall = false;
  bool isIllegal = false;
  std::vector<llvm::StringRef> processors = {
      "block_x", "block_y", "block_z", "thread_x", "thread_y", "thread_z"};
  size_t usedProcessors = 0;
};

std::string NestWriter::writeBound(int64_t number, llvm::StringRef feature) {
  if (choices.percent(30) && choices.take(feature))
    return counters.argument(number);
  return counters.constant(number);
}

std::string NestWriter::mapDimension() {
  llvm::StringRef processor = "sequential";
  if (usedProcessors > 0 && choices.percent(15) &&
      choices.take("scf.parallel/duplicate-mapping")) {
    processor = processors[choices.below(usedProcessors)];
    isIllegal = true;
  } else if (usedProcessors < processors.size() &&
             !(choices.percent(30) &&
               choices.take("scf.parallel/sequential"))) {
    processor = processors[usedProcessors++];
  }
  return cat("#gpu.loop_dim_map<processor = ", processor,
             ", map = (d0) -> (d0), bound = (d0) -> (d0)>");
}

void NestWriter::writeLoop() {
  Choices::Scope statementDraws(choices, Part::Statement);
  size_t outer = indices.size();
  std::vector<std::string> names, lows, highs, steps, attributes;
  int64_t rank =
      choices.between(1, std::min<int64_t>(maxDimensions - outer, 3));
  for (int64_t i = 0; i < rank; ++i) {
    int64_t low =
        choices.percent(30) && choices.take("scf.parallel/lower-bound");
    int64_t step =
        1 + (choices.percent(30) && choices.take("scf.parallel/step"));
    int64_t high = low + choices.between(1, 4);
    names.push_back(counters.out.value());
    lows.push_back(writeBound(low, "scf.parallel/dynamic-lower-bound"));
    highs.push_back(writeBound(high, "scf.parallel/dynamic-upper-bound"));
    steps.push_back(writeBound(step, "scf.parallel/dynamic-step"));
    indices.push_back({names.back(), high});
    if (isMapped)
      attributes.push_back(mapDimension());
  }
  counters.out.open(isForall ? "scf.forall (" : "scf.parallel (",
                    llvm::join(names, ", "), ") = (", llvm::join(lows, ", "),
                    ") to (", llvm::join(highs, ", "), ") step (",
                    llvm::join(steps, ", "), ") {");
  writeBody();
  counters.out.close(
      "}",
      isMapped ? cat(" {mapping = [", llvm::join(attributes, ", "), "]}") : "");
  indices.resize(outer);
}

/// What stands beside an inner loop must not run once for each of its threads.
void NestWriter::writeBody() {
  Choices::Scope regionDraws(choices, Part::Region);
  if (indices.size() == maxDimensions || choices.percent(45))
    return counters.count(indices);
  if (choices.percent(20) && choices.take("scf.parallel/effect-before-inner"))
    counters.count(indices);
  writeLoop();
  if (choices.percent(20) && choices.take("scf.parallel/sibling-loops"))
    writeLoop();
  if (choices.percent(20) && choices.take("scf.parallel/effect-after-inner"))
    counters.count(indices);
}

std::string NestWriter::choosePipeline() {
  PipelineBuilder pipeline(choices, release, NotLowered);
  if (isForall)
    pipeline.append("scf-forall-to-parallel");
  if (!isMapped) {
    if (choices.percent(40) && choices.take("scf-parallel-loop-tiling"))
      pipeline.append(cat("func.func(scf-parallel-loop-tiling{"
                          "parallel-loop-tile-sizes=",
                          choices.pick({"2", "3,2", "2,1,3"}), "})"));
    if (!pipeline.tryAdd("gpu-map-parallel-loops", OnLoops))
      pipeline.append("func.func(gpu-map-parallel-loops)");
  }
  pipeline.append("convert-parallel-loops-to-gpu");
  // The invariant can only tell that a loop was left alone if nothing follows.
  if (!isIllegal && choices.percent(25))
    pipeline.tryAdd("canonicalize", OnLoops);
  return pipeline.finish();
}

Case NestWriter::write() {
  isMapped = choices.percent(60);
  isForall = !isMapped && release >= 19 && choices.percent(30) &&
             choices.take("scf-forall-to-parallel");
  choices.shuffle(processors);
  writeLoop();
  Case testCase = counters.finish({});
  testCase.pipeline = choosePipeline();
  return testCase;
}

} // namespace

Case generateParallelNest(Choices &choices, unsigned release) {
  return NestWriter(choices, release).write();
}

} // namespace phifuzz::gen
