#include "core/analysis/Guides.h"

#include "core/math/Shapes.h"

namespace hebbian
{
namespace
{

// The line through the origin, cut to the window; a short stub if it misses the window.
Mesh AxisAlong(const Vector& direction, const Box& window)
{
  double from = -Infinity;
  double to = Infinity;
  for (int i = 0; i < 3; ++i)
  {
    if (direction[i] != 0)
    {
      const double first = window.Lower[i] / direction[i];
      const double second = window.Upper[i] / direction[i];
      from = std::max(from, std::min(first, second));
      to = std::min(to, std::max(first, second));
    }
  }
  if (!(from < to))
  {
    to = 0.05 * Largest(window.Upper - window.Lower);
    from = -to;
  }
  return Polyline({ from * direction, to * direction });
}

Mesh Sphere(double radius)
{
  constexpr int around = 48;
  const std::vector<Vector> ring = Circle(Vector::UnitX(), Vector::UnitY(), around);
  Mesh sphere;
  for (Index latitude = 0; latitude <= around / 2; ++latitude)
  {
    const Vector& tilt = ring[latitude];
    for (Index k = 0; k < around; ++k)
    {
      sphere.Points.emplace_back(radius * (tilt[1] * ring[k] + tilt[0] * Vector::UnitZ()));
      const Index here = latitude * around + k;
      const Index next = latitude * around + (k + 1) % around;
      if (latitude > 0)
      {
        sphere.Polygons.push_back({ here, next, next - around, here - around });
      }
    }
  }
  return sphere;
}

Mesh WallsOf(const Box& box, int inputs)
{
  const Grid corners = { box, inputs, 2 };
  Mesh walls;
  for (Index id = 0; id < static_cast<Index>(corners.Size()); ++id)
  {
    walls.Points.push_back(corners.Point(id));
  }
  if (inputs == 2)
  {
    walls.Lines = { { 0, 1, 3, 2, 0 } };
  }
  else
  {
    walls.Polygons = { { 0, 2, 3, 1 }, { 4, 5, 7, 6 }, { 0, 1, 5, 4 }, { 2, 6, 7, 3 },
      { 0, 4, 6, 2 }, { 1, 3, 7, 5 } };
  }
  return walls;
}

}

Guides GuidesOf(const Model& model)
{
  const RuleEquation& rule = model.GetEquation();
  Guides guides;
  const auto add = [&](Mesh shape, Guides::Kind kind, double eigenvalue = std::nan(""))
  {
    guides.Shapes.push_back(std::move(shape));
    guides.Kinds.push_back(kind);
    guides.Eigenvalues.push_back(eigenvalue);
  };
  for (const Mode& mode : rule.Modes)
  {
    for (const Vector& direction : mode.Basis())
    {
      add(AxisAlong(direction, model.Window()), Guides::Eigenvector, mode.Rate);
    }
  }
  if (const std::optional<double> radius = model.About().GuideRadius)
  {
    add(rule.Inputs == 3 ? Sphere(*radius)
                         : Polyline(Circle(*radius * Vector::UnitX(), *radius * Vector::UnitY())),
      Guides::Ring);
  }
  if (rule.IsBoxed())
  {
    add(WallsOf(rule.Bounds, rule.Inputs), Guides::Walls);
  }
  return guides;
}

}
