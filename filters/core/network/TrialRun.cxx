#include "core/network/TrialRun.h"

#include "core/math/RoundNumbers.h"
#include "core/math/Scattered.h"
#include "core/math/SpectralRadius.h"
#include "core/network/Learner.h"

#include <numeric>

namespace hebbian
{
namespace
{

constexpr double SettledShare =
  1e-4; ///< of the whole way, that is left for the last half of the time
constexpr double ShownGrowth = 1e6; ///< of weights that grow without limit
constexpr double EndlessGrowth = 1e30;
constexpr double ShownSwings = 20; ///< of weights that go round, in the last half of the time
constexpr Index TriedPatterns = 1024;
constexpr Index SharpestPatterns = 8;

class TrialRun
{
public:
  TrialRun(const TrainingPlan& plan, Budget& budget)
    : Plan(plan)
    , Costs(budget)
    , State(plan.Start.leftCols(plan.GroupSize))
  {
  }

  /// Follows a phase until `end`, on the user's clock.
  void Follow(const TrainingPhase& phase, double end)
  {
    const double length = (end - phase.Begin) / this->Plan.Tau;
    const auto flow = AveragedFlow(this->Plan, phase, this->State, length, this->Costs);
    while (flow->Reached() < length && !flow->IsAtRest() && this->CanGoOn())
    {
      this->Step(*flow);
    }
  }

  /// Follows the last phase through times that double, and gives its length in units of τ.
  double Settle(const TrainingPhase& phase, double most)
  {
    const double first = 1 / this->RateOfChange(phase);
    const auto flow = AveragedFlow(this->Plan, phase, this->State, most, this->Costs, first);
    const Layer start = this->State;
    const double startSize = this->Sizes(start)[0] > 0 ? this->Sizes(start)[0] : 1;
    Eigen::ArrayXd way = Eigen::ArrayXd::Zero(static_cast<Index>(this->Plan.Parts.size()));
    double weightsRested = Infinity;
    double lastRange = Infinity;
    this->Speed.FirstChange = first;
    for (double until = 16 * first;; until = 2 * flow->Reached())
    {
      const Layer from = this->State;
      Eigen::ArrayXd range = 0 * way;
      double travelled = 0;
      while (flow->Reached() < until)
      {
        const Layer before = this->State;
        const double time = flow->Reached();
        if (time >= most || flow->IsAtRest() || !this->CanGoOn())
        {
          return std::max(time, first);
        }
        this->Step(*flow);
        travelled += this->Sizes(this->State - before)[0];
        range = range.max(this->Sizes(this->State - from));
        way = way.max(this->Sizes(this->State - start));
        this->Grown = way[0] < ShownGrowth * startSize ? Infinity : std::min(this->Grown, time);
        if (way[0] > EndlessGrowth * startSize)
        {
          return this->Grown;
        }
      }
      const Eigen::ArrayX<bool> rests =
        range <= SettledShare * way + 30 * flow->GetTolerance() * this->Sizes(this->State);
      // Where nothing moves, one step may leap to the end of time.
      const double now = std::min(flow->Reached(), 2 * until);
      weightsRested = rests[0] ? std::min(weightsRested, now) : Infinity;
      // A variable may be a clock, which never rests.
      if (rests.all() || flow->Reached() > 64 * weightsRested)
      {
        return 0.75 * (rests.all() ? now : weightsRested);
      }
      if (!rests[0] && travelled > ShownSwings * range[0] && range[0] > 0.7 * lastRange)
      {
        return flow->Reached();
      }
      lastRange = range[0];
    }
  }

  /// Takes account of how sharply the neurons now react to the patterns. Gives the variance of the
  /// weights' rate from one pattern to the next, over their squared length.
  double TryPatterns(const TrainingPhase& phase)
  {
    const Environment& seen = phase.Seen();
    const double step = 1 / this->RateOfChange(phase);
    Eigen::VectorXd scratch(phase.Rule->ScratchSize(this->Plan.Inputs, this->State.cols()));
    const auto rateFor = [&](Index pattern, const Layer& state) -> Layer
    {
      Layer next = state;
      phase.Rule->Learn(
        { seen.Patterns.col(pattern).data(), step, phase.Begin, seen, next, scratch.data() });
      return (next - state) / step;
    };
    const Scattered order(seen.Patterns.cols());
    std::vector<std::pair<double, Index>> pushes;
    Layer mean = 0 * this->State.topRows(this->Plan.Inputs);
    double square = 0;
    double total = 0;
    for (Index k = 0; k < std::min<Index>(TriedPatterns, seen.Patterns.cols()); ++k)
    {
      const Layer rate = rateFor(order[k], this->State).topRows(this->Plan.Inputs);
      mean += seen.Shares[order[k]] * rate;
      square += seen.Shares[order[k]] * rate.squaredNorm();
      total += seen.Shares[order[k]];
      pushes.emplace_back(std::fmax(rate.norm(), 0), order[k]);
    }
    std::sort(pushes.rbegin(), pushes.rend());
    pushes.resize(std::min<std::size_t>(pushes.size(), SharpestPatterns) + 1);
    seen.Patterns.colwise().squaredNorm().maxCoeff(&pushes.back().second);
    for (const auto& push : pushes)
    {
      this->Speed.Sharpness = std::max(this->Speed.Sharpness,
        this->RadiusOf([&](const Layer& state) { return rateFor(push.second, state); }));
    }
    return (square / total - (mean / total).squaredNorm()) /
      std::pow(this->Sizes(this->State)[0], 2);
  }

