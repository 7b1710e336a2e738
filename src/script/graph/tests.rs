use crate::testing::{assert_prints, assert_refused, output, timeline};

#[test]
fn edges_are_read_as_people_have_them() {
    for edges in [
        "S A 7\nS B 2\nB A 3",
        "S,A,7\nS, B, 2\nB;A;3",
        "S-A: 7\nS - B: 2\nB–A = 3",
        "S -> A 7\nS->B: 2\nB → A (3)",
        "edges = [(\"S\", \"A\", 7), ('S', 'B', 2),\n  (B, A, 3)\n]",
        "[[S, A, 7], [S, B, 2], [B, A, 3]]",
        "(7, S, A)\n(2, S, B)\n(3, B, A)",
        "from,to,weight\nS,A,7\nS,B,2\nB,A,3",
        "| u | v | cost |\n|---|---|---|\n| S | A | 7 |\n| S | B | 2 |\n| B | A | 3 |",
        "to;from;weight\nA;S;7,0\nB;S;2\nA;B;3",
        "Roads of the county\nExported 2024-03-01\n\nid,Cost (€),from_town,to_town\n1,7,S,A\n2,2,S,B\n3,3,B,A",
        "sep=;\n;S;A;7;\n;S;B;2;\n;B;A;3;",
        "S A,7 B,2\nA S,7 B,3\nB: S,2 A,3",
        "roads = [[S, A, 7], [S, B, 2], [B, A, 3]], n = 3, k = 1",
        "Input: n = 3, roads = [[S, A, 7], [S, B, 2], [B, A, 3]], src = S, dst = A",
        "3 3\nS\tA\t7  # the long way\n\nS B 2.0\nB A 3",
    ] {
        assert_eq!(
            output(format!("graph\n{edges}\nend\ndijkstra S")),
            "S 0\nB 2 via S\nA 5 via B",
            "{edges}"
        );
    }
    assert_prints(&[
        (
            "graph / New York,Boston,0.1 / Boston Winston-Salem 0.2 / end / dijkstra \"New York\"",
            "New York 0 / Boston 0.1 via New York / Winston-Salem 0.3 via Boston",
        ),
        ("graph directed / 3 1 / 1 0 4 / end / dijkstra 0", "0 0 / 1 unreachable / 2 unreachable"),
        ("graph / weight,from,to / 9,1,2 / end / prim 2", "2 1 9 / total 9"),
    ]);
}

#[test]
fn a_comma_in_a_weight_is_a_decimal_one_only_where_it_cannot_mark_thousands() {
    assert_prints(&[("graph / S,A,\"1,25\" / end / prim S", "S A 1.25 / total 1.25")]);
    assert_refused(&[("graph\nS,A,\"1,200\"\nend\nprim S", "write `1200` or `1.200`")]);
}

#[test]
fn a_space_in_a_weight_marks_thousands_where_the_cells_are_delimited() {
    assert_prints(&[(
        "graph / S;A;1 590 / A;B;12 000,5 / end / prim S",
        "S A 1590 / A B 12000.5 / total 13590.5",
    )]);
    assert_refused(&[
        ("graph\nS;A;1 59\nend", "expected a weight"),
        ("graph\nS A 1 590\nend", "more than two ends and a weight"),
    ]);
}

#[test]
fn of_two_marks_in_a_weight_the_first_marks_thousands() {
    assert_prints(&[
        ("graph / S;A;1.590,5 / A;B;2,5 / end / prim S", "S A 1590.5 / A B 2.5 / total 1593"),
        ("graph / S A 1,590.5 / A B 1.250 / end / prim S", "S A 1590.5 / A B 1.25 / total 1591.75"),
    ]);
    assert_refused(&[
        ("graph\nS A 1.590,5\nA B 1.250\nend", "write `1250` or `1.2500`"),
        ("graph\nS;A;1.59,5\nend", "expected a weight"),
        ("graph\nS;A;1.590,5.5\nend", "expected a weight"),
    ]);
}

#[test]
fn a_weight_keeps_its_sign() {
    for edge in ["S-A: -7", "S-A -7", "S - A = −7", "S–A –7", "S,A,-7", "(-7, S, A)", "S A (-7)"]
    {
        assert_eq!(output(format!("graph\n{edge}\nend\nprim S")), "S A -7\ntotal -7", "{edge}");
    }
}

#[test]
fn directions_are_kept() {
    for edges in
        ["to,from,weight\n2,1,6\n1,3,4", "1  2,6  4,9\n3  1,4", "a = [[1,2,6],[3,1,4]], n = 4"]
    {
        let printed = output(format!("graph directed\n{edges}\nend\ndijkstra 2"));
        assert!(printed.starts_with("2 0\n1 unreachable\n3 unreachable"), "{edges}");
    }
}

