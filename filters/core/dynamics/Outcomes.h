#pragma once

#include <array>
#include <string>

namespace hebbian
{

/// The values of the array HebbianOutcome.
enum Outcome
{
  NoOutcome = 0,
  BothHigh = 1,
  SecondInputWins = 2,
  FirstInputWins = 3,
  BothLow = 4,
  FirstNumberedOutcome = 5
};

/// The values of the array Status.
enum Status
{
  Settled = 0,
  StillMoving = 1,
  Unbounded = 2
};

inline std::string OutcomeName(int outcome)
{
  static const std::array<const char*, FirstNumberedOutcome> names = { "none", "both high",
    "input 2 wins", "input 1 wins", "both low" };
  return outcome < FirstNumberedOutcome ? names.at(outcome) : "end " + std::to_string(outcome);
}

}