  LearningSpeed Speed;
  double Work = 0;
  double Reached = 0;      ///< in the phase that was followed last
  double Grown = Infinity; ///< when the weights had grown enough to show that they do

  bool CanGoOn() const { return this->Work < PatientWork / 4; }

private:
  Eigen::ArrayXd Sizes(const Layer& state) const
  {
    Eigen::ArrayXd sizes(this->Plan.Parts.size());
    std::transform(this->Plan.Parts.begin(), this->Plan.Parts.end(), sizes.begin(),
      [&](Range rows) { return state.middleRows(rows.Begin, rows.Size()).norm(); });
    return sizes;
  }

  double RadiusOf(const std::function<Layer(const Layer&)>& rate) const
  {
    // The weights may rest on a bound or a switch, where a rate has no slope.
    Layer state = 0.99 * this->State + 0.01 * this->Plan.Start.leftCols(this->State.cols());
    auto weights = state.topRows(this->Plan.Inputs);
    weights = weights.cwiseMax(this->Plan.FirstRule().Allowed.Lower + 1e-5 * weights.norm());
    Layer scales = state;
    for (const Range& rows : this->Plan.Parts)
    {
      auto part = scales.middleRows(rows.Begin, rows.Size());
      part.setConstant(part.norm() > 0 ? part.norm() : 1);
    }
    return SpectralRadius([&](const Eigen::VectorXd& x) -> Eigen::VectorXd
      { return rate(x.reshaped(scales.rows(), scales.cols())).reshaped(); },
      state.reshaped(), scales.reshaped());
  }

  // Of the averaged rule, here. It is 1 where nothing tells.
  double RateOfChange(const TrainingPhase& phase) const
  {
    const auto rate = [&](const Layer& state)
    { return phase.Rule->Rate(state, phase.Seen(), phase.Begin); };
    const double radius = this->RadiusOf(rate);
    const double fastest =
      radius > 0 ? radius : this->Sizes(rate(this->State))[0] / this->Sizes(this->State)[0];
    return fastest > 1 / LargestInput && fastest < LargestInput ? fastest : 1;
  }

  void Step(ConstrainedFlow& flow)
  {
    this->Work += 6 * this->Plan.WorkPerUpdate(false) * static_cast<double>(this->State.cols());
    this->Reached = flow.Reached();
    flow.Step();
    this->State = flow.At(flow.Reached());
  }

  const TrainingPlan& Plan;
  Budget& Costs;
  Layer State;
};

}

LearningSpeed SpeedByTrial(
  const TrainingPlan& plan, Budget& budget, std::vector<std::string>& advice)
{
  const NetworkSettings& settings = plan.Settings;
  const bool isOnline = settings.IsOnline();
  const bool lacksRate = isOnline && settings.LearningRate == 0;
  const bool lacksDuration =
    plan.Samples.Duration == 0 && (lacksRate || !isOnline || settings.NumberOfPresentations == 0);
  TrialRun trial(plan, budget);
  double noise = isOnline ? trial.TryPatterns(plan.Phases[0]) : 0;
  LearningSpeed& speed = trial.Speed;
  speed.Duration = 1;
  if (!lacksRate && !lacksDuration)
  {
    return speed;
  }

  const double end = lacksDuration ? LargestInput * plan.Tau : plan.Samples.Duration;
  const std::size_t last = PhaseAt(plan.Phases, end * (1 - Epsilon));
  const double begin = plan.Phases[last].Begin / plan.Tau;
  double length = 0;
  try
  {
    for (std::size_t k = 0; k <= last; ++k)
    {
      const TrainingPhase& phase = plan.Phases[k];
      k < last ? trial.Follow(phase, plan.Phases[k + 1].Begin)
               : void(length = trial.Settle(phase, end / plan.Tau - begin));
      if (isOnline && trial.Grown == Infinity)
      {
        noise = std::fmax(k > 0 ? noise : 0, trial.TryPatterns(phase));
      }
    }
  }
  catch (const ConstrainedFlow::Breakdown&)
  {
    // Growth is shown while it lasts. Anything else is left for the run itself to report.
    length = trial.Grown < Infinity ? trial.Grown : 2 * trial.Reached;
  }
  // Times are rounded up by as much as a half, which must not carry them past a blow-up.
  length /= length == trial.Grown ? 1.5 : 1;
  length = length > 0 ? length : 1;
  speed.Duration = begin + length;
  // Noise adds up for about a twentieth of that time, and should come to a twentieth of the
  // weights.
  speed.QuietRate = std::min(noise > 0 ? 0.05 / (noise * length) : Infinity, speed.Duration / 1000);
  if (lacksDuration && (!trial.CanGoOn() || plan.FirstRule().ReadsTime))
  {
    advice.push_back(Text("Duration was chosen as about ", RoundUp(speed.Duration * plan.Tau),
      trial.CanGoOn() ? ", with no regard to what t may bring later. Set Duration."
                      : " to keep the wait short, but learning had not settled by then. For that, "
                        "set Duration, and perhaps raise WorkLimit."));
  }
  return speed;
}

}
