#pragma once

namespace hebbian
{

/// Gives the array HebbianOutcome its colours and legend. The user's own settings take precedence.
void AddOutcomeDefaults();

/// Makes the figures in a state file follow their panel and the mouse again once it is loaded.
void ResumeFiguresOnLoad();

/// Takes deleted proxies out of the figures' property links. ParaView would leave them in, and
/// crash on the next change of a linked property or on saving the state.
void UnlinkOnDelete();

}
