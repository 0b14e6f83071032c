#include "core/network/Correlations.h"

#include "core/base/Vectorised.h"

#include <array>

// Eigen's product is compiled for the oldest processors, and takes several times as long as this.
namespace hebbian
{
namespace
{

constexpr Index PanelWidth = 8;   // columns that lie side by side when packed: one widest vector
constexpr Index PanelDepth = 128; // rows that are packed at once, to stay in the cache
constexpr Index BlockWidth = 256; // columns on each side of a block of Q

/// A few rows of one block's columns, less their centre, panel after panel.
struct alignas(64) Panels
{
  std::array<double, PanelDepth * BlockWidth> Values;
};

void PackPanels(
  const double* const* columns, const double* centre, Index width, Range rows, Panels& packed)
{
  for (Index first = 0; first < width; first += PanelWidth)
  {
    // A last panel that is not full repeats a column, whose sums are never read.
    std::array<const double*, PanelWidth> from{};
    std::array<double, PanelWidth> shift{};
    for (Index j = 0; j < PanelWidth; ++j)
    {
      from[j] = columns[std::min(first + j, width - 1)] + rows.Begin;
      shift[j] = centre[std::min(first + j, width - 1)];
    }
    double* __restrict panel = &packed.Values[first * PanelDepth];
    for (Index k = 0; k < rows.Size(); ++k)
    {
      for (Index j = 0; j < PanelWidth; ++j)
      {
        panel[k * PanelWidth + j] = from[j][k] - shift[j];
      }
    }
  }
}

// Four columns by a panel: these sums stay in registers. Clang widens them only if this is inlined
// and the loops nest in this order.
[[gnu::always_inline]] inline void AddTile(
  const double* a, const double* b, Index depth, double* __restrict sums)
{
  std::array<std::array<double, PanelWidth>, 4> tile = {};
  for (Index k = 0; k < depth * PanelWidth; k += PanelWidth)
  {
    for (Index j = 0; j < PanelWidth; ++j)
    {
      for (Index i = 0; i < 4; ++i)
      {
        tile[i][j] += a[k + i] * b[k + j];
      }
    }
  }
  for (Index i = 0; i < 4; ++i)
  {
    for (Index j = 0; j < PanelWidth; ++j)
    {
      sums[i * BlockWidth + j] += tile[i][j];
    }
  }
}
// Of a block on the diagonal, only the lower triangle is needed.
void AddProducts(
  const Panels& across, Index width, const Panels& down, Index height, Index depth, double* sums)
{
  for (Index row = 0; row < height; row += PanelWidth)
  {
    for (Index column = 0; column < (&across == &down ? row + PanelWidth : width); column += 4)
    {
      const Index within = column % PanelWidth;
      AddTile(&across.Values[(column - within) * PanelDepth + within],
        &down.Values[row * PanelDepth], depth, sums + column * BlockWidth + row);
    }
  }
}

/// The products of two blocks' columns, over some of the rows.
struct PartialSum
{
  Range Across, Down, Rows;
};

// The parts depend on the table alone, and so does the order in which they are added.
std::vector<PartialSum> PartsOf(Index inputs, Index rows)
{
  const Index blocks = (inputs + BlockWidth - 1) / BlockWidth;
  const Index slices = std::max<Index>(1, std::min(rows / 8192, 128 / (blocks * (blocks + 1))));
  const auto block = [&](Index k) { return Range{ k, std::min(inputs, k + BlockWidth) }; };
  std::vector<PartialSum> parts;
  for (Index slice = 0; slice < slices; ++slice)
  {
    for (Index i = 0; i < inputs; i += BlockWidth)
    {
      for (Index j = 0; j <= i; j += BlockWidth)
      {
        parts.push_back(
          { block(j), block(i), { rows * slice / slices, rows * (slice + 1) / slices } });
      }
    }
  }
  return parts;
}

}

Eigen::MatrixXd CorrelationsAbout(const Eigen::VectorXd& centre,
  const std::vector<const double*>& columns, Index rows, const Executor& executor, Budget& budget)
{
  const Index inputs = centre.size();
  const double entries = std::pow(inputs, 2);
  budget.Take(2 * sizeof(double) * entries, "the number of Columns");
  const int peers = executor.HasPeers() ? executor.NumberOfPieces() : 1;
  budget.Spend(entries / 2 * static_cast<double>(rows) / ProductsPerStep / peers,
    "the number of Columns or of rows");

  const std::vector<PartialSum> parts = PartsOf(inputs, rows);
  const auto count = static_cast<Index>(parts.size());
  const Index room = std::min(BlockWidth, inputs + PanelWidth);
  Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(BlockWidth, count * room);
  const Range mine = executor.ShareAmongPeers(count);
  executor.ForEachOne(mine.Size(),
    [&](Index turn)
    {
      const auto [across, down, slice] = parts[mine.Begin + turn];
      std::vector<Panels> packed(across.Begin == down.Begin ? 1 : 2);
      for (Index first = slice.Begin; first < slice.End; first += PanelDepth)
      {
        const Range some = { first, std::min(slice.End, first + PanelDepth) };
        for (std::size_t side = 0; side < packed.size(); ++side)
        {
          const Range block = side == 0 ? across : down;
          Vectorised<PackPanels, Vectors::Avx512>(
            &columns[block.Begin], &centre[block.Begin], block.Size(), some, packed[side]);
        }
        Vectorised<AddProducts, Vectors::Avx512>(packed.front(), across.Size(), packed.back(),
          down.Size(), some.Size(), &sums(0, (mine.Begin + turn) * room));
      }
    });
  executor.SumOverProcesses(sums.data(), sums.size());

  Eigen::MatrixXd q = Eigen::MatrixXd::Zero(inputs, inputs);
  for (Index k = 0; k < count; ++k)
  {
    const auto [across, down, slice] = parts[k];
    q.block(down.Begin, across.Begin, down.Size(), across.Size()) +=
      sums.block(0, k * room, down.Size(), across.Size());
  }
  q /= static_cast<double>(rows);
  q.triangularView<Eigen::StrictlyUpper>() = q.transpose();
  return q;
}

}
