#include "core/solvers/FixedPointSearch.h"

#include "core/math/Polytope.h"
#include "core/solvers/Jacobian.h"

#include <Eigen/SVD>

#include <map>

namespace hebbian
{
namespace
{

Eigen::JacobiSVD<Matrix> Decomposed(const Matrix& slopes)
{
  Eigen::JacobiSVD<Matrix> svd(slopes, Eigen::ComputeFullU | Eigen::ComputeFullV);
  svd.setThreshold(SlopeNoise);
  return svd;
}

}

FixedPointSearch::FixedPointSearch(const RuleEquation& rule, double scale)
  : Dynamics(rule)
  , Scale(scale)
{
  std::vector<Vector>& isolated = this->Points;
  for (const Face& face : FacesFromCorners(rule.Bounds, rule.Inputs))
  {
    for (const Vector& root : this->RootsOn(face))
    {
      const auto isSame = [&](const Vector& w) { return this->IsSameRoot(w, root, face); };
      if (this->HeadingFrom({ root, face }))
      {
        this->OnContinua.push_back({ root, face });
        isolated.erase(std::remove_if(isolated.begin(), isolated.end(), isSame), isolated.end());
      }
      else if (std::none_of(isolated.begin(), isolated.end(), isSame))
      {
        isolated.push_back(rule.Bounds.Clamp(root));
      }
    }
  }
  // Far out, differences are too coarse to tell a point of a continuum from an isolated one.
  const auto isInDoubt = [&](const Vector& w)
  { return !this->OnContinua.empty() && !rule.IsBoxed() && Largest(w) > 100 * scale; };
  isolated.erase(std::remove_if(isolated.begin(), isolated.end(), isInDoubt), isolated.end());
}

std::vector<Vector> FixedPointSearch::Distant() const
{
  const RuleEquation& rule = this->Dynamics;
  std::vector<Vector> roots;
  for (const Mode& mode : rule.IsBoxed() || this->HasContinua() ? Spectrum() : rule.Modes)
  {
    for (const Vector& direction : mode.Basis())
    {
      for (const double reach : { 1e6, -1e6, 1e12, -1e12 })
      {
        const Face inside = { AllWeights(rule.Inputs), {} };
        const std::optional<Vector> root = this->Solve(reach * this->Scale * direction, inside);
        if (root && Largest(*root) > this->Scale && !this->HeadingFrom({ *root, inside }))
        {
          roots.push_back(*root);
        }
      }
    }
  }
  return roots;
}

// Those with the smallest residual come first, to stand for the rest of a multiple root.
std::vector<Vector> FixedPointSearch::RootsOn(const Face& face) const
{
  std::multimap<double, Vector> found;
  for (const Vector& seed : this->Seeds(face))
  {
    const std::optional<Vector> root = this->Solve(seed, face);
    if (root && this->IsAllowed(*root, face) &&
      std::none_of(found.begin(), found.end(),
        [&](const auto& entry) { return this->Coincide(entry.second, *root); }))
    {
      found.emplace(Largest(this->Residual(*root, face)), *root);
    }
  }
  std::vector<Vector> roots;
  roots.reserve(found.size());
  for (const auto& entry : found)
  {
    roots.push_back(entry.second);
  }
  return roots;
}

// Newton's method stalls all round a multiple root, so points between two such finds pass as well.
bool FixedPointSearch::IsSameRoot(const Vector& a, const Vector& b, const Face& face) const
{
  const double distance = (b - a).norm();
  if (this->Coincide(a, b) || distance > 0.02 * std::max(Largest(a), this->Scale))
  {
    return this->Coincide(a, b);
  }
  // Off centre, because a pitchfork has its third point in the middle.
  const Vector between = face.Place(a + 0.37 * (b - a), this->Dynamics.Bounds);
  const std::optional<Vector> root = this->Solve(between, face);
  return root && (*root - between).norm() < 0.05 * distance;
}

std::vector<Vector> FixedPointSearch::Seeds(const Face& face) const
{
  const RuleEquation& rule = this->Dynamics;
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
  const RuleEquation& rule = this->Dynamics;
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

std::vector<std::vector<Vector>> FixedPointSearch::Continua(const Box& box) const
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

  for (const Root& root : roots)
  {
    const bool isNew =
      lines.size() < mostCurves && box.Contains(root.Weights) && !isDrawn(root.Weights);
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
      lines.push_back(std::move(line));
    }
  }
  return lines;
}

}
