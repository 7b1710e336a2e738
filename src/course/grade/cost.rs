//! Telling O(log n) from O(n), and O(n) from O(n log n), by counting comparisons.

use super::Convention;
use super::call::MethodCall;
use super::inputs::{self, MOST_ITEMS};
use super::judge::{self, Case, Fault};
use super::shrink::Witness;
use super::subject::{Graded, TestBench};

/// The threshold for calling an operation O(n). With about 300 items a sift of any arity makes under 30
/// comparisons, and a pass over the array makes 150 or more.
const MOST_IN_A_SIFT: usize = 64;
/// How many calls, made at about the largest heap size, have their comparisons averaged.
const SAMPLE: usize = 32;
/// The most comparisons per key in an O(n) build. On `worst_case` keys it makes about 2, and inserts over 6.
const MOST_FOR_A_KEY_BUILT: usize = 4;

/// Keys that each outrank all earlier ones, so that every insert sifts up to the root.
fn worst_case(convention: &Convention) -> Vec<i64> {
    let keys: Vec<i64> = (1..).take(MOST_ITEMS).collect();
    judge::sorted(&keys, convention.settings.direction.opposite())
}

/// A failing input for insert and one for pop, each only if its comparisons grow linearly with the heap's size.
pub fn linear_calls(bench: &mut TestBench<'_>, convention: &Convention) -> Graded<Vec<Witness>> {
    let calls = bench.keys.fit(inputs::drained(inputs::inserts(worst_case(convention))));
    let Some(counts) = bench.subject.compares(&calls)? else { return Ok(Vec::new()) };
    let cases = judge::cases(&calls, &bench.run(&calls)?, convention);
    let samples = [(MOST_ITEMS - 1, MOST_ITEMS - SAMPLE), (MOST_ITEMS, MOST_ITEMS)];
    let witness = |(nth, start): (usize, usize)| {
        let compares = counts.get(start..start + SAMPLE)?.iter().sum::<usize>() / SAMPLE;
        let case = Case { fault: Some(Fault::Slow { compares }), ..cases.get(nth)?.clone() };
        (compares > MOST_IN_A_SIFT).then(|| Witness { calls: calls[..=nth].into(), case })
    };
    Ok(samples.into_iter().filter_map(witness).collect())
}

/// A remark for the report if a correct build makes as many comparisons as an O(n log n) one.
pub fn remark_on_build(
    bench: &mut TestBench<'_>,
    convention: &Convention,
) -> Graded<Option<String>> {
    let calls = bench.keys.fit(vec![MethodCall::Build(worst_case(convention))]);
    let compares = bench.subject.compares(&calls)?.and_then(|counts| counts.first().copied());
    Ok(compares.filter(|&count| count > MOST_FOR_A_KEY_BUILT * MOST_ITEMS).map(|count| {
        format!(
            "The build makes {count} comparisons for {MOST_ITEMS} keys, which is O(n log n) or more. \
             Sifting down from the last parent takes O(n), and fewer than {}.",
            2 * MOST_ITEMS
        )
    }))
}
