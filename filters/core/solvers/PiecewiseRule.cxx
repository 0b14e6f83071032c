#include "core/solvers/PiecewiseRule.h"

namespace hebbian
{
namespace
{

// The cost of one piece, in evaluations of a simple rule.
constexpr double WorkPerPiece = 20;

// These flows climb wᵀQw, so a path visits few faces. This only stops a cycle made by rounding.
constexpr int MostPieces = 200;

}

PiecewiseRule::PiecewiseRule(const Parameters& given, double lower, double upper, bool keepSum)
  : Rule(given, lower, upper)
{
  for (std::size_t bits = 0; bits <= AllWeights(this->Inputs).to_ulong(); ++bits)
  {
    const WeightSet free(bits);
    System& system = this->Systems[bits];
    system.Projector = ProjectorOnto(free, keepSum);
    system.Modes = SpectrumOf(this->Q, free, keepSum);
    system.Drifts = this->Q;
    if (keepSum && free.any())
    {
      const Eigen::RowVector3d total = (ProjectorOnto(free, false) * this->Q).colwise().sum();
      system.Drifts.topRows(this->Inputs).rowwise() -= total / static_cast<double>(free.count());
    }
  }
}

LinearMotion PiecewiseRule::MotionOn(const Face& face, const Vector& start, double direction) const
{
  const System& system = this->SystemOf(face.Free);
  return { this->Q, system.Modes, system.Projector, start, direction };
}

template <class Visitor>
bool PiecewiseRule::FollowPieces(const Vector& start, double direction, const Visitor& visit) const
{
  const auto faceAt = [&](const Vector& w)
  {
    const bool isInside = ((w - this->Bounds.Lower).cwiseMin(this->Bounds.Upper - w).array() > 0)
                            .head(this->Inputs)
                            .all();
    // Back in time no weight is held: the path ends where it meets a bound.
    return direction < 0 || isInside ? Face{ AllWeights(this->Inputs), {} }
                                     : FaceAlong(w, this->Flow(w), this->Bounds, this->Inputs);
  };

  Vector w = start;
  Face face = faceAt(w);
  WeightSet released;
  double now = 0;
  for (int piece = 0; piece < MostPieces; ++piece)
  {
    const LinearMotion motion = this->MotionOn(face, w, direction);
    std::array<ExponentialSum::Crossing, 3> events;
    // The largest weight tends to meet its bound first, which spares timing the others' exits.
    int largest = 0;
    w.head(this->Inputs).maxCoeff(&largest);
    double length = Infinity;
    for (int k = 0; k < this->Inputs; ++k)
    {
      const int i = (largest + k) % this->Inputs;
      events[i] = face.Free[i]
        ? motion.Weight(i).FirstExit(this->Bounds.Lower[i], this->Bounds.Upper[i], released[i],
            length > 0 ? 1.01 * length : Infinity)
        : motion.Along(face.Outward(i) * this->SystemOf(face.Free).Drifts.row(i).transpose())
            .FirstExit(0, Infinity);
      length = std::min(length, events[i].Time);
    }

    WeightSet fired;
    Vector end = motion.At(length);
    for (int i = 0; i < this->Inputs; ++i)
    {
      fired[i] = length < Infinity && events[i].Time <= length * (1 + 4 * Epsilon);
      end[i] = fired[i] && face.Free[i] ? events[i].Level : end[i];
    }
    end = this->Finish(end, start);
    if (!end.allFinite())
    {
      return false;
    }
    if (!visit(motion, now, now + length, end) || fired.none())
    {
      return true;
    }

    // The drift at an event is zero to rounding, so the event that fired is trusted over its sign.
    const WeightSet freed = fired & ~face.Free;
    if (end != w)
    {
      face = faceAt(end);
      released.reset();
    }
    else
    {
      face.Free &= ~fired;
    }
    face.Free |= freed;
    released |= freed;
    for (int i = 0; i < this->Inputs; ++i)
    {
      face.High[i] = !face.Free[i] && end[i] >= this->Bounds.Upper[i];
    }
    w = end;
    now += length;
  }
  return false;
}

Ending PiecewiseRule::Trace(const State& start, PathWriter& writer) const
{
  const Schedule& times = writer.Times();
  Ending ending = { start };
  State& last = ending.Last;
  Index next = 1;
  const bool isComplete = this->FollowPieces(start.Weights, times.Direction,
    [&](const LinearMotion& motion, double from, double to, const Vector& end)
    {
      ending.Work += WorkPerPiece;
      bool endsOnSample = false;
      for (; next <= times.Last() && times.At(next) <= to; ++next)
      {
        endsOnSample = times.At(next) == to;
        last.Weights =
          endsOnSample ? end : this->Finish(motion.At(times.At(next) - from), start.Weights);
        writer.AddSample(next, last);
      }
      if (next > times.Last())
      {
        return false;
      }
      if (to > from && !endsOnSample)
      {
        last.Weights = end;
        writer.AddVertex(to, last);
      }
      ending.Reason = times.Direction < 0 ? Stop::AtBound : Stop::TimeUp;
      return times.Direction > 0;
    });
  ending.Reason = isComplete ? ending.Reason : Stop::Stiff;
  return ending;
}

Limit PiecewiseRule::LimitOf(const State& start, double direction) const
{
  Limit limit;
  const bool isComplete = this->FollowPieces(start.Weights, direction,
    [&](const LinearMotion&, double, double to, const Vector& end)
    {
      limit.Work += WorkPerPiece;
      limit.Weights = end;
      limit.Kind = to == Infinity ? Limit::Converges : Limit::Wanders;
      return direction > 0;
    });
  limit.Kind = isComplete ? limit.Kind : Limit::Wanders;
  if (direction > 0 && limit.Kind == Limit::Converges)
  {
    limit.Outcome = this->Judge(limit.Weights).Outcome;
  }
  return limit;
}

}
