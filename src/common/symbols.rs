//! The symbols to be Huffman coded, with exact weights.

use num_integer::Integer;
use rust_decimal::Decimal;

/// Symbols and their weights, which are integers over a common denominator so that sums and ties are exact.
#[derive(Debug)]
pub struct Symbols {
    pub names: Vec<String>,
    pub weights: Vec<i64>,
    /// The common denominator of all the weights.
    units: i64,
    /// Whether weights are spelled as fractions rather than as decimals.
    has_fractions: bool,
}

impl Symbols {
    /// Each weight is a numerator and a positive denominator. `None` if the encoded length could overflow.
    pub fn new(names: Vec<String>, weights: &[(i64, i64)], has_fractions: bool) -> Option<Self> {
        let units = weights
            .iter()
            .try_fold(1, |units: i64, (_, under)| (units / units.gcd(under)).checked_mul(*under))?;
        let weights: Vec<_> = weights
            .iter()
            .map(|(over, under)| over.checked_mul(units / under))
            .collect::<Option<_>>()?;
        let sum = weights.iter().try_fold(0_i64, |sum, &weight| sum.checked_add(weight))?;
        // No codeword has more bits than there are symbols, so this bounds the sum of weight times length.
        sum.checked_mul(names.len().try_into().ok()?)?;
        Some(Self { names, weights, units, has_fractions })
    }

    /// Formats a weight for display, such as `45`, `0.25` or `7/4`.
    pub fn spelling(&self, weight: i64) -> String {
        let common = weight.gcd(&self.units);
        if self.has_fractions && common != self.units {
            format!("{}/{}", weight / common, self.units / common)
        } else {
            (Decimal::from(weight) / Decimal::from(self.units)).normalize().to_string()
        }
    }
}
