#include "harness/timing/Benchmarks.h"

#include "passes/Passes.h"

using llvm::StringRef;

namespace phifuzz::timing {
namespace {

/// The first row with a part of a pass's name gives its workload.
constexpr std::pair<StringRef, StringRef> workloadByName[] = {
    {"convert-gpu-to-spirv", "converted"},
    {"-to-spirv", "kernel"},
    {"convert-gpu-to-", "outlined"},
    {"map-memref-spirv", "kernel"},
    {"spirv-", "spirv"},
    {"convert-parallel-loops-to-gpu", "mapped"},
    {"convert-linalg-to", "buffers"},
    {"affine", "affine"},
    {"scf-parallel", "parallel"},
    {"scf-forall", "parallel"},
    {"gpu-map", "parallel"},
    {"gpu-async", "outlined"},
    {"gpu-", "launches"},
    {"one-shot-bufferize", "tensors"},
    {"tensor", "tensors"},
    {"linalg", "tensors"},
    {"buffer", "buffers"},
    {"allocation", "buffers"},
    {"symbol-", "calls"},
    {"function", "calls"},
    {"inline", "calls"},
    {"lift-cf", "blocks"}};

/// The passes that know no dialect take other paths on each of these.
constexpr StringRef generalPasses[] = {"canonicalize", "cse", "sccp"};
constexpr StringRef generalWorkloads[] = {"loops", "blocks", "calls", "spirv"};

const Workload &findWorkload(StringRef name) {
  return *llvm::find_if(allWorkloads(), [&](const Workload &workload) {
    return workload.name == name;
  });
}

StringRef workloadFor(const PassRow &row) {
  for (auto [part, workload] : workloadByName)
    if (row.name.contains(part))
      return workload;
  return (row.phases & ~OnShaped) == OnTensors ? "tensors" : "loops";
}

Benchmark benchmarkOf(const PassStep &pass, const Workload &workload) {
  return {pass.name + "/" + workload.name.str(), &workload,
          llvm::cantFail(parsePipeline(workload.preparation)), pass};
}

/// The pass with its defaults, but for the options that it needs.
PassStep stepOf(const PassRow &row, StringRef workload) {
  PassStep step{.name = row.name.str()};
  if (workload == "spirv")
    step.anchors = {"spirv.module"};
  else if (!row.anchor.empty())
    step.anchors = {row.anchor.str()};
  for (const PassOption &option : row.options)
    if (option.required)
      step.options.push_back((option.name + "=" + option.values.front()).str());
  return step;
}

} // namespace

std::vector<Benchmark> stockBenchmarks() {
  std::vector<Benchmark> benchmarks;
  for (const PassRow &row : allPasses()) {
    // The time of the first is that of a script. No workload suits the others.
    if (row.name.starts_with("transform") || row.name.starts_with("test-") ||
        row.name.starts_with("tosa-") || row.name.contains("spirv-to") ||
        (row.phases && !(row.phases & ~(OnShaped | OnTosa))))
      continue;
    StringRef own = workloadFor(row);
    for (StringRef workload : llvm::is_contained(generalPasses, row.name)
                                  ? llvm::ArrayRef(generalWorkloads)
                                  : llvm::ArrayRef(own))
      benchmarks.push_back(
          benchmarkOf(stepOf(row, workload), findWorkload(workload)));
  }
  return benchmarks;
}

std::vector<Benchmark> benchmarksOf(llvm::ArrayRef<PassStep> passes,
                                    llvm::ArrayRef<Workload> workloads) {
  std::vector<Benchmark> benchmarks;
  llvm::StringMap<unsigned> uses;
  for (auto [position, pass] : llvm::enumerate(passes)) {
    unsigned use = ++uses[pass.name];
    for (const Workload &workload : workloads) {
      Benchmark &added = benchmarks.emplace_back(benchmarkOf(pass, workload));
      llvm::append_range(added.before, passes.take_front(position));
      if (use > 1)
        added.name.insert(pass.name.size(), "#" + std::to_string(use));
    }
  }
  return benchmarks;
}

} // namespace phifuzz::timing
