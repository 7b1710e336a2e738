//! Collects a graph's vertices and edges, and checks them against the limits and any count line.

use std::collections::HashMap;

use itertools::Itertools;
use rust_decimal::Decimal;
use unicode_normalization::UnicodeNormalization;

use super::row::FORMS;
use crate::common::graph::{Edge, Graph};
use crate::common::limits::{EDGES, NAME_CHARS, VERTICES, WEIGHT_DIGITS};
use crate::common::sentence::{quoted, sentence};
use crate::common::text::{counted, grouped};
use crate::script::lexer::{CLOSERS, OPENERS, Token};
use crate::script::{Result, number};

#[derive(Default)]
pub struct Builder<'a> {
    pub names: Vec<Token<'a>>,
    numbers: HashMap<&'a str, usize>,
    pub edges: Vec<Edge>,
    /// The declared number of vertices and then of edges, each with its token.
    pub counts: Vec<(usize, Token<'a>)>,
    /// Whether a single declared count is known to count vertices and not edges.
    pub counts_vertices: bool,
}

impl<'a> Builder<'a> {
    pub fn edge(&mut self, [from, to, weight]: [Token<'a>; 3], is_directed: bool) -> Result<()> {
        if self.edges.len() == EDGES {
            return Err(from.error(sentence!("a graph has at most {} edges", grouped(EDGES))));
        }
        let (from, to, weight) = (self.vertex(from)?, self.vertex(to)?, read_weight(weight)?);
        self.edges.push(Edge { from, to, weight, is_directed });
        Ok(())
    }

    pub fn vertex(&mut self, name: Token<'a>) -> Result<usize> {
        if let Some(&known) = self.numbers.get(name.text) {
            return Ok(known);
        }
        if !(1..=NAME_CHARS).contains(&name.text.chars().count()) {
            let error =
                name.error(sentence!("a vertex's name has from 1 to {} characters", NAME_CHARS));
            return Err(error.help(FORMS));
        }
        // A name with one of these signs is a piece of an arrow, a list or a call that was not understood.
        let is_sign = |c: char| "<>←→:".contains(c);
        if name.text.starts_with(|c| is_sign(c) || OPENERS.contains(&c) || CLOSERS.contains(&c))
            || name.text.ends_with(|c| is_sign(c) || c == '-')
            || name.text.matches(OPENERS).count() != name.text.matches(CLOSERS).count()
            || name.text.split_once('(').is_some_and(|(before, _)| !before.ends_with(' '))
        {
            return Err(name.unexpected("a vertex").help(FORMS));
        }
        if self.names.len() == VERTICES {
            return Err(name.error(too_many_vertices()));
        }
        self.numbers.insert(name.text, self.names.len());
        self.names.push(name);
        Ok(self.names.len() - 1)
    }

    /// Adjacency rows give an undirected edge from both of its ends. This keeps it once, and fails
    /// if the rows could be those of a directed graph.
    pub fn pair_up(&mut self, place: Token<'_>) -> Result<()> {
        let key = |edge: &Edge| (edge.from, edge.to, edge.weight);
        let times = self.edges.iter().map(key).counts();
        let is_lone =
            |edge: &&Edge| times.get(&(edge.to, edge.from, edge.weight)) != times.get(&key(edge));
        if let Some(edge) = self.edges.iter().find(is_lone) {
            let [from, to] = [edge.from, edge.to].map(|end| quoted(self.names[end].text));
            let message =
                sentence!("these rows list the edge from {} to {} one way only", from, to);
            return Err(place
                .error(message)
                .help("start with `graph directed`, or list each edge from both of its ends"));
        }
        self.edges.retain(|edge| edge.from <= edge.to);
        Ok(())
    }

    pub fn finish(self) -> Result<Graph> {
        self.refuse_look_alikes()?;
        let numbered = self.counted_vertices()?;
        let names = self.names.iter().map(|name| name.text);
        let names = names.chain(numbered.iter().map(String::as_str)).collect_vec();
        Ok(Graph::new(&names, self.edges))
    }

    /// Refuses names that probably mean one vertex: `Gare`, `GARE` and `Gare.`, or `2` and `2.0`. Short
    /// names such as `a` and `A` may differ by case alone.
    fn refuse_look_alikes(&self) -> Result<()> {
        let mut seen = HashMap::new();
        for name in &self.names {
            let plain: String = match name.text.parse::<Decimal>() {
                Ok(number) => number.normalize().to_string(),
                Err(_) if name.text.matches(char::is_alphabetic).count() < 3 => continue,
                Err(_) => {
                    name.text.trim_matches(['.', '*']).nfkc().flat_map(char::to_lowercase).collect()
                }
            };
            if let Some(other) = seen.insert(plain, name.text) {
                let message = sentence!(
                    "{} and {} could be one vertex or two",
                    quoted(other),
                    quoted(name.text)
                );
                return Err(name.error(message).help("spell them alike, or rename one"));
            }
        }
        Ok(())
    }

    /// Checks the graph against its count line, and returns the vertices that only the count implies.
    /// They are numbered from 0 if the graph has a vertex `0`, and otherwise from 1.
    fn counted_vertices(&self) -> Result<Vec<String>> {
        let wrong = |token: Token<'_>, found: String| {
            token.error(sentence!("the count says {}, but the graph has {}", token.text, found))
        };
        let advice = "a first line of two numbers is the count of vertices and of edges";
        let (count, token) = match self.counts[..] {
            [] => return Ok(Vec::new()),
            [_, (edges, token)] if edges != self.edges.len() => {
                return Err(wrong(token, counted(self.edges.len(), "edge")).help(advice));
            }
            [(count, token)]
                if !self.counts_vertices
                    && count == self.edges.len()
                    && count != self.names.len() =>
            {
                return Err(token.error("this could count the vertices or the edges").help(advice));
            }
            [first, ..] => first,
        };
        if count > VERTICES {
            return Err(token.error(too_many_vertices()));
        }
        if count == self.names.len() {
            return Ok(Vec::new());
        }
        let first = usize::from(!self.numbers.contains_key("0"));
        let numbers = (first..first + count).map(|number| number.to_string());
        let missing =
            numbers.filter(|name| !self.numbers.contains_key(name.as_str())).collect_vec();
        if self.names.len() + missing.len() == count {
            Ok(missing)
        } else {
            Err(wrong(token, "vertices that are not among those".into()))
        }
    }
}

fn too_many_vertices() -> String {
    format!("a graph has at most {} vertices", grouped(VERTICES))
}

fn read_weight(token: Token<'_>) -> Result<Decimal> {
    let [whole, places] = WEIGHT_DIGITS;
    let weight = number::weight(token).map_err(|error| error.or_help(|| FORMS.into()))?;
    let weight = weight.key().as_decimal().expect("a weight is a finite number").normalize();
    if weight.abs() >= 10_i64.pow(whole).into() || weight.scale() > places {
        let help =
            format!("a weight has at most {whole} digits before the point and {places} after it");
        return Err(token.out_of_range(help));
    }
    Ok(weight)
}
