#include "core/Usage.h"

#include <fstream>
#include <string>
#include <unistd.h>

using namespace std::chrono;

namespace phifuzz {

milliseconds cpuTimeOf(pid_t process) {
  clockid_t clock = 0;
  timespec time{};
  if (clock_getcpuclockid(process, &clock) == 0)
    clock_gettime(clock, &time);
  return duration_cast<milliseconds>(seconds(time.tv_sec) +
                                     nanoseconds(time.tv_nsec));
}

uint64_t residentBytesOf(pid_t process) {
  uint64_t total = 0;
  uint64_t resident = 0;
  std::ifstream("/proc/" + std::to_string(process) + "/statm") >> total >>
      resident;
  return resident * getpagesize();
}

bool overstays(nanoseconds cpuTime, nanoseconds waited, milliseconds timeout) {
  constexpr unsigned waitingFactor = 8;
  return cpuTime > timeout ||
         waited > std::max<milliseconds>(waitingFactor * timeout, 5s);
}

} // namespace phifuzz
