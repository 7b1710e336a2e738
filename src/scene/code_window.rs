//! The part of a listing that is on view. It stays still while a function runs, unless that function
//! is longer than the pane, and then it turns a page at a time.

use std::ops::Range;

use super::Code;

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

impl Code {
    /// The lines from `heading` to the last of those that are indented under it.
    fn block(&self, heading: usize) -> Range<usize> {
        let outer = self.lines.get(heading).map_or(0, |line| indent(line));
        let is_filler = |line: &str| !line.contains(char::is_alphanumeric);
        let below = self.lines.iter().enumerate().skip(heading + 1);
        let body = below.filter(|(_, line)| !is_filler(line));
        let last = body.take_while(|(_, line)| indent(line) > outer).last();
        heading..last.map_or(heading, |(nth, _)| nth) + 1
    }

    /// The length, in lines, of the longest block that starts in the first column.
    pub(super) fn longest_block(&self) -> usize {
        let headings = (0..self.lines.len()).filter(|&nth| indent(&self.lines[nth]) == 0);
        headings.map(|heading| self.block(heading).len()).max().unwrap_or(0)
    }

    /// The rows on view, at most `height`, each with the index of its line. `rows_of` wraps a line into rows;
    /// its second argument is the indentation that the lines on view share.
    pub fn window<T>(
        &self,
        height: usize,
        rows_of: impl Fn(&str, usize) -> Vec<T>,
    ) -> Vec<(usize, T)> {
        let function = self.block(self.function);
        let is_inside = self.current.is_none_or(|current| function.contains(&current));
        let is_alone = self.lines.len() > height && function.len() > 1 && is_inside;
        let lines = if is_alone { function } else { 0..self.lines.len() };
        let outer = if is_alone { indent(&self.lines[lines.start]) } else { 0 };
        let shown = self.lines.iter().enumerate().take(lines.end + height).skip(lines.start);
        let mut rows: Vec<_> = shown
            .flat_map(|(nth, line)| {
                rows_of(line, outer.min(indent(line))).into_iter().map(move |row| (nth, row))
            })
            .collect();
        let rows_before = |line| rows.partition_point(|&(nth, _)| nth < line);
        // Pages are counted back from the function's end, to keep its loop, usually last, on one page.
        let skipped = self.current.map_or(0, |current| {
            let (end, height) = (rows_before(lines.end), height.max(1));
            let page = end.saturating_sub(rows_before(current + 1)) / height;
            end.saturating_sub((page + 1) * height).min(rows_before(current))
        });
        rows.drain(skipped..).take(height).collect()
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::Code;

    /// The top line of a ten-row window, as each line in `lit` is highlighted in turn.
    fn tops(lines: Vec<String>, function: impl Fn(usize) -> usize, lit: &[usize]) -> Vec<usize> {
        let mut code = Code { lines, ..Code::default() };
        let top = |&current: &usize| {
            (code.current, code.function) = (Some(current), function(current));
            let rows = code.window(10, |_, _| vec![()]);
            assert!(rows.len() == 10 && rows.contains(&(current, ())), "{current}: {rows:?}");
            rows[0].0
        };
        lit.iter().map(top).collect()
    }

    #[test]
    fn the_loop_of_a_long_function_runs_on_one_page() {
        let lines = ["a", "f():"].into_iter().chain(["  b"; 13]).chain(["}", "g():", "  c"]);
        let tops = tops(lines.map(Into::into).collect(), |_| 1, &[2, 4, 5, 9, 14, 5, 14]);
        assert_eq!(tops, [1, 1, 5, 5, 5, 5, 5]);
    }

    #[test]
    fn code_that_is_in_no_function_turns_by_pages() {
        let tops = tops(vec!["a".into(); 25], |line| line, &(0..25).collect_vec());
        assert_eq!(tops.into_iter().dedup().collect_vec(), [0, 5, 15]);
    }
}