#[test]
fn what_is_no_graph_or_could_be_two_is_refused_at_its_place() {
    let long = format!("{}S A 7x", "S B 1\n".repeat(3000));
    for (edges, cause) in [
        (&*long, "3002:5: expected a weight"),
        ("S A 7\nS B", "3:1: an edge needs two ends and a weight"),
        ("S A 7\nS B x", "3:5: expected a weight"),
        ("S A 7 8", "more than two ends"),
        ("S,A,7,5", "more than two ends"),
        ("S A - 7", "more than two ends"),
        ("S <- A 7", "two ends"),
        ("1 -2 7", "a dash or a minus sign"),
        ("S,A,(7)", "expected a weight"),
        ("3 2\n1 2 7", "the count says 2, but the graph has 1 edge"),
        ("4\n1 2 1\n2 3 1\n1 3 1\n3 1 2", "the vertices or the edges"),
        ("3 2 1\n1 2 5\n2 3 5", "2:1: this could be a count line or an edge"),
        ("S;A;4,5\nA;B;1.200", "write `1200` or `1.2000`"),
        ("Gare Zoo 1\nGARE Parc 2", "3:1: `Gare` and `GARE` could be one vertex or two"),
        ("1 2 4\n2.0 3 9", "`2` and `2.0` could be one vertex or two"),
        ("S A 1\ng.add(0, 1, 4);", "expected a vertex"),
        ("S A 1e13", "out of range"),
        ("0 5 8\n5 0 2\n8 2 0", "an adjacency matrix or three edges"),
        ("m = [[0, 5, 8], [5, 0, 2], [8, 2, 0]]", "an adjacency matrix or three edges"),
        ("0 5 8 1\n5 0 2 1\n8 2 0 1\n1 1 1 0", "an edge is written S A 7"),
        ("g = {\n  'S': {'A': 1},\n}", "3:3: heapstep reads no dictionary"),
        ("Roads\nS A 1", "2:1: this could be a title or a vertex"),
        ("1 2,5 3,1\n2 3,1", "one way only"),
        ("from,to,km,minutes\nS,A,1,2", "which columns make an edge"),
        ("source,target,type,weight\nS,A,Directed,2", "this edge is directed"),
        ("g.add_edge('S', 'A', 4)", "an edge is written S A 7"),
    ] {
        assert_refused(&[(&format!("graph\n{edges}\nend"), cause)]);
    }
}

#[test]
fn a_table_row_without_its_weight_is_not_cut_again_at_a_space() {
    for (edges, line) in [
        ("from,to,weight\nDepot,Gate 2,", 3),
        ("Depot,Gate 1,5\nDepot,Gate 2", 3),
        ("Stop 1;2;\nDepot;Gate;5", 2),
        ("Depot\tGate 1\t5\nDepot\tGate 2\t", 3),
        ("| S | A | 7 |\n| S | Gate 2 | |", 3),
        ("S,A,7\nSão Paulo,Rio,", 3),
    ] {
        let cause = format!("{line}:1: an edge needs two ends and a weight");
        assert_refused(&[(&format!("graph\n{edges}\nend"), &cause)]);
    }
    assert_prints(&[
        ("graph / S,A 7 / A,B 2 / end / prim S", "S A 7 / A B 2 / total 9"),
        ("graph / S      A    7 / Depot  A 2 / end / prim S", "S A 7 / A Depot 2 / total 9"),
    ]);
}

#[test]
fn a_name_is_one_vertex_in_either_unicode_form_and_may_be_a_command_word() {
    assert_prints(&[
        (
            "graph / Zo\u{eb} A 1 / Zoe\u{308} B 2 / end / prim Zoe\u{308}",
            "Zoë A 1 / Zoë B 2 / total 3",
        ),
        (
            "Graph Directed / pop end 1 / note / end / dijkstra end",
            "end 0 / note unreachable / pop unreachable",
        ),
    ]);
}

#[test]
fn a_file_of_edges_is_a_graph() {
    for file in [
        "from,to,km\nS,A,7",
        "Roads,,\n,,\nto;from;km\nA;S;7",
        "S A 7\nA S 9",
        "S -> A 7",
        "2 1\nS A 7",
    ] {
        assert_eq!(timeline(file).lines().len(), 1, "{file}");
        assert_eq!(output(format!("{file}\ndijkstra S")), "S 0\nA 7 via S", "{file}");
    }
    assert_refused(&[("1,2,5\n1,3,2", "needs the heading from,to,weight")]);
}

#[test]
fn a_listing_at_the_top_is_no_heading_of_edges() {
    let script = "code\n| from typing import List\nend\nslide\none, two\nend\nsay a, b";
    assert_eq!(crate::testing::remarks(script), "");
}

#[test]
fn a_caption_over_a_graph_is_no_heading() {
    for caption in ["Which is the way from S to A?", "From S, go to A"] {
        let script = format!("say {caption}\ngraph\nS A 7\nend\ndijkstra S");
        assert_eq!(output(script), "S 0\nA 7 via S");
    }
}
