#include "harness/timing/Timer.h"

#include "core/Errors.h"
#include "harness/compile/external/Compilation.h"
#include "harness/compile/external/Spellings.h"

using llvm::ArrayRef;
using llvm::StringRef;

namespace phifuzz::timing {
namespace {

using namespace external;

/// `--mlir-timing` prints seconds to four places.
constexpr double reportResolution = 1e5;

/// The nanoseconds of the outermost nested pipeline in a timing report, from a
/// line such as `0.0123 ( 40.1%)  'builtin.module' Pipeline`.
std::optional<double> readPipelineTime(StringRef report) {
  for (StringRef line : llvm::split(report, '\n'))
    if (double seconds = 0; line.ends_with("' Pipeline") &&
                            !line.ltrim().split(' ').first.getAsDouble(seconds))
      return seconds * 1e9;
  return std::nullopt;
}

/// Reads the tool's own timers, which know only real time.
class ExternalTimer : public Timer {
public:
  explicit ExternalTimer(Tool tool) : tool(std::move(tool)) {}

  Timings describe() const override {
    return {.toolchain = "MLIR " + tool.version,
            .hasCpuClock = false,
            .resolution = reportResolution};
  }
  llvm::Expected<std::vector<Sample>> time(const Benchmark &benchmark,
                                           ArrayRef<Load> loads) override;

private:
  llvm::Error checkDone(const Answer &answer, const Pipeline &passes,
                        StringRef who) const;
  llvm::Expected<std::string> prepare(const Benchmark &benchmark,
                                      unsigned size);

  Tool tool;
  /// As the tool prints them, by shape, size and the passes run so far.
  std::map<std::tuple<const RepeatedPiece *, unsigned, std::string>, Answer>
      prepared;
};

llvm::Error ExternalTimer::checkDone(const Answer &answer,
                                     const Pipeline &passes,
                                     StringRef who) const {
  if (answer.status == Answer::Done)
    return llvm::Error::success();
  if (answer.status == Answer::Died)
    return broken(who + " crashes");
  if (answer.status == Answer::TimedOut)
    return broken(who + " runs out of time or memory");
  auto onNothing = compileAll(tool, Job{"module {}", passes, {}});
  if (!onNothing)
    return onNothing.takeError();
  if (!onNothing->front().badPipeline.empty())
    return badInput(onNothing->front().badPipeline);
  return broken(who + " fails: " + firstComplaint(answer).message);
}

llvm::Expected<std::string> ExternalTimer::prepare(const Benchmark &benchmark,
                                                   unsigned size) {
  auto [known, isNew] = prepared.try_emplace(
      {benchmark.workload->shape, size, formatPasses(benchmark.before)});
  if (isNew) {
    auto answers =
        tool.run(Job{spellFor(tool.release, benchmark.workload->write(size)),
                     benchmark.before,
                     {.generic = true, .allowUnregistered = true}});
    if (!answers)
      return answers.takeError();
    known->second = std::move(answers->front());
  }
  if (llvm::Error error =
          checkDone(known->second, benchmark.before, "preparing the workload"))
    return error;
  return known->second.output;
}

llvm::Expected<std::vector<Sample>>
ExternalTimer::time(const Benchmark &benchmark, ArrayRef<Load> loads) {
  Pipeline spelled = spellFor(tool.release, benchmark.pass);
  if (spelled.empty())
    return badInput("the release has no " + benchmark.pass.name);
  // Nested, the pass has one timer for all the copies.
  PassStep nested = benchmark.pass;
  nested.anchors.insert(nested.anchors.begin(), "builtin.module");
  // The first section only brings the pass's code into memory.
  std::vector<Load> sections = {{loads.front().size, 1}};
  llvm::append_range(sections, loads);
  std::vector<Job> jobs;
  for (Load load : sections) {
    llvm::Expected<std::string> program = prepare(benchmark, load.size);
    if (!program)
      return program.takeError();
    for (const std::string &anchor : spelled.front().anchors)
      if (!StringRef(*program).contains('"' + anchor + '"'))
        return broken("the workload has no " + anchor);
    std::vector<StringRef> copies(load.copies, *program);
    jobs.push_back({"module {\n" + llvm::join(copies, "") + "}\n",
                    {nested},
                    {.generic = true,
                     .verifyEach = false,
                     .allowUnregistered = true,
                     .timing = true}});
  }
  llvm::Expected<std::vector<Answer>> answers = tool.run(jobs);
  if (!answers)
    return answers.takeError();

  std::vector<Sample> samples;
  for (const Answer &answer : llvm::drop_begin(*answers)) {
    if (llvm::Error error = checkDone(answer, {benchmark.pass}, "it"))
      return error;
    std::optional<double> time = readPipelineTime(answer.errors);
    if (!time)
      return broken("the tool reports no time for it");
    samples.push_back({*time, *time});
  }
  return samples;
}

} // namespace

llvm::Expected<std::unique_ptr<Timer>>
createExternalTimer(const ToolchainOptions &options) {
  llvm::Expected<Tool> tool = Tool::probe(options);
  if (!tool)
    return tool.takeError();
  if (!tool->hasFlag("mlir-timing"))
    return broken(options.mlirOpt +
                  " has no --mlir-timing to time passes with");
  return std::make_unique<ExternalTimer>(std::move(*tool));
}

} // namespace phifuzz::timing
