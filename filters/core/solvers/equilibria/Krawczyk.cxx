#include "core/solvers/equilibria/Krawczyk.h"

namespace hebbian
{

MeanValueForm::MeanValueForm(
  const DynamicalSystem& system, const IntervalVector& box, const Axes& axes)
  : Unknowns(&axes)
  , Centre(box)
{
  for (const int i : axes)
  {
    this->Centre[i] = median(box[i]);
  }
  const IntervalLinearisation over = system.LinearisedOver(box);
  const Enclosures values = system.RatesOver(this->Centre);
  this->Entries.reserve(axes.size() * axes.size());
  for (const int i : axes)
  {
    this->Values.push_back(values[i].Range);
    this->IsValid &= over.Rate(i).Flaws <= Enclosure::Kink && IsBounded(values[i].Range);
    for (const int j : axes)
    {
      this->IsValid &= IsBounded(this->Entries.emplace_back(over.Jacobian(i, j)));
    }
  }
}

// By middles and radii, since products of doubles are far quicker than those of intervals.
MeanValueForm MeanValueForm::Preconditioned() const
{
  const std::size_t size = this->Unknowns->size();
  const auto side = static_cast<Eigen::Index>(size);
  const StateMatrix inverse = InverseOf(StateMatrix::NullaryExpr(
    side, side, [&](Eigen::Index i, Eigen::Index j) { return median(this->Jacobian(i, j)); }));
  const StateMatrix sizes = inverse.cwiseAbs();
  const double rounding = static_cast<double>(size + 4) * Epsilon;
  const auto multiply = [&](Interval* column, std::size_t stride)
  {
    StateVector middles(side);
    StateVector radii(side);
    for (Eigen::Index k = 0; k < side; ++k)
    {
      const Interval& entry = column[k * stride];
      middles[k] = median(entry);
      radii[k] = width(entry) / 2 + 2 * rounding * norm(entry);
    }
    const StateVector middle = inverse.lazyProduct(middles);
    const StateVector radius = sizes.lazyProduct(radii);
    for (Eigen::Index k = 0; k < side; ++k)
    {
      column[k * stride] = Interval(middle[k] - radius[k], middle[k] + radius[k]);
    }
  };
  MeanValueForm result = *this;
  if (inverse.allFinite())
  {
    multiply(result.Values.data(), 1);
    for (std::size_t j = 0; j < size; ++j)
    {
      multiply(&result.Entries[j], size);
    }
  }
  return result;
}

IntervalVector MeanValueForm::Image(const IntervalVector& box) const
{
  const Axes& axes = *this->Unknowns;
  IntervalVector image = box;
  for (std::size_t i = 0; i < axes.size(); ++i)
  {
    Interval step = -this->Values[i];
    for (std::size_t j = 0; j < axes.size(); ++j)
    {
      step +=
        ((i == j ? 1.0 : 0.0) - this->Jacobian(i, j)) * (box[axes[j]] - this->Centre[axes[j]]);
    }
    image[axes[i]] = this->Centre[axes[i]] + step;
  }
  return image;
}

bool MeanValueForm::Contract(IntervalVector& box) const
{
  const Axes& axes = *this->Unknowns;
  const auto offset = [&](std::size_t k) { return box[axes[k]] - this->Centre[axes[k]]; };
  for (std::size_t i = 0; i < axes.size(); ++i)
  {
    Interval rest = this->Values[i];
    for (std::size_t j = 0; j < axes.size(); ++j)
    {
      rest += j == i ? Interval(0) : this->Jacobian(i, j) * offset(j);
    }
    const Interval all = rest + this->Jacobian(i, i) * offset(i);
    if (all.lower() > 0 || all.upper() < 0)
    {
      return false;
    }
    // Every value solves 0 x = 0, but Boost takes exactly 0 over any interval to be 0.
    if (zero_in(rest) && zero_in(this->Jacobian(i, i)))
    {
      continue;
    }
    const Interval solved = this->Centre[axes[i]] - rest / this->Jacobian(i, i);
    Interval& own = box[axes[i]];
    own = IsBounded(solved) ? intersect(own, solved) : own;
    if (empty(own))
    {
      return false;
    }
  }
  return true;
}

bool MeanValueForm::IsCentredOnRoot() const
{
  return std::all_of(
    this->Values.begin(), this->Values.end(), [](const Interval& value) { return zero_in(value); });
}

IntervalVector Inflated(IntervalVector box, const Axes& axes, double share)
{
  for (const int i : axes)
  {
    box[i] = widen(box[i], share * width(box[i]) + Epsilon * norm(box[i]) + Negligible);
  }
  return box;
}

std::optional<IntervalVector> ProveRoot(
  const DynamicalSystem& system, IntervalVector box, const Axes& axes, MeanValueForm form)
{
  for (int attempt = 0; form.IsValid; ++attempt)
  {
    const IntervalVector image = form.Image(box);
    bool isInside = true;
    bool isNear = attempt < 2;
    for (std::size_t k = 0; k < axes.size(); ++k)
    {
      const int i = axes[k];
      isInside &= image[i].lower() > box[i].lower() && image[i].upper() < box[i].upper();
      isNear &= width(form.Jacobian(k, k)) < 0.1 && overlap(image[i], box[i]);
      box[i] = hull(box[i], image[i]);
    }
    if (isInside || !isNear)
    {
      return isInside ? std::optional(image) : std::nullopt;
    }
    box = Inflated(box, axes, 0.5);
    form = MeanValueForm(system, box, axes).Preconditioned();
  }
  return std::nullopt;
}

IntervalVector Tightened(const DynamicalSystem& system, IntervalVector box, const Axes& axes)
{
  for (int round = 0; round < 200; ++round)
  {
    IntervalVector before = box;
    const MeanValueForm form(system, box, axes);
    if (!form.IsValid || !form.Preconditioned().Contract(box))
    {
      return before;
    }
    if (std::none_of(axes.begin(), axes.end(),
          [&](int i) { return width(box[i]) < 0.9 * width(before[i]) && width(box[i]) > 1e-200; }))
    {
      break;
    }
  }
  // Underflow can leave a root at zero a little way off it.
  return Inflated(box, axes, 0);
}

std::optional<StateBox> ProveRootAt(
  const DynamicalSystem& system, const StateVector& x, const Axes& axes)
{
  for (const double blur : { RootBlur, StalledTolerance })
  {
    IntervalVector box(x.begin(), x.end());
    for (const int i : axes)
    {
      box[i] = widen(box[i], blur * std::min(MaxNorm(x), system.ScaleAt(x)) + NewtonTolerance);
    }
    box = Inflated(box, axes, 0);
    if (const std::optional<IntervalVector> proven =
          ProveRoot(system, box, axes, MeanValueForm(system, box, axes).Preconditioned()))
    {
      return StateBox::Of(Tightened(system, *proven, axes));
    }
  }
  return std::nullopt;
}

}
