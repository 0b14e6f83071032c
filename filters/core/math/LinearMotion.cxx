#include "core/math/LinearMotion.h"

namespace hebbian
{

template <class Coordinate>
ExponentialSum LinearMotion::Course(const Coordinate& of) const
{
  ExponentialSum sum;
  sum.Start = of(this->Start);
  sum.Velocity = of(this->Velocity);
  sum.Offset = of(this->Fixed);
  for (int k = 0; k < this->Count; ++k)
  {
    const Term& term = this->Terms[k];
    sum.Add({ term.Rate, term.Gap, of(term.Slope), of(term.Part), of(term.Rest) });
  }
  return sum;
}

LinearMotion::LinearMotion(const Matrix& q, const Spectrum& spectrum, const Matrix& free,
  const Vector& start, double direction, bool dropGrowth)
  : Start(start)
  , Velocity(direction * Apply(free, Apply(q, start)))
  , Fixed(Apply(Matrix::Identity() - free, start))
{
  const Vector forcing = Apply(q, this->Fixed);
  const std::size_t modes = spectrum.size();
  for (std::size_t k = 0; k < modes; ++k)
  {
    const Mode& mode = spectrum[direction > 0 ? k : modes - 1 - k];
    const Vector part = mode.PartOf(start);
    const Vector push = direction * mode.PartOf(forcing);
    if (part.isZero(0) && push.isZero(0))
    {
      continue;
    }
    Term& term = this->Terms[this->Count++];
    term.Gap = direction * mode.Gap;
    term.Rate = dropGrowth ? term.Gap - this->Terms[0].Gap : direction * mode.Rate;
    term.Part = part;
    term.Slope = term.Rate * part + push;
    term.Rest = term.Rate < 0 ? Vector(push / -term.Rate) : part;
  }
  if (dropGrowth)
  {
    this->Velocity.setZero();
    for (int k = 0; k < this->Count; ++k)
    {
      this->Velocity += this->Terms[k].Slope;
    }
  }
  for (int i = 0; i < 3; ++i)
  {
    this->Weights[i] = this->Course([i](const Vector& v) { return v[i]; });
  }
}

ExponentialSum LinearMotion::Along(const Vector& row) const
{
  return this->Course([&](const Vector& v) { return row.dot(v); });
}

}
