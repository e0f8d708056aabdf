// It is also loaded into tools, so it needs nothing but the C library.

#include "runner/base/Orphans.h"

#include "runner/base/Spawn.h"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <dirent.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace phifuzz {
namespace {

/// The process groups of the children that the heir had from the start.
std::array<pid_t, 64> foreignGroups;
size_t foreignCount = 0;

struct Process {
  pid_t id = 0, parent = 0, group = 0;
  char state = 'X';
};

/// Without a parent if it is gone.
Process lookUp(pid_t id) {
  char text[256];
  std::snprintf(text, sizeof text, "/proc/%d/stat", id);
  int file = open(text, O_RDONLY | O_CLOEXEC);
  text[std::max<ssize_t>(read(file, text, sizeof text - 1), 0)] = 0;
  close(file);
  // Its name comes first, and may hold any character.
  char *rest = std::strrchr(text, ')');
  if (!rest || std::strlen(rest) < std::strlen(") S "))
    return {id};
  Process process{.id = id, .state = rest[2]};
  process.parent = std::strtol(rest + 3, &rest, 10);
  process.group = std::strtol(rest, nullptr, 10);
  return process;
}

bool hasChild(idtype_t kind, pid_t id = 0) {
  siginfo_t ignored;
  return waitid(kind, id, &ignored, WEXITED | WNOHANG | WNOWAIT) == 0;
}

void forEachProcess(auto visit) {
  DIR *folder = hasChild(P_ALL) ? opendir("/proc") : nullptr;
  if (!folder)
    return;
  while (const dirent *entry = readdir(folder))
    if (pid_t id = std::strtol(entry->d_name, nullptr, 10))
      visit(lookUp(id));
  closedir(folder);
}

/// The kernel is asked as well, since /proc may be of another namespace.
bool isOwnChild(const Process &process) {
  return process.parent == getpid() && hasChild(P_PID, process.id) &&
         std::count(foreignGroups.begin(), foreignGroups.begin() + foreignCount,
                    process.group) == 0;
}

bool isOwnDescendant(Process process) {
  while (process.parent > 0 && process.parent != getpid())
    process = lookUp(process.parent);
  return isOwnChild(process);
}

double secondsNow() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

/// One look can miss work that passes from one process to the next.
void waitUntilIdle() {
  constexpr unsigned microsecondsPerLook = 5000;
  double deadline = secondsNow() + 2;
  for (unsigned idle = 0; idle < 2 && secondsNow() < deadline;) {
    bool anyLives = false, anyWorks = false;
    forEachProcess([&](const Process &process) {
      if (process.state == 'Z' || !isOwnDescendant(process))
        return;
      anyLives = true;
      anyWorks |= process.state == 'R' || process.state == 'D';
    });
    if (!anyLives)
      return;
    idle = anyWorks ? 0 : idle + 1;
    usleep(microsecondsPerLook);
  }
}

} // namespace

void becomeHeir() {
  foreignCount = 0;
  forEachProcess([](const Process &process) {
    if (isOwnChild(process) && foreignCount < foreignGroups.size())
      foreignGroups[foreignCount++] = process.group;
  });
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void endDescendants() {
  waitUntilIdle();
  // The end of each child makes children of its own.
  for (bool any = true; any;) {
    any = false;
    forEachProcess([&](const Process &process) {
      if (!isOwnChild(process) || kill(process.id, SIGKILL) != 0)
        return;
      reap(process.id);
      any = true;
    });
  }
}

} // namespace phifuzz
