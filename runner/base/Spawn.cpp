#include "runner/base/Spawn.h"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

namespace phifuzz {

pid_t startFork() {
  pid_t parent = getpid();
  pid_t child = fork();
  // Both do it, since either may be the first to rely on it.
  if (child >= 0)
    setpgid(child, child);
  if (child != 0)
    return child;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent)
    raise(SIGKILL);
  for (int number : {SIGINT, SIGTERM})
    std::signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  return 0;
}

pid_t startProgram(std::span<const std::string> command, const Streams &streams,
                   std::span<const std::string> defaults) {
  if (pid_t child = startFork())
    return child;
  useStreams(streams);
  closeOtherFiles();
  for (const std::string &setting : defaults) {
    size_t equals = setting.find('=');
    setenv(setting.substr(0, equals).c_str(), &setting[equals + 1], 0);
  }
  std::vector<char *> arguments;
  for (const std::string &word : command)
    arguments.push_back(const_cast<char *>(word.c_str()));
  arguments.push_back(nullptr);
  execv(arguments[0], arguments.data());
  dprintf(STDERR_FILENO, "%s", std::strerror(errno));
  _exit(cannotStart);
}

void useStreams(Streams streams) {
  // Where a standard stream was closed, another file has got its number.
  for (int &stream : streams)
    stream = fcntl(stream, F_DUPFD, STDERR_FILENO + 1);
  for (int number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    dup2(streams[number], number);
    close(streams[number]);
  }
}

void closeOtherFiles([[maybe_unused]] int kept) {
  // Only a runner built for an old system lacks it, and holds nothing to leak.
#if __GLIBC_PREREQ(2, 34)
  int first = STDERR_FILENO + 1;
  if (kept >= first) {
    close_range(first, kept - 1, 0);
    first = kept + 1;
  }
  close_range(first, ~0U, 0);
#endif
}

int reap(pid_t child, rusage *usage) {
  int status = 0;
  while (wait4(child, &status, 0, usage) < 0 && errno == EINTR)
    ;
  return status;
}

bool endedFromOutside(int status) {
  int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  return signal == SIGKILL || signal == SIGTERM || signal == SIGINT ||
         signal == SIGHUP;
}

} // namespace phifuzz
