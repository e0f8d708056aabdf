#include "harness/report/Progress.h"

#include "harness/report/Html.h"
#include "harness/report/Text.h"

#include <sys/ioctl.h>
#include <unistd.h>

using llvm::formatv;

namespace phifuzz {

static std::string clockTime(double seconds) {
  auto whole = static_cast<uint64_t>(std::max(seconds, 0.0));
  if (whole < 3600)
    return formatv("{0}:{1:d2}", whole / 60, whole % 60);
  return formatv("{0}:{1:d2}:{2:d2}", whole / 3600, whole / 60 % 60,
                 whole % 60);
}

Progress::Progress(const CampaignOptions &options)
    : options(options), isTerminal(isatty(STDERR_FILENO)) {}

void Progress::erase() {
  if (std::exchange(isDrawn, false))
    llvm::errs() << "\r\x1b[K";
}

void Progress::say(const llvm::Twine &line) {
  erase();
  llvm::errs() << printable(line.str()) + '\n';
}

void Progress::started(const Summary &summary, uint64_t seed) {
  casesBefore = summary.total()["cases"];
  say(formatv("phifuzz: fuzzing {0} with seed {1} and {2} jobs, {3} {4}",
              summary.toolchain, seed, options.jobs,
              casesBefore ? "resuming" : "into", options.folder));
}

void Progress::progressed(const Summary &summary, double seconds) {
  constexpr double secondsBetweenLogLines = 10;
  constexpr double secondsBetweenPages = 20;
  constexpr double secondsBetweenPagesWithNews = 2;
  if (seconds - lastPage >
      (hasNews ? secondsBetweenPagesWithNews : secondsBetweenPages)) {
    lastPage = seconds;
    hasNews = false;
    if (llvm::Error error =
            writeHtmlReport(options.folder, summary, Page::Live))
      warn(llvm::toString(std::move(error)));
  }
  if (!isTerminal && seconds - lastShown < secondsBetweenLogLines)
    return;
  lastShown = seconds;
  Tally tally = summary.total();
  uint64_t cases = tally["cases"] - casesBefore;
  std::string line = clockTime(seconds);
  if (options.time)
    line +=
        ", " + clockTime(options.time->count() / 1000.0 - seconds) + " left";
  else if (options.cases && cases > 0)
    line +=
        ", " + clockTime(seconds * (*options.cases - cases) / cases) + " left";
  line += formatv(" | {0:f0} cases/s | {1} findings | {2}", cases / seconds,
                  summary.findings.size(), describeVerdicts(tally));
  if (!isTerminal)
    return say(line);
  // A line that wraps could not be erased.
  if (winsize size{};
      ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
    line.resize(std::min<size_t>(line.size(), size.ws_col - 1));
  llvm::errs() << "\r" + line + "\x1b[K";
  isDrawn = true;
}

void Progress::found(const std::string &id, const Entry &entry) {
  hasNews = true;
  say(formatv("{0} {1,-5} {2}: {3}", id, entry.finding.known ? "known" : "new",
              nameOf(entry.finding.kind), headline(entry.finding)));
}

void Progress::warn(llvm::StringRef message) {
  say("phifuzz: warning: " + message);
}

} // namespace phifuzz
