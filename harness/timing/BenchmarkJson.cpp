#include "harness/timing/BenchmarkJson.h"

#include "core/Errors.h"
#include "harness/report/Escape.h"
#include "harness/timing/Workloads.h"

#include "llvm/Support/JSON.h"

#include <cmath>
#include <numeric>

namespace json = llvm::json;
using llvm::StringRef;

namespace phifuzz::timing {
namespace {

constexpr int formatVersion = 1;

double mean(const std::vector<double> &values) {
  return std::reduce(values.begin(), values.end()) / values.size();
}

double standardDeviation(const std::vector<double> &values) {
  double centre = mean(values);
  double squares = 0;
  for (double value : values)
    squares += (value - centre) * (value - centre);
  return std::sqrt(squares / (values.size() - 1));
}

const std::pair<StringRef, std::function<double(const std::vector<double> &)>>
    aggregates[] = {
        {"mean", mean}, {"median", median}, {"stddev", standardDeviation}};

void writeTimes(json::OStream &out, Sample sample) {
  out.attribute("real_time", sample.real);
  out.attribute("cpu_time", sample.cpu);
}

void writeSeries(json::OStream &out, const std::string &name, size_t family,
                 size_t instance, const Series &series) {
  auto writeRow = [&](const std::string &rowName, StringRef type,
                      size_t iterations, Sample sample) {
    out.attribute("name", rowName);
    out.attribute("family_index", family);
    out.attribute("per_family_instance_index", instance);
    out.attribute("run_name", name);
    out.attribute("run_type", type);
    out.attribute("repetitions", series.samples.size());
    out.attribute("threads", 1);
    out.attribute("iterations", iterations);
    writeTimes(out, sample);
    out.attribute("time_unit", "ns");
  };
  std::vector<double> real;
  std::vector<double> cpu;
  for (const Sample &sample : series.samples) {
    out.object([&] {
      writeRow(name, "iteration", series.iterations, sample);
      out.attribute("repetition_index", real.size());
    });
    real.push_back(sample.real);
    cpu.push_back(sample.cpu);
  }
  if (series.samples.size() < 2)
    return;
  for (const auto &[aggregate, of] : aggregates)
    out.object([&] {
      writeRow(name + "_" + aggregate.str(), "aggregate", real.size(),
               {of(real), of(cpu)});
      out.attribute("aggregate_name", aggregate);
      out.attribute("aggregate_unit", "time");
    });
}

void writeContext(json::OStream &out, const Timings &timings) {
  out.attribute("date", asUtf8(timings.date));
  out.attribute("host_name", asUtf8(timings.host));
  out.attribute("executable", "phifuzz bench");
  out.attribute("num_cpus", timings.cpus);
  out.attribute("json_schema_version", 1);
  out.attribute("phifuzz_format", formatVersion);
  out.attribute("workload_version", workloadVersion);
  out.attribute("toolchain", asUtf8(timings.toolchain));
  out.attribute("has_cpu_clock", timings.hasCpuClock);
  out.attribute("clock_resolution_ns", timings.resolution);
}

void writeGrowth(json::OStream &out, const Timings &timings) {
  for (const auto &[name, bySize] : timings.benchmarks)
    if (std::optional<Growth> growth = fitGrowth(bySize, timings.resolution))
      out.object([&] {
        out.attribute("name", asUtf8(name));
        out.attribute("exponent", growth->exponent);
        out.attribute("error", growth->error);
        out.attribute("superlinear", growth->isFasterThanProgram);
      });
}

void writeComparison(json::OStream &out, const Comparison &comparison) {
  constexpr StringRef verdicts[] = {"same", "slower", "faster"};
  constexpr StringRef doubts[] = {"", "few-samples", "too-short", "overlap",
                                  "machine"};
  out.attribute("baseline", asUtf8(comparison.baseline));
  out.attribute("clock", comparison.usesCpuClock ? "cpu_time" : "real_time");
  out.attribute("machine_drift", comparison.drift);
  out.attributeArray("changes", [&] {
    for (const Change &change : comparison.changes)
      out.object([&] {
        out.attribute("name", asUtf8(change.benchmark) + "/" +
                                  std::to_string(change.size));
        out.attribute("before_ns", change.before);
        out.attribute("after_ns", change.after);
        out.attribute("change", change.share());
        out.attribute("noise", change.noise);
        out.attribute("verdict", verdicts[change.verdict]);
        if (change.doubt != Change::None)
          out.attribute("doubt", doubts[change.doubt]);
      });
  });
}

/// What is read of an entry of `benchmarks`, and of `skipped`.
struct Row {
  std::string name;
  std::string type;
  int iterations = 0;
  Sample sample;
};
struct Skipped {
  std::string name;
  std::string reason;
};

bool require(bool holds, json::Path path, llvm::StringLiteral otherwise) {
  if (!holds)
    path.report(otherwise);
  return holds;
}

bool fromJSON(const json::Value &value, Skipped &skipped, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("name", skipped.name) &&
         object.map("reason", skipped.reason);
}

bool readSample(const json::Value &value, Sample &sample, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("real_time", sample.real) &&
         object.map("cpu_time", sample.cpu) &&
         require(sample.real >= 0 && sample.cpu >= 0 &&
                     std::isfinite(sample.real + sample.cpu),
                 path, "a time is negative or infinite");
}

bool fromJSON(const json::Value &value, Row &row, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("run_name", row.name) &&
         object.map("run_type", row.type) &&
         object.map("iterations", row.iterations) &&
         require(row.iterations > 0, path, "there is no iteration") &&
         readSample(value, row.sample, path);
}

bool readContext(const json::Value &value, Timings &timings, json::Path path) {
  json::ObjectMapper object(value, path);
  int cpus = 0;
  bool isWhole = object && object.map("date", timings.date) &&
                 object.map("host_name", timings.host) &&
                 object.map("num_cpus", cpus) &&
                 object.map("toolchain", timings.toolchain) &&
                 object.map("has_cpu_clock", timings.hasCpuClock) &&
                 object.map("clock_resolution_ns", timings.resolution);
  timings.cpus = cpus;
  return isWhole &&
         require(timings.resolution > 0, path, "the clock has no resolution");
}

bool readResults(const json::Value &value, Timings &timings, json::Path path) {
  json::ObjectMapper object(value, path);
  std::vector<Row> rows;
  std::vector<Skipped> skipped;
  const json::Array *calibration = value.getAsObject()->getArray("calibration");
  if (!object.map("benchmarks", rows) || !object.map("skipped", skipped) ||
      !require(calibration && !calibration->empty(), path,
               "there is no calibration"))
    return false;
  for (const json::Value &sample : *calibration)
    if (!readSample(sample, timings.calibration.samples.emplace_back(),
                    path.field("calibration")))
      return false;
  for (const Row &row : rows) {
    if (row.type != "iteration")
      continue;
    auto [name, digits] = StringRef(row.name).rsplit('/');
    unsigned size = 0;
    if (!require(!digits.getAsInteger(10, size) && size > 0,
                 path.field("benchmarks"), "a name does not end in a size"))
      return false;
    Series &series = timings.benchmarks[name.str()][size];
    series.iterations = row.iterations;
    series.samples.push_back(row.sample);
  }
  for (const Skipped &each : skipped)
    timings.skipped[each.name] = each.reason;
  return true;
}

} // namespace

std::string formatJson(const Timings &timings,
                       const std::optional<Comparison> &comparison) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  json::OStream out(stream, 2);
  out.object([&] {
    out.attributeObject("context", [&] { writeContext(out, timings); });
    out.attributeArray("benchmarks", [&] {
      for (auto [family, benchmark] : llvm::enumerate(timings.benchmarks))
        for (auto [instance, sized] : llvm::enumerate(benchmark.second))
          writeSeries(
              out, asUtf8(benchmark.first) + "/" + std::to_string(sized.first),
              family, instance, sized.second);
    });
    out.attributeArray("calibration", [&] {
      for (Sample sample : timings.calibration.samples)
        out.object([&] { writeTimes(out, sample); });
    });
    out.attributeArray("skipped", [&] {
      for (const auto &[name, reason] : timings.skipped)
        out.value(
            json::Object{{"name", asUtf8(name)}, {"reason", asUtf8(reason)}});
    });
    out.attributeArray("growth", [&] { writeGrowth(out, timings); });
    if (comparison)
      out.attributeObject("comparison",
                          [&] { writeComparison(out, *comparison); });
  });
  return text + '\n';
}

llvm::Expected<Timings> parseJson(StringRef text, StringRef path) {
  llvm::Expected<json::Value> value = json::parse(text);
  if (!value)
    return badInput(path +
                    ": it is not JSON: " + llvm::toString(value.takeError()));
  const json::Object *top = value->getAsObject();
  const json::Object *context = top ? top->getObject("context") : nullptr;
  std::optional<int64_t> format =
      context ? context->getInteger("phifuzz_format") : std::nullopt;
  if (!format)
    return badInput(path + ": 'phifuzz bench' did not write it");
  if (*format > formatVersion)
    return badInput(path + ": format " + llvm::Twine(*format) +
                    " needs a newer phifuzz");
  if (context->getInteger("workload_version") != workloadVersion)
    return badInput(path + ": it was measured on other workloads than this "
                           "phifuzz has");
  Timings timings;
  json::Path::Root root("run");
  if (!readContext(*top->get("context"), timings,
                   json::Path(root).field("context")) ||
      !readResults(*value, timings, root))
    return badInput(path + ": " + llvm::toString(root.getError()));
  return timings;
}

} // namespace phifuzz::timing
