#include "core/network/Stimuli.h"

#include "core/math/RowOrder.h"
#include "core/network/Correlations.h"
#include "core/network/Noise.h"
#include "core/patterns/Cell.h"

#include <Eigen/Cholesky>

namespace hebbian
{
namespace
{

// What gives each column unit variance, and leaves a blank one at zero.
Eigen::VectorXd UnitScales(const Eigen::MatrixXd& q)
{
  const Eigen::ArrayXd sizes = q.diagonal().cwiseSqrt();
  return (sizes >= 1e-49).select(sizes.inverse(), 0);
}

Eigen::MatrixXd Scaled(const Eigen::MatrixXd& q, const Eigen::VectorXd& scales)
{
  return q.cwiseProduct(scales * scales.transpose());
}

// Numbers that were saved to six digits leave this much variance where there was none.
constexpr double RoundingVariance = 1e-10;

}

Stimuli::Stimuli(const NetworkTable& table, std::optional<std::size_t> weightColumn, int treatment,
  const Executor& executor, Budget& budget)
  : Table(table.Source, table.Inputs, weightColumn, executor.Stage(0, 0), budget)
  , Cumulative(RowOrder::Cumulated(this->Table.Frequencies))
  , Warnings(this->Table.Warnings)
  , IsQ(!table.RowsOfQ.empty())
  , Centre(treatment == Raw ? 0 * this->Table.Means : this->Table.Means)
  , Scale(Eigen::VectorXd::Ones(this->Centre.size()))
{
  Eigen::ArrayX<bool> isBlank;
  if (this->IsQ)
  {
    this->Seen.Q = this->GivenCorrelations(table.RowsOfQ);
    isBlank = this->Seen.Q.diagonal().array() == 0;
  }
  else
  {
    isBlank = this->CheckColumns(treatment);
    this->Seen.Q = this->CorrelationsOfRows(executor, budget);
  }
  Index largest = 0;
  const double size = std::sqrt(this->Seen.Q.diagonal().maxCoeff(&largest));
  if (!(size >= 1e-49 && size <= 1e49))
  {
    throw InputError("Columns: the largest input, ", QuoteCell(this->Table.Names[largest]),
      ", has values of size ", size,
      ", and must be between 1e-49 and 1e49. Give the table in other units.");
  }
  if (treatment == Standardized)
  {
    this->Scale = UnitScales(this->Seen.Q);
    if (Index faint = 0; (this->Scale.array() == 0 && !isBlank).maxCoeff(&faint))
    {
      throw InputError("Columns: ", QuoteCell(this->Table.Names[faint]),
        " varies by less than 1e-49. Give it in other units.");
    }
    this->Seen.Q = Scaled(this->Seen.Q, this->Scale);
  }
  if (treatment == Whitened)
  {
    this->Whiten(budget);
  }
  this->Seen.Means = treatment == Raw && !this->IsQ ? this->Table.Means : 0 * this->Table.Means;
  this->Seen.Squares = this->Seen.Q.diagonal();
}

Eigen::MatrixXd Stimuli::CorrelationsOfRows(const Executor& executor, Budget& budget) const
{
  const ManyColumns& table = this->Table;
  if (table.Frequencies.empty())
  {
    return CorrelationsAbout(this->Centre, table.Values, table.Rows, executor, budget);
  }
  // A row counts by its frequency if it is scaled by the root of that.
  budget.Take(sizeof(double) * static_cast<double>(table.Rows * this->Centre.size()), FewerCells);
  const Eigen::ArrayXd roots = (table.Shares * static_cast<double>(table.Rows)).cwiseSqrt();
  Eigen::ArrayXXd scaled(table.Rows, this->Centre.size());
  std::vector<const double*> columns;
  for (Index i = 0; i < scaled.cols(); ++i)
  {
    scaled.col(i) = roots * (Eigen::ArrayXd::Map(table.Values[i], table.Rows) - this->Centre[i]);
    columns.push_back(scaled.col(i).data());
  }
  return CorrelationsAbout(0 * this->Centre, columns, table.Rows, executor, budget);
}

Eigen::MatrixXd Stimuli::GivenCorrelations(const std::vector<Index>& rows) const
{
  const ManyColumns& table = this->Table;
  if (!table.Warnings.empty())
  {
    throw InputError("TableHolds is Correlations, but a cell of Input holds no finite number.");
  }
  const Index inputs = this->Centre.size();
  const Eigen::MatrixXd q = Eigen::MatrixXd::NullaryExpr(
    inputs, inputs, [&](Index i, Index j) { return table.Values[j][rows[i]]; });
  Index i = 0;
  Index j = 0;
  if ((q - q.transpose()).cwiseAbs().maxCoeff(&i, &j) > 1e-6 * q.cwiseAbs().maxCoeff())
  {
    throw InputError("TableHolds is Correlations, but Input is not symmetric: it has ", q(i, j),
      " and ", q(j, i), " for ", QuoteCell(table.Names[i]), " with ", QuoteCell(table.Names[j]),
      ".");
  }
  if (q.diagonal().minCoeff(&i) < 0 || q.diagonal().maxCoeff() == 0)
  {
    throw InputError("TableHolds is Correlations, but ", QuoteCell(table.Names[i]),
      " has the variance ", q(i, i), ". None may be negative, and one must be positive.");
  }
  return (q + q.transpose()) / 2;
}

// Returns which columns hold only zeros. Those are no mistake, for the border of an image is blank.
Eigen::ArrayX<bool> Stimuli::CheckColumns(int treatment)
{
  Eigen::ArrayX<bool> isBlank(this->Centre.size());
  std::vector<std::string> constant;
  for (Index i = 0; i < this->Centre.size(); ++i)
  {
    const double* first = this->Table.Values[i];
    const double* last = first + this->Table.Rows;
    const bool isConstant = std::adjacent_find(first, last, std::not_equal_to()) == last;
    isBlank[i] = isConstant && *first == 0;
    if (isConstant && !isBlank[i] && treatment != Raw)
    {
      constant.push_back(QuoteCell(this->Table.Names[i]));
      this->Centre[i] = *first;
    }
  }
  if (static_cast<Index>(constant.size()) + isBlank.count() == isBlank.size())
  {
    throw InputError("Columns: every input is constant, so there is nothing to learn.");
  }
  if (constant.empty())
  {
    return isBlank;
  }
  const std::string which = "Columns: " + constant[0] +
    (constant.size() > 1 ? Text(" and ", constant.size() - 1, " more are constant")
                         : " is constant");
  if (treatment == Standardized)
  {
    throw InputError(which,
      ", and Preprocessing = Standardized cannot scale that to unit variance. Leave such columns "
      "out, or try Preprocessing = Centered.");
  }
  this->Warnings.push_back(which + ", which teaches a weight nothing.");
  return isBlank;
}

// Of all ways to whiten, Q^(−1/2) changes the patterns least, so an input keeps its place in a
// patch.
void Stimuli::Whiten(Budget& budget)
{
  // Units must not decide the rank, so it is that of the standardized columns.
  const Eigen::VectorXd scales = UnitScales(this->Seen.Q);
  Index rank =
    (EigenvaluesOf(Scaled(this->Seen.Q, scales), budget).array() > RoundingVariance).count();
  Components modes = AllComponentsOf(this->Seen.Q, budget);
  if (!(modes.Rates[rank - 1] > RoundingVariance * this->Seen.Q.diagonal().maxCoeff()))
  {
    // The small columns are lost in the rounding of the large ones.
    this->Scale = scales;
    modes = AllComponentsOf(Scaled(this->Seen.Q, scales), budget);
  }
  rank = std::min<Index>(rank, (modes.Rates.array() > 0).count());
  const auto spanned = modes.Vectors.leftCols(rank);
  this->Whitening =
    spanned * modes.Rates.head(rank).cwiseSqrt().cwiseInverse().asDiagonal() * spanned.transpose();
  this->Seen.Q = spanned * spanned.transpose();
  modes.Rates.setZero().head(rank).setOnes();
  this->Modes = std::move(modes);
}

// Noise is whitened and then given Q. With its mirror image, its mean is zero too.
void Stimuli::DrawPatterns(Budget& budget)
{
  const Components modes = AllComponentsOf(this->Seen.Q, budget);
  // A Q that was saved to a few digits may be just short of semidefinite.
  if (modes.Rates.minCoeff() < -1e-5 * modes.Rates[0])
  {
    throw InputError("Input is a Q that is not positive semidefinite, so no patterns can be drawn "
                     "from it. Choose Learning = Averaged.");
  }
  const Index inputs = modes.Rates.size();
  const Index count = std::max<Index>(4096, 2 * inputs);
  const auto entries = static_cast<double>(inputs * count);
  budget.Take(4 * sizeof(double) * entries, FewerCells);
  budget.Spend(3 * entries * static_cast<double>(inputs) / ProductsPerStep, FewerCells);
  Eigen::MatrixXd noise = NoiseOf(-1, count, inputs).transpose();
  (noise * noise.transpose() / static_cast<double>(count)).llt().matrixL().solveInPlace(noise);
  noise = modes.Vectors * modes.Rates.cwiseMax(0).cwiseSqrt().asDiagonal() * noise;
  this->Seen.Patterns.resize(inputs, 2 * count);
  this->Seen.Patterns << noise, -noise;
  this->Seen.Shares.setConstant(2 * count, 0.5 / static_cast<double>(count));
}

void Stimuli::KeepPatterns(const Executor& executor, Budget& budget)
{
  if (this->IsQ)
  {
    return this->DrawPatterns(budget);
  }
  const Index inputs = this->Centre.size();
  const Index rows = this->Table.Rows;
  budget.Take(sizeof(double) * static_cast<double>(inputs * rows), FewerCells);
  budget.Spend(
    static_cast<double>(rows) * static_cast<double>(this->Whitening.size()) / ProductsPerStep,
    FewerCells);
  this->Seen.Shares = this->Table.Shares;
  Eigen::MatrixXd& patterns = this->Seen.Patterns;
  patterns.resize(inputs, rows);
  constexpr Index batch = 256;
  executor.ForEachOne((rows + batch - 1) / batch,
    [&](Index k)
    {
      auto some = patterns.middleCols(k * batch, std::min(batch, rows - k * batch));
      for (Index i = 0; i < inputs; ++i)
      {
        const auto raw = Eigen::RowVectorXd::Map(this->Table.Values[i] + k * batch, some.cols());
        some.row(i) = (raw.array() - this->Centre[i]) * this->Scale[i];
      }
      if (this->Whitening.size() > 0)
      {
        some = this->Whitening * some;
      }
    });
}

}
