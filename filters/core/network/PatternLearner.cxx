#include "core/analysis/OnlineLearner.h"
#include "core/network/Learner.h"
#include "core/network/Seeds.h"

#include <boost/random/uniform_int_distribution.hpp>

#include <numeric>

namespace hebbian
{
namespace
{

/// Team k sees the patterns of HebbianOnlineLearning's run k.
class PatternFollower final : public Learner
{
public:
  PatternFollower(const Lesson& lesson, const Layer& start, Index team)
    : Plan(lesson)
    , Now(start)
    , Sum(start.col(0).head(lesson.Inputs()).sum())
    , Engine(StreamOf(lesson.Course.RandomSeed, team))
    , Deck(lesson.Settings.Order == OnlineSettings::Shuffled ? lesson.Patterns.cols() : 0)
  {
    std::iota(this->Deck.begin(), this->Deck.end(), 0);
  }

  Layer At(Index sample) override
  {
    const LayerRule& rule = *this->Plan.Rule;
    const Index inputs = this->Plan.Inputs();
    Eigen::VectorXd responses(this->Now.cols());
    Eigen::VectorXd scratch(inputs);
    for (; this->Presented < this->Plan.Presented[sample]; ++this->Presented)
    {
      const double* u = this->Plan.Patterns.col(this->NextRow()).data();
      for (Index j = 0; j < responses.size(); ++j)
      {
        responses[j] = DotProduct(u, this->Now.col(j).data(), inputs);
      }
      rule.Learn({ inputs, responses.size(), u, responses.data(), this->Plan.LearningRate,
        this->Now.data(), scratch.data() });
      if (rule.Allowed.IsBoxed())
      {
        rule.Allowed.Enforce(this->Now.col(0).head(inputs), this->Sum);
      }
    }
    return this->Now;
  }

private:
  Index NextRow()
  {
    const Index rows = this->Plan.Patterns.cols();
    const auto pickFrom = [&](Index first)
    { return boost::random::uniform_int_distribution<Index>(first, rows - 1)(this->Engine); };
    if (this->Plan.Settings.Order == OnlineSettings::Random)
    {
      return pickFrom(0);
    }
    const Index place = this->Presented % rows;
    if (this->Deck.empty())
    {
      return place;
    }
    std::swap(this->Deck[place], this->Deck[pickFrom(place)]);
    return this->Deck[place];
  }

  const Lesson& Plan;
  Layer Now;
  double Sum;
  SplitMix Engine;
  std::vector<Index> Deck;
  Index Presented = 0;
};

}

std::unique_ptr<Learner> PatternLearner(const Lesson& lesson, const Layer& start, Index team)
{
  return std::make_unique<PatternFollower>(lesson, start, team);
}

}
