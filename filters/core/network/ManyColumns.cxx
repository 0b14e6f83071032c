#include "core/network/ManyColumns.h"

#include "core/math/LongVectors.h"
#include "core/patterns/Cell.h"

namespace hebbian
{

ManyColumns::ManyColumns(const TableSource& table, const std::vector<std::size_t>& chosen,
  const Executor& executor, Budget& budget)
  : Means(chosen.size())
  , Copies(chosen.size())
{
  for (std::size_t i = 0; i < chosen.size(); ++i)
  {
    auto [values, rows] = table.InPlace(chosen[i]);
    if (!values)
    {
      this->Copies[i] = NumbersOfColumn(table, chosen[i]);
      values = this->Copies[i].data();
      rows = static_cast<Index>(this->Copies[i].size());
      budget.Take(2 * sizeof(double) * static_cast<double>(rows), FewerCells);
    }
    this->Names.push_back(table.Names[chosen[i]]);
    if (i > 0 && rows != this->Rows)
    {
      throw InputError("Columns: ", QuoteCell(this->Names[i]), " has ", rows, " rows, but ",
        QuoteCell(this->Names[0]), " has ", this->Rows, ".");
    }
    this->Rows = rows;
    this->Values.push_back(values);
  }
  this->TakeMeans(executor);
  if (!this->Means.allFinite())
  {
    this->SkipIncompleteRows(budget);
    this->TakeMeans(executor);
  }
  if (this->Rows < 2)
  {
    throw InputError("Input has too few rows: ", this->Rows,
      " with a finite value in all of Columns, and at least 2 are needed.",
      this->Warnings.empty() ? "" : " ", Listed(this->Warnings));
  }
}

// The order of Eigen's sum would depend on where the column lies in memory.
void ManyColumns::TakeMeans(const Executor& executor)
{
  const Eigen::VectorXd ones = Eigen::VectorXd::Ones(this->Rows);
  executor.ForEachOne(this->Means.size(),
    [&](Index i)
    {
      this->Means[i] =
        DotProduct(this->Values[i], ones.data(), this->Rows) / static_cast<double>(this->Rows);
    });
}

void ManyColumns::SkipIncompleteRows(Budget& budget)
{
  budget.Take(sizeof(double) * static_cast<double>(this->Rows * this->Means.size()), FewerCells);
  using Flags = Eigen::Array<bool, Eigen::Dynamic, 1>;
  Flags isComplete = Flags::Ones(this->Rows);
  std::vector<Index> present;
  for (const double* values : this->Values)
  {
    const Flags isFinite = Eigen::ArrayXd::Map(values, this->Rows).isFinite();
    isComplete = isComplete && isFinite;
    present.push_back(isFinite.count());
  }
  for (std::size_t i = 0; i < this->Values.size(); ++i)
  {
    std::vector<double> kept;
    for (Index row = 0; row < this->Rows; ++row)
    {
      kept.insert(kept.end(), isComplete[row] ? 1 : 0, this->Values[i][row]);
    }
    this->Values[i] = (this->Copies[i] = std::move(kept)).data();
  }
  if (const Index skipped = this->Rows - isComplete.count(); skipped > 0)
  {
    const auto worst = std::min_element(present.begin(), present.end());
    this->Warnings.push_back(Text("Skipped ", skipped, " of ", this->Rows,
      " rows for a missing or non-finite value. ", QuoteCell(this->Names[worst - present.begin()]),
      " lacks ", this->Rows - *worst, "; to keep those rows, leave it out of Columns."));
    this->Rows -= skipped;
  }
}

}
