#include "harness/campaign/Profile.h"

#include "core/Meter.h"
#include "harness/store/State.h"

#include "llvm/Support/JSON.h"

namespace phifuzz {

static constexpr int profileFormat = 1;

std::string formatProfile(const Run &run) {
  uint64_t cases = 0;
  for (const auto &[generator, tally] : run.tallies)
    cases += tally["cases"];
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::json::OStream json(stream, /*IndentSize=*/2);
  json.object([&] {
    json.attribute("format", profileFormat);
    json.attribute("cases", cases);
    json.attribute("seconds", run.seconds);
    json.attribute("cpu_seconds", run.cpuSeconds);
    json.attributeObject("costs", [&] {
      for (size_t i = 0; i < costCount; ++i)
        json.attribute(
            nameOf(Cost(i)),
            std::chrono::duration<double>(readMeter(Cost(i))).count());
    });
  });
  return text + '\n';
}

} // namespace phifuzz
