#include "generator/random/portable_math.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace millrace::generator {

using std::numbers::ln2;

double portable_exp(double x) {
  x = std::clamp(x, -800.0, 700.0);
  const double twos = std::round(x / ln2);
  const double rest = x - twos * ln2;
  double sum = 1;
  for (int n = 14; n > 0; --n) sum = 1 + sum * rest / n;
  return std::ldexp(sum, static_cast<int>(twos));
}

double portable_log(double x) {
  int twos = 0;
  const double mantissa = std::frexp(x, &twos) * 2;
  const double ratio = (mantissa - 1) / (mantissa + 1);
  double sum = 0;
  for (int n = 33; n > 0; n -= 2) sum = sum * ratio * ratio + 1.0 / n;
  return 2 * ratio * sum + (twos - 1) * ln2;
}

double normal_share_below(double z) {
  z = std::clamp(z, -7.0, 7.0);
  double sum = 0;
  double term = z;
  for (int n = 3; sum + term != sum; n += 2) {
    sum += term;
    term *= z * z / n;
  }
  return 0.5 + sum * portable_exp(-z * z / 2) * std::numbers::inv_sqrtpi / std::numbers::sqrt2;
}

}  // namespace millrace::generator
