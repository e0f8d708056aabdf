#pragma once

#include "runner/job/Fields.h"

/// What a bundle holds, and what comes of running it on a device. A change to
/// any `fields` here needs a new `formatVersion` in Files.h.
namespace phifuzz::bundle {

using job::Bytes;

/// What one buffer may hold after a dispatch.
struct Allowed {
  enum Kind : uint8_t { Integer, Float, BFloat };
  Kind kind = Integer;
  /// The bytes of an element: 1, 2, 4 or 8.
  uint8_t size = 4;
  /// Whole elements. What the buffer holds beyond them is not compared.
  Bytes values;
  /// The bits of `values` that may be anything. Empty if there are none.
  Bytes open;
  /// For each float, the upper 16 bits of the double by which it may be off.
  /// Empty if all are exact.
  std::vector<uint16_t> errors;

  bool operator==(const Allowed &) const = default;
};

/// A job, and what it may give.
struct Launch {
  /// Those for which this holds. Empty if the binary cannot tell them apart.
  std::vector<uint32_t> subgroupSizes;
  job::Job job;
  /// By input set and binding.
  std::vector<std::vector<Allowed>> allowed;
};

/// What the allowed values of a case are those of.
enum class Basis : uint32_t {
  /// A binary that refines its source. Any other value is the driver's fault.
  RightBinary,
  /// The source, where its binary is wrong. Any other value confirms that.
  Source,
  /// Kernels whose results make the host code around them go wrong. These very
  /// values confirm that.
  WrongBinary,
};

/// What a device is to do for one case.
struct Work {
  Basis basis = Basis::RightBinary;
  std::vector<Launch> launches;
};

/// One labelled line under a finding.
struct Line {
  std::string label, text;
};

/// The compiler's wrong result in a case, as phifuzz blamed it.
struct Miscompilation {
  std::string headline, pass, pattern, op, typeClass, cause, summary;
  std::vector<Line> evidence;
};

/// All that a campaign needs to make a finding of a case.
struct Subject {
  std::string name;
  /// The case file.
  std::string text;
  uint32_t ops = 0;
  /// The SPIR-V ops of its compiled program, each once.
  std::vector<std::string> opNames;
  /// If the case is reduced, what a driver's wrong result would be put down to.
  std::string soleSuspect;
  /// Empty for `Basis::RightBinary`.
  Miscompilation miscompilation;
};

struct Case {
  Subject subject;
  Work work;
};

/// The compiler that made a bundle's binaries.
struct Origin {
  std::string toolchain, buildStamp, replayOptions;
  std::vector<std::string> knownIds;
};

enum class Verdict : uint32_t {
  Agrees,
  /// These three are the driver's fault, and have happened twice.
  Differs,
  Crashes,
  Hangs,
  /// These two are for a miscompiled case.
  Confirms,
  DoesNotConfirm,
  /// The device cannot run the case. From here on, nothing is known of it.
  Skipped,
  /// It went wrong in a way that is nobody's proven fault.
  Inconclusive,
};

/// What one device did with one case.
struct Outcome {
  /// The case's place in its bundle, from 1.
  uint32_t number = 0;
  /// Without its text, unless there is a finding to make of it.
  Subject subject;
  Verdict verdict = Verdict::Agrees;
  std::string summary;
  std::vector<Line> evidence;
  uint32_t milliseconds = 0;
};

/// One run of a bundle on one device.
struct Session {
  /// Unique across machines, and sorting by time.
  std::string id;
  /// As the command line named it.
  std::string bundle;
  Origin origin;
  job::Device device;
};

void fields(auto &stream, Allowed &x) {
  stream(x.kind, x.size, x.values, x.open, x.errors);
}
void fields(auto &stream, Launch &x) {
  stream(x.subgroupSizes, x.job, x.allowed);
}
void fields(auto &stream, Work &x) { stream(x.basis, x.launches); }
void fields(auto &stream, Line &x) { stream(x.label, x.text); }
void fields(auto &stream, Miscompilation &x) {
  stream(x.headline, x.pass, x.pattern, x.op, x.typeClass, x.cause, x.summary,
         x.evidence);
}
void fields(auto &stream, Subject &x) {
  stream(x.name, x.text, x.ops, x.opNames, x.soleSuspect, x.miscompilation);
}
void fields(auto &stream, Case &x) { stream(x.subject, x.work); }
void fields(auto &stream, Origin &x) {
  stream(x.toolchain, x.buildStamp, x.replayOptions, x.knownIds);
}
void fields(auto &stream, Outcome &x) {
  stream(x.number, x.subject, x.verdict, x.summary, x.evidence, x.milliseconds);
}
void fields(auto &stream, Session &x) {
  stream(x.id, x.bundle, x.origin, x.device);
}

} // namespace phifuzz::bundle
