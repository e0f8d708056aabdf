#pragma once

namespace phifuzz {

/// Makes this process the heir of descendants whose parents die, however they
/// have detached themselves. What it has started before is not its business: a
/// shell leaves it the `tee` of `phifuzz > >(tee log)`.
void becomeHeir();

/// Kills all descendants of an heir, and waits for their ends. Those at work
/// get up to two seconds, since one may be passing on a tool's last output.
void endDescendants();

} // namespace phifuzz
