#pragma once

#include "core/model/Model.h"

namespace hebbian
{

/// What a fixed point keeps until a bifurcation.
struct PointType
{
  int Face = 0;     ///< a digit for each weight: free, on its lower bound or on its upper one
  int OpenAxes = 0; ///< the weights off their bounds, and the threshold
  int Growing = 0;
  int Neutral = 0;
  int Decaying = 0;

  bool operator==(const PointType& other) const
  {
    return std::tie(this->Face, this->Growing, this->Neutral, this->Decaying) ==
      std::tie(other.Face, other.Growing, other.Neutral, other.Decaying);
  }
};

/// The fixed points of a model at one value of a parameter.
struct Census
{
  double Value = 0;
  std::vector<FixedPoint> Points;
  std::vector<PointType> Types;
  std::vector<FixedSet> Continua;
  int KindsOfContinua = 0; ///< a bit for each Stability, where a quick census can know them

  /// How it goes on to the next census of a list.
  enum Gaps
  {
    Smooth,
    Sudden,    ///< something changes, and the gap is too narrow to be worth halving
    Unresolved ///< something changes, but was not looked into
  };
  Gaps Gap = Smooth;
  Index Layer = -1; ///< its place among the values that the user asked for

  int CountStable() const;
  auto Fields() { return std::tie(Value, Points, Types, Continua, KindsOfContinua, Gap, Layer); }
};

/// For each point of one census, its place in another, or -1.
using Links = std::vector<int>;

/// The models along one parameter.
class Family
{
public:
  Family(const Model& base, std::function<Model(double)> modelAt, double length);

  const std::function<Model(double)> ModelAt;
  const Box Window;
  /// If not, a census between two that have continua may borrow theirs, and spare a search.
  bool NeedsContinua = true;

  /// A search for every fixed point.
  Census Survey(const Model& model, double value) const;
  /// A quick one, for those that continue the points of censuses nearby.
  Census Follow(double value, std::initializer_list<const Census*> near) const;
  /// The quick one, unless it shows that it may have missed something.
  Census Between(double value, const Census& a, const Census& b) const;

  /// Between two points, as a share of the size of the weights there.
  double Distance(const FixedPoint& a, const FixedPoint& b) const;
  /// The place of the census's point that is nearest, or -1 if it has none.
  int Nearest(const FixedPoint& point, const Census& census) const;

  /// Whether they differ only in a weight that nears a singular wall without ever meeting it.
  bool IsRoundedOntoWall(const FixedPoint& a, const FixedPoint& b) const;

  /// Points of one type that have barely moved are the same.
  Links Link(const Census& from, const Census& to) const;
  bool Match(const Census& a, const Census& b) const;

  /// The gap at which halving stops. Closer to a bifurcation, rounding blurs the points.
  double Resolution(double value) const;

private:
  Census CensusOf(const Model& model, double value, std::vector<FixedSet> sets) const;

  double Scale;
  double Length;
  double Rate;
};

/// Whether a point's slowest rate is much the same in two censuses. It is not where the point
/// nears another, with which it may change places unseen.
bool IsSteady(const FixedPoint& a, const FixedPoint& b);

}
