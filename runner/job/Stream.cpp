#include "runner/job/Stream.h"

#include "runner/job/Format.h"

#include <unistd.h>

namespace phifuzz::job {

FILE *takeStdout() {
  FILE *answers = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return answers;
}

bool send(FILE *answers, const Bytes &message) {
  return std::fwrite(message.data(), message.size(), 1, answers) == 1 &&
         std::fflush(answers) == 0;
}

Bytes receive() {
  Bytes message(headerSize);
  message.resize(std::fread(message.data(), 1, message.size(), stdin));
  if (std::optional<size_t> size = payloadSize(message)) {
    message.resize(headerSize + *size);
    message.resize(headerSize +
                   std::fread(message.data() + headerSize, 1, *size, stdin));
  }
  return message;
}

} // namespace phifuzz::job
