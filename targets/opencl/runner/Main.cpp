// phifuzz-opencl: runs phifuzz's jobs on the OpenCL devices that take SPIR-V.

#include "runner/job/Format.h"
#include "runner/job/Stream.h"
#include "targets/opencl/runner/OpenCl.h"

#include <cstdlib>
#include <string_view>

using namespace phifuzz;

static int serve(runner::OpenClDevice &device, FILE *answers) {
  bool sent = job::send(answers, job::encode(std::vector{device.description}));
  for (job::Job job; sent && job::decode(job::receive(), job);)
    sent = job::send(answers, job::encode(device.run(job)));
  return sent ? 0 : 3;
}

int main(int argc, char **argv) {
  bool describes = argc == 2 && std::string_view(argv[1]) == "--describe";
  if (!describes && (argc != 3 || std::string_view(argv[1]) != "--serve")) {
    std::fputs("usage: phifuzz-opencl --describe | --serve DEVICE\n"
               "phifuzz starts this program itself.\n",
               stderr);
    return 2;
  }
  // No binary comes twice, and each core has a worker already.
  setenv("POCL_KERNEL_CACHE", "0", 0);
  setenv("POCL_CPU_MAX_CU_COUNT", "1", 0);
  FILE *answers = job::takeStdout();
  if (!answers)
    return 3;
  std::vector<job::Device> all;
  for (const auto &device : runner::OpenClDevice::findAll()) {
    if (!describes && device->description.uuid == argv[2])
      return serve(*device, answers);
    all.push_back(device->description);
  }
  if (describes)
    return job::send(answers, job::encode(all)) ? 0 : 3;
  std::fprintf(stderr, "phifuzz-opencl: there is no device '%s'\n", argv[2]);
  return 2;
}
