#pragma once

namespace hebbian
{

/// For a loop that may run long within a job. It costs a look at the clock,
/// and throws Interrupted once the user has aborted or another item has failed.
void HeedAbort();

}
