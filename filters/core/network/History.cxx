#include "core/network/History.h"

#include "core/network/Learner.h"

#include <Eigen/QR>

namespace hebbian
{
namespace
{

Layer StartOfTeam(const Lesson& lesson, Index team)
{
  const auto w = lesson.Start.middleCols(team * lesson.Team, lesson.Team);
  if (!lesson.Rule->HasThreshold)
  {
    return w;
  }
  Layer state(w.rows() + 1, w.cols());
  state << w, w.cwiseProduct(lesson.Seen.Q * w).colwise().sum();
  return state;
}

// The eigenvectors that a neuron heads for.
Range TargetsOf(const Lesson& lesson, Index neuron)
{
  const Index own = lesson.Rule->Rivalry == Rivals::Earlier ? neuron : 0;
  return Ties(
    lesson.Modes.Rates, { own, lesson.Rule->Rivalry == Rivals::All ? lesson.Team : own + 1 });
}

}

History::History(const Lesson& lesson, const Executor& executor, Budget& budget)
  : Inputs(lesson.Inputs())
  , Neurons(lesson.Start.cols())
  , Times(lesson.Times)
  , Eigenvalues(lesson.Modes.Rates.head(lesson.Modes.Trusted))
  , TotalVariance(lesson.Seen.Q.trace())
{
  const auto samples = static_cast<Index>(this->Times.size());
  const auto inputs = static_cast<double>(this->Inputs);
  budget.Spend(
    static_cast<double>(samples * this->Neurons) * (50 + 4 * inputs * inputs / ProductsPerStep),
    "NumberOfNeurons or NumberOfSteps");
  this->Learn(lesson, executor.Stage(0, 0.9), budget);

  this->VarianceExplained.resize(samples);
  this->Norms = this->Alignments = Eigen::MatrixXd::Zero(samples, this->Neurons);
  this->Coordinates.fill(this->Norms);
  if (lesson.Rule->HasThreshold)
  {
    this->Thresholds = this->States.row(this->Inputs).reshaped(this->Neurons, samples).transpose();
  }
  executor.Stage(0.9, 1).ForEachOne(samples, [&](Index sample) { this->Measure(lesson, sample); });
}

void History::Learn(const Lesson& lesson, const Executor& executor, Budget& budget)
{
  const auto samples = static_cast<Index>(this->Times.size());
  const Range teams = executor.ShareAmongPeers(this->Neurons / lesson.Team);
  budget.Expect(static_cast<double>(teams.Size()) * lesson.LeastUpdates * lesson.WorkPerUpdate(),
    lesson.Remedy());
  this->States.setZero(this->Inputs + (lesson.Rule->HasThreshold ? 1 : 0), samples * this->Neurons);
  const auto advance = [&](Learner& learner, Index team, Index sample)
  {
    const Layer state = learner.At(sample);
    if (!(state.array().abs() < 1e300).all())
    {
      throw InputError("The weights blew up. ",
        lesson.Advice.empty()
          ? "Try a smaller Start, a shorter Duration or Preprocessing = Standardized."
          : lesson.Advice.back());
    }
    this->States.middleCols(sample * this->Neurons + team * lesson.Team, lesson.Team) = state;
  };
  // Few teams are taken through the samples side by side, so that the user sees progress and can
  // abort.
  constexpr Index abreast = 64;
  const Index stride = 1 + samples / 128;
  for (Index first = teams.Begin; first < teams.End; first += abreast)
  {
    std::vector<std::unique_ptr<Learner>> learners;
    for (Index team = first; team < std::min(teams.End, first + abreast); ++team)
    {
      const Layer start = StartOfTeam(lesson, team);
      learners.push_back(lesson.Settings.IsOnline() ? PatternLearner(lesson, start, team)
                                                    : AveragedLearner(lesson, start, budget));
    }
    const auto count = static_cast<Index>(learners.size());
    for (Index sample = 0; sample < samples; sample += stride)
    {
      const double done = static_cast<double>((first - teams.Begin) * samples + count * sample) /
        static_cast<double>(teams.Size() * samples);
      executor.Stage(done, done)
        .ForEachOne(count,
          [&](Index k)
          {
            for (Index next = sample; next < std::min(samples, sample + stride); ++next)
            {
              advance(*learners[k], first + k, next);
            }
          });
    }
  }
  executor.SumOverProcesses(this->States.data(), this->States.size());
  // That sum turns −0 into 0, and so must one process alone.
  this->States.array() += 0.0;
}

void History::Measure(const Lesson& lesson, Index sample)
{
  const Eigen::MatrixXd& axes = lesson.Modes.Vectors;
  Eigen::MatrixXd directions = this->WeightsAt(sample);
  for (Index j = 0; j < this->Neurons; ++j)
  {
    auto w = directions.col(j);
    for (Index axis = 0; axis < std::min<Index>(3, axes.cols()); ++axis)
    {
      this->Coordinates[axis](sample, j) = axes.col(axis).dot(w);
    }
    this->Norms(sample, j) = w.stableNorm();
    w.stableNormalize();
    const Range targets = TargetsOf(lesson, j);
    this->Alignments(sample, j) =
      std::min(1.0, (axes.middleCols(targets.Begin, targets.Size()).transpose() * w).norm());
  }
  // A team explains what lies in the span of its weights. Independent neurons give their mean.
  if (lesson.Team > 1)
  {
    const Eigen::ColPivHouseholderQR<Eigen::MatrixXd> span(directions);
    directions = span.householderQ() * Eigen::MatrixXd::Identity(this->Inputs, span.rank());
  }
  const double explained = directions.cwiseProduct(SymmetricTimes(lesson.Seen.Q, directions)).sum();
  this->VarianceExplained[sample] = explained / this->TotalVariance *
    static_cast<double>(lesson.Team) / static_cast<double>(this->Neurons);
}

}
