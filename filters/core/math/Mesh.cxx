#include "core/math/Mesh.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace hebbian
{

Mesh Polyline(std::vector<Vector> points)
{
  Mesh::Cell line(points.size());
  std::iota(line.begin(), line.end(), 0);
  return { std::move(points), { std::move(line) }, {} };
}

Mesh Moved(const Mesh& mesh, const std::vector<std::optional<Vector>>& places)
{
  Mesh moved;
  std::vector<Index> newIds(places.size(), -1);
  const auto keep = [&](const std::vector<Mesh::Cell>& cells, std::vector<Mesh::Cell>& kept)
  {
    for (const Mesh::Cell& cell : cells)
    {
      if (!std::all_of(cell.begin(), cell.end(), [&](Index id) { return places[id].has_value(); }))
      {
        continue;
      }
      for (Index& id : kept.emplace_back(cell))
      {
        if (newIds[id] < 0)
        {
          newIds[id] = static_cast<Index>(moved.Points.size());
          moved.Points.push_back(*places[id]);
        }
        id = newIds[id];
      }
    }
  };
  keep(mesh.Lines, moved.Lines);
  keep(mesh.Polygons, moved.Polygons);
  return moved;
}

std::vector<Mesh::Cell> Joined(const std::vector<Mesh::Cell>& segments)
{
  std::map<Index, std::vector<Index>> neighbours;
  for (const Mesh::Cell& segment : segments)
  {
    neighbours[segment[0]].push_back(segment[1]);
    neighbours[segment[1]].push_back(segment[0]);
  }
  std::vector<Mesh::Cell> lines;
  // Open lines are walked from an end. What then remains is loops, which can start anywhere.
  for (const std::size_t parity : { 1, 0 })
  {
    for (const auto& [start, unvisited] : neighbours)
    {
      if (unvisited.empty() || unvisited.size() % 2 != parity)
      {
        continue;
      }
      Mesh::Cell& line = lines.emplace_back(1, start);
      while (!neighbours[line.back()].empty())
      {
        const Index next = neighbours[line.back()].back();
        neighbours[line.back()].pop_back();
        std::vector<Index>& back = neighbours[next];
        back.erase(std::find(back.begin(), back.end(), line.back()));
        line.push_back(next);
      }
    }
  }
  return lines;
}

}
