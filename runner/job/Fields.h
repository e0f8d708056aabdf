#pragma once

#include "runner/base/Codec.h"
#include "runner/job/Job.h"

/// The fields of each record, in the order of the job format.
namespace phifuzz::job {

using wire::deserialize;
using wire::serialize;

void fields(auto &stream, Job &job) {
  stream(job.words, job.entry, job.grid, job.specConstants, job.bindings,
         job.inputs);
}

void fields(auto &stream, Result &result) {
  stream(result.status, result.message, result.outputs);
}

void fields(auto &stream, Device &device) {
  stream(device.name, device.driver, device.uuid, device.subgroupSize,
         device.spirvVersion, device.capabilities, device.extensions,
         device.subgroupExtendedTypes);
}

} // namespace phifuzz::job
