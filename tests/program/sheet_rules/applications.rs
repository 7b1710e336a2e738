//! Dijkstra's algorithm and Huffman's code, whose rules are in their questions.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::sheet::Question;

const SEARCH: &str =
    "Equal keys leave in order of name, and only a strictly better way replaces one.";
const CODE: &str = "The first tree popped is the left child and 0, and of equal weights the \
    earlier goes first.";

pub fn dijkstra(sheet: &Question) -> String {
    sheet.by(SEARCH);
    let rows = &sheet.picture("")[1..];
    let start = &sheet.task().split_once(" from ").unwrap().1[..1];
    let mut reached = BTreeMap::from([(start, (0, String::new()))]);
    let mut settled: Vec<String> = Vec::new();
    while let Some(name) = reached.iter().min_by_key(|it| it.1.0).map(|it| *it.0) {
        let (distance, via) = reached.remove(name).unwrap();
        settled.push(format!("{name} {distance}{via}"));
        let row = rows.iter().find(|row| row.starts_with(name)).unwrap();
        for edge in row.split_whitespace().skip(1) {
            let (to, weight) = edge.trim_end_matches(')').split_once('(').unwrap();
            let way = distance + weight.parse::<u32>().unwrap();
            let is_open = !settled.iter().any(|line| line.starts_with(to));
            if is_open && reached.get(to).is_none_or(|old| way < old.0) {
                reached.insert(to, (way, format!(" via {name}")));
            }
        }
    }
    settled.join("; ")
}

pub fn huffman(sheet: &Question) -> String {
    sheet.by(CODE);
    let weights = sheet.task().split_once("weights ").unwrap().1.split('.').next().unwrap();
    let pairs = weights.split(", ").map(|pair| pair.split_once(' ').unwrap());
    let mut trees: Vec<(u32, Vec<&str>)> =
        pairs.map(|(name, weight)| (weight.parse().unwrap(), vec![name])).collect();
    let (mut codes, mut total) = (BTreeMap::<_, String>::new(), 0);
    while trees.len() > 1 {
        trees.sort_by_key(|tree| tree.0);
        let [left, right] = ['0', '1'].map(|bit| {
            let tree = trees.remove(0);
            for &name in &tree.1 {
                codes.entry(name).or_default().insert(0, bit);
            }
            tree
        });
        total += left.0 + right.0;
        trees.push((left.0 + right.0, [left.1, right.1].concat()));
    }
    let codes = codes.iter().map(|(name, code)| format!("{name} {code}")).join("; ");
    format!("{codes}; total {total}")
}
