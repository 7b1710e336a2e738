//! A session copied from Python or Jupyter, where what was typed stands among the replies.

/// What follows `>>>`, `...` or Jupyter's `In [3]:`.
pub fn after_prompt(line: &str) -> Option<&str> {
    let line = line.trim_ascii_start();
    let numbered = || Some(line.strip_prefix("In [")?.split_once("]:")?.1);
    line.strip_prefix(">>>").or_else(|| line.strip_prefix("...")).or_else(numbered)
}

/// Whether it starts as Jupyter's `Out[3]:` does.
pub fn is_numbered_reply(line: &str) -> bool {
    line.trim_start().starts_with("Out[")
}
