//! The symbols of a code, with exact weights.

use num_integer::Integer;
use rust_decimal::Decimal;

/// Weights are whole multiples of one unit, so that sums of fractions are exact and ties are true ties.
#[derive(Debug)]
pub struct Symbols {
    pub names: Vec<String>,
    pub weights: Vec<i64>,
    /// How many units make 1.
    units: i64,
    /// Whether weights are spelled as fractions rather than as decimals.
    has_fractions: bool,
}

impl Symbols {
    /// Each weight is a numerator and a positive denominator. `None` if a code's total could overflow.
    pub fn new(names: Vec<String>, weights: &[(i64, i64)], has_fractions: bool) -> Option<Self> {
        let units = weights
            .iter()
            .try_fold(1, |units: i64, (_, under)| (units / units.gcd(under)).checked_mul(*under))?;
        let weights: Vec<_> = weights
            .iter()
            .map(|(over, under)| over.checked_mul(units / under))
            .collect::<Option<_>>()?;
        let sum = weights.iter().try_fold(0_i64, |sum, &weight| sum.checked_add(weight))?;
        // No code has more bits than there are symbols, so this bounds the sum of weight times code length.
        sum.checked_mul(names.len().try_into().ok()?)?;
        Some(Self { names, weights, units, has_fractions })
    }

    /// `45`, `0.25` or `7/4`.
    pub fn spelling(&self, weight: i64) -> String {
        let common = weight.gcd(&self.units);
        if self.has_fractions && common != self.units {
            format!("{}/{}", weight / common, self.units / common)
        } else {
            (Decimal::from(weight) / Decimal::from(self.units)).normalize().to_string()
        }
    }
}
