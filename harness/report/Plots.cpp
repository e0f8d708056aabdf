#include "harness/report/Plots.h"

using llvm::formatv;
using llvm::raw_ostream;

namespace phifuzz {
namespace {

using Points = std::vector<std::pair<double, double>>;

/// However long a campaign is, a plot of samples has no more points than this.
constexpr double pointsOfSamples = 100;

void printPlot(raw_ostream &out, llvm::StringRef title, const Points &points,
               double end) {
  constexpr double left = 50, top = 8, width = 300, height = 90;
  double peak = 0;
  for (auto [x, y] : points)
    peak = std::max(peak, y);
  out << "<figure><figcaption>" << title << "</figcaption>";
  if (end == 0 || peak == 0) {
    out << "<p>None.</p></figure>\n";
    return;
  }
  out << formatv(
      R"(<svg viewBox="0 0 360 116" role="img" aria-label="{0}"><path d="M{1} {2}v{3}h{4}"/>)"
      R"(<text x="45" y="14" text-anchor="end">{5:f0}</text><text x="45" y="100" text-anchor="end">0</text>)"
      R"(<text x="350" y="113" text-anchor="end">{6}</text><polyline points=")",
      title, left, top, height, width, peak, shortTime(end));
  for (auto [x, y] : points)
    out << formatv("{0:f1},{1:f1} ", left + std::min(x / end, 1.0) * width,
                   top + (1 - y / peak) * height);
  out << "\"/></svg></figure>\n";
}

/// Not from the samples, since a shard's count only its own findings.
Points findingsOverTime(const Summary &summary) {
  std::vector<double> times;
  times.reserve(summary.findings.size());
  for (const auto &[id, entry] : summary.findings)
    times.push_back(entry.firstSeconds);
  std::ranges::sort(times);
  Points points{{0, 0}};
  for (auto [before, time] : llvm::enumerate(times))
    points.insert(points.end(), {{time, before}, {time, before + 1}});
  points.emplace_back(summary.seconds, times.size());
  return points;
}

} // namespace

std::string shortTime(double seconds) {
  if (seconds < 120)
    return formatv("{0:f0} s", seconds);
  if (seconds < 7200)
    return formatv("{0:f0} min", seconds / 60);
  return formatv("{0:f1} h", seconds / 3600);
}

void printPlots(raw_ostream &out, const Summary &summary) {
  Points blocks{{0, 0}};
  Points speed;
  Sample last;
  double step = std::max(1.0, summary.seconds / pointsOfSamples);
  for (const Sample &sample : summary.timeline) {
    double elapsed = sample.seconds - last.seconds;
    if (elapsed < step)
      continue;
    blocks.emplace_back(sample.seconds, sample.blocks);
    double rate = (sample.cases - last.cases) / elapsed;
    if (speed.empty())
      speed.emplace_back(0, rate);
    speed.emplace_back(sample.seconds, rate);
    last = sample;
  }
  blocks.emplace_back(summary.seconds, summary.coverage.blocks);
  out << "<div class=\"plots\">\n";
  printPlot(out, "Findings", findingsOverTime(summary), summary.seconds);
  printPlot(out, "Blocks covered", blocks, summary.seconds);
  printPlot(out, "Cases per second", speed, summary.seconds);
  out << "</div>\n";
}

} // namespace phifuzz
