#include "core/math/Roots.h"
#include "core/math/Shapes.h"
#include "core/rules/Rule.h"
#include "core/solvers/OjaSolution.h"

#include <memory>

namespace hebbian
{
namespace
{

/// τ dw/dt = Qw − α (wᵀQw) w.
class Oja final : public Rule
{
public:
  explicit Oja(const Parameters& given)
    : Rule(given)
    , Alpha(given.Alpha)
  {
    const Mode& first = this->Modes.front();
    if (first.Dimension == 1 && first.Rate > 0)
    {
      for (const double sign : { 1, -1 })
      {
        this->Ends.push_back(this->PointOn(first, sign * first.Basis().front()));
      }
    }
  }

  std::vector<Constant> Constants() const override { return { { "Alpha", "α", this->Alpha } }; }
  double Scale() const override { return 1 / std::sqrt(this->Alpha); }
  std::optional<double> GuideRadius() const override { return this->Scale(); }

  State Rate(const State& state, const Drive& drive) const override
  {
    return { drive.Hebb - this->Alpha * drive.Variance * state.Weights, 0 };
  }

  // With no bounds to apply, this inlines to a few multiplications.
  void Flows(const double* points, Index count, double* flows) const override
  {
    for (Index k = 0; k < count; ++k)
    {
      const Vector w = Vector::Map(points + 3 * k);
      Vector::Map(flows + 3 * k) = this->Rate({ w, 0 }, this->AverageDrive(w)).Weights;
    }
  }

  // Each step waits for the last, so the terms are grouped to leave little that needs the response.
  State Learn(State state, const Vector* patterns, Index count, double step) const override
  {
    if (this->Inputs == 3)
    {
      return this->Rule::Learn(state, patterns, count, step);
    }
    const double brake = step * this->Alpha;
    Eigen::Array2d w = state.Weights.head<2>();
    for (Index k = 0; k < count; ++k)
    {
      const Eigen::Array2d u = patterns[k].head<2>();
      const Eigen::Array2d products = w * u;
      const Eigen::Array2d v = products + products.reverse();
      w = w + step * u * v - brake * w * v.square();
    }
    return { { w[0], w[1], 0 }, 0 };
  }

  void Tabulate(Schedule& schedule) const override
  {
    // A longer table would not stay in the cache, and would rival the output in size.
    constexpr Index longest = 4096;
    for (Index k = 0; k <= schedule.Last() && schedule.Last() <= longest; ++k)
    {
      const OjaSolution::Factors factors = OjaSolution::FactorsAt(this->Modes, schedule.At(k));
      schedule.Table.insert(schedule.Table.end(), factors.begin(), factors.end());
    }
  }

  Ending Trace(const State& start, PathWriter& writer) const override
  {
    const Schedule& times = writer.Times();
    const OjaSolution solution(this->Modes, this->Alpha, start.Weights, times.Direction);
    State last = start;
    if (solution.IsOrdinary() && !times.Table.empty())
    {
      for (Index k = 1; k <= times.Last(); ++k)
      {
        last.Weights = solution.With(&times.Table[k * std::tuple_size_v<OjaSolution::Factors>]);
        writer.AddSample(k, last);
      }
      return { last };
    }

    const double blowUp = solution.BlowUpTime();
    const Box* window = writer.WatchedWindow();
    const double exit = window && !solution.Limit()
      ? this->ExitTime(solution, *window, times.Direction, std::min(blowUp, times.At(times.Last())))
      : Infinity;
    for (Index k = 1; k <= times.Last(); ++k)
    {
      const double t = times.At(k);
      if (writer.WatchedWindow() && exit <= t)
      {
        writer.MarkExit(exit, { window->Snap(solution.At(exit)), 0 });
      }
      const Vector w = solution.At(t);
      if (t >= blowUp || !w.allFinite())
      {
        return { last, Stop::BlewUp };
      }
      last.Weights = w;
      writer.AddSample(k, last);
    }
    return { last };
  }

  Limit LimitOf(const State& start, double direction) const override
  {
    const OjaSolution solution(this->Modes, this->Alpha, start.Weights, direction);
    const std::optional<Vector> end = solution.Limit();
    if (!end)
    {
      return { Limit::Diverges };
    }
    if (direction < 0 || this->Ends.empty() || !solution.HasFastestMode())
    {
      return { Limit::Converges, *end };
    }
    const FixedPoint& attractor = this->Ends[end->dot(this->Ends[0].Weights) > 0 ? 0 : 1];
    return { Limit::Converges, attractor.Weights, attractor.Outcome };
  }

  std::vector<FixedSet> FixedSets(const Box& window) const override
  {
    std::vector<FixedSet> sets = this->NullSets(window);
    for (const Mode& mode : this->Modes)
    {
      if (mode.Rate == 0)
      {
        continue;
      }
      const std::vector<Vector> basis = mode.Basis();
      const FixedPoint point = this->PointOn(mode, basis[0]);
      if (mode.Dimension == 1)
      {
        sets.push_back({ point });
        sets.push_back({ this->PointOn(mode, -basis[0]) });
      }
      // One circle, or three great circles to stand for a sphere.
      for (std::size_t i = 0; i < basis.size(); ++i)
      {
        for (std::size_t j = 0; j < i; ++j)
        {
          sets.push_back(Spread(point, Circle(this->Scale() * basis[j], this->Scale() * basis[i])));
        }
      }
    }
    return sets;
  }

  const std::vector<FixedPoint>& Attractors() const override { return this->Ends; }
  bool HasIntervalBasins() const override
  {
    return this->Inputs == 2 && this->Modes.back().Rate >= 0;
  }

private:
  FixedPoint PointOn(const Mode& mode, const Vector& direction) const
  {
    std::vector<double> rates = { -2 * mode.Rate };
    for (const Mode& other : this->Modes)
    {
      rates.insert(rates.end(), other.Dimension - (&other == &mode ? 1 : 0), other.Gap - mode.Gap);
    }
    FixedPoint point = Judged(this->Scale() * direction + Vector::Zero(), rates);
    if (point.Kind == Stability::Stable)
    {
      const double first = direction[direction[0] != 0 ? 0 : (direction[1] != 0 ? 1 : 2)];
      WeightSet positive;
      for (int i = 0; i < this->Inputs; ++i)
      {
        // In the plane, an end on an axis joins the quadrant of its other component.
        positive[i] = (direction[i] == 0 && this->Inputs == 2 ? first : direction[i]) > 0;
      }
      point.Outcome = this->OutcomeWithHigh(positive);
    }
    return point;
  }

  // There is no closed form for this crossing, so it is bracketed in short strides.
  double ExitTime(
    const OjaSolution& solution, const Box& window, double direction, double end) const
  {
    const auto hasLeft = [&](double t)
    {
      const Vector w = solution.At(t);
      return !w.allFinite() || window.IsLeaving(w, direction * this->Drift(w));
    };
    double exit = hasLeft(0) ? 0 : Infinity;
    const double stride = std::max(0.02 / this->FastestRate(), end * 1e-18);
    for (double from = 0; from < end && exit == Infinity;)
    {
      const double to = std::min(end, 1.02 * from + stride);
      exit = hasLeft(to) || to == solution.BlowUpTime() ? Onset(hasLeft, from, to) : Infinity;
      from = to;
    }
    return exit < Infinity && solution.At(exit).allFinite() ? exit : Infinity;
  }

  double Alpha;
  std::vector<FixedPoint> Ends;
};

}

std::unique_ptr<Rule> MakeOja(const Parameters& given)
{
  return std::make_unique<Oja>(given);
}

}
