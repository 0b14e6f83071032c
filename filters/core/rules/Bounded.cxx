#include "core/solvers/PiecewiseRule.h"

#include <memory>

namespace hebbian
{
namespace
{

/// τ dw/dt = Qw, but a weight on a bound stays there while its drift points outward.
class Bounded final : public PiecewiseRule
{
public:
  explicit Bounded(const Parameters& given)
    : PiecewiseRule(given, given.WeightBounds[0], given.WeightBounds[1], false)
  {
    for (const FixedSet& set : this->FixedSets(this->Bounds))
    {
      if (set.front().Outcome != NoOutcome)
      {
        this->Corners.push_back(set.front());
      }
    }
  }

  State Rate(const State&, const Drive& drive) const override { return { drive.Hebb, 0 }; }
  const std::vector<FixedPoint>& Attractors() const override { return this->Corners; }

private:
  int OutcomeOf(const Vector& w) const override
  {
    const Face face = FaceAlong(w, Vector::Zero(), this->Bounds, this->Inputs);
    return this->Inputs == 2 && face.Free.any() ? NoOutcome : this->OutcomeWithHigh(face.High);
  }

  std::vector<FixedPoint> Corners;
};

}

std::unique_ptr<Rule> MakeBounded(const Parameters& given)
{
  return std::make_unique<Bounded>(given);
}

}
