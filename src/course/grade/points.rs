//! What each check is worth, as `--points` gives it.

use std::collections::BTreeMap;
use std::str::FromStr;

use itertools::Itertools;
use rust_decimal::Decimal;

use super::check::{Check, CheckOutcome, Checks};
use crate::common::named::Named;
use crate::common::sentence::quoted;

const MOST: u32 = 10_000;

/// The points for each check. Every check listed is required, even if it is worth 0 points.
#[derive(Clone, Debug)]
pub struct Points(BTreeMap<Check, Decimal>);

pub struct Share {
    pub check: Check,
    pub earned: Decimal,
    pub worth: Decimal,
}

impl FromStr for Points {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut points = BTreeMap::new();
        for part in text.split(',').map(str::trim) {
            let (name, number) = part
                .split_once('=')
                .ok_or_else(|| format!("{} is not like insert=3", quoted(part)))?;
            let check = Check::named(name.trim()).ok_or_else(|| {
                format!(
                    "there is no check {}; the checks are {}",
                    quoted(name),
                    Check::names().format(", ")
                )
            })?;
            let worth = Decimal::from_str_exact(number.trim()).ok().map(|worth| worth.normalize());
            let is_fit = |worth: &Decimal| {
                (Decimal::ZERO..=MOST.into()).contains(worth) && worth.scale() <= 2
            };
            let worth = worth.filter(is_fit).ok_or_else(|| {
                format!(
                    "{} is not a number from 0 to {MOST} with at most two decimals",
                    quoted(number)
                )
            })?;
            if points.insert(check, worth).is_some() {
                return Err(format!("{} is given twice", check.name()));
            }
        }
        Ok(Self(points))
    }
}

impl Points {
    pub fn required(&self) -> impl Iterator<Item = Check> {
        self.0.keys().copied()
    }

    pub fn total(&self) -> Decimal {
        self.0.values().sum::<Decimal>().normalize()
    }

    pub fn earned(&self, checks: &Checks) -> impl Iterator<Item = Share> {
        self.0.iter().map(|(&check, &worth)| {
            let earned =
                if checks.of(check) == CheckOutcome::Passed { worth } else { Decimal::ZERO };
            Share { check, earned, worth }
        })
    }
}
