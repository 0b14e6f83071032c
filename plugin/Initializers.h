#pragma once

namespace hebbian
{

/// Gives the array HebbianOutcome its colours and legend. The user's own settings take precedence.
void AddOutcomeDefaults();

/// Makes the figures in a state file follow their panel and the mouse again once it is loaded.
void ResumeFiguresOnLoad();

}
