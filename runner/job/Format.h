#pragma once

#include "runner/job/Job.h"

#include <optional>
#include <span>

/// The bytes of jobs and answers. A stream is a plain sequence of messages,
/// each with its own header, so a file of jobs reads the same as a pipe. All
/// numbers are little-endian.
namespace phifuzz::job {

/// Raise it with every change to what is written.
constexpr uint32_t formatVersion = 1;

/// A header holds a magic number, the version, the kind of message and the size
/// of the rest.
constexpr size_t headerSize = 16;
constexpr size_t maxMessageSize = size_t{1} << 30;

/// Starts the message of a job that the validation layer has failed.
constexpr const char *validationPrefix = "the validation layer complains: ";

Bytes encode(const Job &job);
Bytes encode(const Result &result);
Bytes encode(const std::vector<Device> &devices);

/// How many bytes follow the header that `bytes` start with, or nothing if it
/// is none of this version.
std::optional<size_t> payloadSize(std::span<const uint8_t> bytes);

/// Each reads one whole message, and fails for anything but one of its kind.
[[nodiscard]] bool decode(std::span<const uint8_t> message, Job &job);
[[nodiscard]] bool decode(std::span<const uint8_t> message, Result &result);
[[nodiscard]] bool decode(std::span<const uint8_t> message,
                          std::vector<Device> &devices);

} // namespace phifuzz::job
