#include "core/solvers/FixedPointSearch.h"

#include "core/math/Polytope.h"
#include "core/solvers/Jacobian.h"

#include <Eigen/SVD>

namespace hebbian
{
namespace
{

// Differences give slopes to about ten digits; anything this much smaller than the rest is zero.
constexpr double SlopeNoise = 1e-8;

Eigen::JacobiSVD<Matrix> Decomposed(const Matrix& slopes)
{
  Eigen::JacobiSVD<Matrix> svd(slopes, Eigen::ComputeFullU | Eigen::ComputeFullV);
  svd.setThreshold(SlopeNoise);
  return svd;
}

}

FixedPointSearch::FixedPointSearch(const Rule& rule, double scale)
  : Dynamics(rule)
  , Scale(scale)
{
  std::vector<Vector> known;
  std::vector<Face> faces = FacesOf(rule.Bounds, rule.Inputs);
  // Corners and walls go first, because there the held weights are exact.
  std::stable_sort(faces.begin(), faces.end(),
    [](const Face& a, const Face& b) { return a.Free.count() < b.Free.count(); });
  std::vector<Vector> isolated;
  for (const Face& face : faces)
  {
    known.clear();
    for (const Vector& seed : this->Seeds(face))
    {
      const std::optional<Vector> root = this->Solve(seed, face);
      const auto isSame = [&](const Vector& w)
      { return Largest(w - *root) < 1e-5 * this->SizeAt(w); };
      if (!root || !this->IsAllowed(*root, face) || std::any_of(known.begin(), known.end(), isSame))
      {
        continue;
      }
      known.push_back(*root);
      if (this->HeadingFrom({ *root, face }))
      {
        this->OnContinua.push_back({ *root, face });
        isolated.erase(std::remove_if(isolated.begin(), isolated.end(), isSame), isolated.end());
      }
      else if (std::none_of(isolated.begin(), isolated.end(), isSame))
      {
        isolated.push_back(rule.Bounds.Clamp(*root));
      }
    }
  }

  // Rounding keeps equal coordinates equal, so that the next one decides the order.
  const auto key = [&](const Vector& w)
  {
    const Vector rounded = (w * (1e7 / this->Scale)).array().round();
    return std::make_tuple(rounded[0], rounded[1], rounded[2]);
  };
  std::stable_sort(isolated.begin(), isolated.end(),
    [&](const Vector& a, const Vector& b) { return key(a) < key(b); });
  int outcome = FirstNumberedOutcome;
  for (const Vector& w : isolated)
  {
    FixedPoint& point = this->Points.emplace_back(this->Judge(w, true));
    point.Outcome = point.Kind == Stability::Stable ? outcome++ : NoOutcome;
  }
}

std::vector<Vector> FixedPointSearch::Seeds(const Face& face) const
{
  const Rule& rule = this->Dynamics;
  const Index fine = rule.Inputs == 2 ? 13 : 7;
  std::vector<Vector> seeds;
  const auto add = [&](const Vector& w)
  {
    const Vector seed = face.Place(w, rule.Bounds);
    if (rule.Bounds.Contains(seed) && std::find(seeds.begin(), seeds.end(), seed) == seeds.end())
    {
      seeds.push_back(seed);
    }
  };
  const auto addGrid = [&](const Box& box, Index resolution)
  {
    const Grid grid = { box, rule.Inputs, resolution };
    for (Index id = 0; id < static_cast<Index>(grid.Size()); ++id)
    {
      add(grid.Point(id));
    }
  };

  add(rule.Bounds.Clamp(Vector::Zero()));
  if (rule.IsBoxed())
  {
    addGrid(rule.Bounds, fine);
  }
  for (const double reach : { 2.0, 0.05, 10.0, 1e3 })
  {
    const double size = reach * this->Scale;
    addGrid(Box::Cube(rule.Inputs, -size, size),
      reach == 2 ? fine : 9 - 2 * rule.Inputs + (reach == 10 ? 2 : 0));
    // Hebbian rules often rest on an eigenvector, and a weak one draws few seeds from a grid.
    for (const Mode& mode : rule.Modes)
    {
      for (const Vector& direction : mode.Basis())
      {
        add(size * direction);
        add(-size * direction);
      }
    }
  }
  return seeds;
}

Vector FixedPointSearch::Residual(const Vector& w, const Face& face) const
{
  Vector drift = this->Dynamics.Drift(w);
  for (int i = 0; i < 3; ++i)
  {
    drift[i] = face.Free[i] ? drift[i] : 0;
  }
  return drift;
}

Matrix FixedPointSearch::Slopes(const Vector& w, const Face& face) const
{
  Matrix slopes = Matrix::Zero();
  for (int i = 0; i < 3; ++i)
  {
    if (face.Free[i])
    {
      slopes.col(i) =
        Derivative([&](const Vector& x) { return this->Residual(x, face); }, w, i, this->SizeAt(w));
    }
  }
  return slopes;
}

// Least-squares steps, so that a seed beside a continuum goes to the nearest point of it.
std::optional<Vector> FixedPointSearch::Solve(Vector w, const Face& face) const
{
  constexpr int mostIterations = 80;
  for (int iteration = 1; iteration <= mostIterations; ++iteration)
  {
    const Vector residual = this->Residual(w, face);
    if (residual.isZero(0))
    {
      return w;
    }
    const Matrix slopes = this->Slopes(w, face);
    if (!residual.allFinite() || !slopes.allFinite())
    {
      break;
    }
    const Vector step = Decomposed(slopes).solve(residual);
    w = face.Place(w - step, this->Dynamics.Bounds);
    // At a multiple root the steps shrink only slowly.
    if (Largest(step) <= (iteration < mostIterations ? 1e-12 : 1e-7) * this->SizeAt(w))
    {
      const double allowed = 1e-9 * this->SizeAt(w) * slopes.cwiseAbs().maxCoeff();
      return Largest(this->Residual(w, face)) <= allowed ? std::optional(w) : std::nullopt;
    }
  }
  return std::nullopt;
}

bool FixedPointSearch::IsAllowed(const Vector& w, const Face& face) const
{
  const Rule& rule = this->Dynamics;
  const Vector drift = rule.Drift(w);
  bool isAllowed = w.allFinite() && Largest(rule.Bounds.Clamp(w) - w) <= 1e-12 * this->SizeAt(w);
  for (int i = 0; i < rule.Inputs; ++i)
  {
    isAllowed &= face.Free[i] || face.Outward(i) * drift[i] >= 0;
  }
  return isAllowed;
}

// The next fixed point along a continuum, if there is one in about that direction.
std::optional<Vector> FixedPointSearch::Neighbour(
  const Vector& w, const Face& face, const Vector& heading, double distance) const
{
  const Vector guess = w + distance * heading;
  std::optional<Vector> next = this->Solve(guess, face);
  const bool isNear = next && (*next - guess).norm() < 0.2 * distance;
  return isNear && this->IsAllowed(*next, face) ? next : std::nullopt;
}

std::optional<Vector> FixedPointSearch::HeadingFrom(const Root& root) const
{
  const Matrix free = ProjectorOnto(root.On.Free, false);
  Matrix slopes = this->Slopes(root.Weights, root.On);
  const double steepest = slopes.cwiseAbs().maxCoeff();
  if (!slopes.allFinite())
  {
    return std::nullopt;
  }
  slopes += (steepest > 0 ? steepest : 1) * (Matrix::Identity() - free);
  const Eigen::JacobiSVD<Matrix> svd = Decomposed(slopes);
  const double distance = 0.02 * std::max(Largest(root.Weights), 0.1 * this->Scale);
  for (Eigen::Index k = svd.rank(); k < 3; ++k)
  {
    for (const double sign : { 1, -1 })
    {
      const Vector heading = sign * free * svd.matrixV().col(k);
      if (this->Neighbour(root.Weights, root.On, heading, distance))
      {
        return heading;
      }
    }
  }
  return std::nullopt;
}

std::vector<Vector> FixedPointSearch::Follow(const Root& root, Vector heading, const Box& box) const
{
  constexpr std::size_t mostPoints = 2000;
  const double longest = Largest(box.Upper - box.Lower) / 128;
  std::vector<Vector> line = { root.Weights };
  // Halving the stride takes the line round a sharp bend, and right up to its end.
  for (double stride = longest; stride > 1e-9 * longest && line.size() < mostPoints;)
  {
    const std::optional<Vector> next = this->Neighbour(line.back(), root.On, heading, stride);
    if (!next || Largest(box.Clamp(*next) - *next) > 1e-10 * longest)
    {
      stride /= 2;
      continue;
    }
    if (line.size() > 3 && DistanceToPolyline(root.Weights, { line.back(), *next }) < 0.2 * stride)
    {
      line.push_back(root.Weights);
      break;
    }
    heading = (*next - line.back()).normalized();
    line.push_back(box.Clamp(*next));
    stride = std::min(longest, 1.5 * stride);
  }
  return line;
}

std::vector<FixedSet> FixedPointSearch::Continua(const Box& box) const
{
  // A surface of fixed points is shown by this many of the curves that lie in it.
  constexpr std::size_t mostCurves = 24;
  const double width = Largest(box.Upper - box.Lower);
  std::vector<std::vector<Vector>> lines;
  const auto isDrawn = [&](const Vector& w)
  {
    return std::any_of(lines.begin(), lines.end(),
      [&](const std::vector<Vector>& line) { return DistanceToPolyline(w, line) < 1e-3 * width; });
  };

  // The seeds' roots may all lie outside a small window, so its own points are tried too.
  std::vector<Root> roots = this->OnContinua;
  const Grid grid = { box, this->Dynamics.Inputs, 3 };
  for (Index id = 0; !this->OnContinua.empty() && id < static_cast<Index>(grid.Size()); ++id)
  {
    const Face inside = { AllWeights(grid.Inputs), {} };
    const std::optional<Vector> root = this->Solve(grid.Point(id), inside);
    if (root && this->IsAllowed(*root, inside))
    {
      roots.push_back({ *root, inside });
    }
  }

  std::vector<FixedSet> sets;
  for (const Root& root : roots)
  {
    const bool isNew =
      sets.size() < mostCurves && box.Contains(root.Weights) && !isDrawn(root.Weights);
    const std::optional<Vector> heading = isNew ? this->HeadingFrom(root) : std::nullopt;
    if (!heading)
    {
      continue;
    }
    std::vector<Vector> line = this->Follow(root, *heading, box);
    if (line.size() == 1 || line.front() != line.back())
    {
      const std::vector<Vector> back = this->Follow(root, -*heading, box);
      line.insert(line.begin(), back.rbegin(), back.rend() - 1);
    }
    if (line.size() > 1)
    {
      FixedSet& set = sets.emplace_back();
      for (const Vector& w : line)
      {
        set.push_back(this->Judge(w, false));
      }
      lines.push_back(std::move(line));
    }
  }
  return sets;
}

FixedPoint FixedPointSearch::Judge(const Vector& w, bool isIsolated) const
{
  const Rule& rule = this->Dynamics;
  const Vector drift = rule.Drift(w);
  // Slopes that vanish at the point itself are judged against those a little way off.
  const double reach = 0.1 * std::max(Largest(w), 0.1 * this->Scale);
  double typical = 0;
  for (int i = 0; i < rule.Inputs; ++i)
  {
    typical = std::max(typical, Largest(rule.Drift(w + reach * Vector::Unit(i)) - drift) / reach);
  }
  WeightSet free;
  for (int i = 0; i < rule.Inputs; ++i)
  {
    free[i] =
      std::abs(drift[i]) <= 1e-12 * typical * reach || !rule.Bounds.IsLeaving(i, w[i], drift[i]);
  }
  const Eigen::Matrix4d jacobian =
    JacobianAt(rule, PhaseOf(rule.StateAt(w)), free, this->SizeAt(w));
  FixedPoint point = Judged(
    w, GrowthRatesOf(rule, jacobian, free, SlopeNoise * typical), free != AllWeights(rule.Inputs));
  if (isIsolated && point.Kind == Stability::Neutral && this->DrawsInAllRound(w))
  {
    point.Kind = Stability::Stable;
  }
  return point;
}

// Whether a point that its growth rates leave undecided attracts all the same, as for -w³.
bool FixedPointSearch::DrawsInAllRound(const Vector& w) const
{
  const Rule& rule = this->Dynamics;
  const double radius = 1e-3 * std::max(Largest(w), this->Scale);
  const Grid ring = { Box::Cube(rule.Inputs, -radius, radius), rule.Inputs, 9 };
  for (Index id = 0; id < static_cast<Index>(ring.Size()); ++id)
  {
    const Vector near = rule.Bounds.Clamp(w + ring.Point(id));
    if (near != w && !((near - w).dot(rule.Flow(near)) < 0))
    {
      return false;
    }
  }
  return true;
}

}
