//! `--linear` mode: a line-by-line dialogue on standard input and output. The terminal stays in its normal
//! mode, so its own line editing and a screen reader's review keys work.

use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytes;

use crate::common::limits::LINE_BYTES;
use crate::host::speech::Dialogue;
use crate::script::Source;

pub fn run(dialogue: &mut Dialogue) -> io::Result<()> {
    let (is_typed, mut out) = (io::stdin().is_terminal(), io::stdout().lock());
    let mut say = |lines: Vec<String>| lines.iter().try_for_each(|line| writeln!(out, "{line}"));
    say(dialogue.begin(is_typed))?;
    let (mut input, mut number, mut noted) = (without_utf16(io::stdin().lock())?, 0, None);
    while let Some(read) = next_line(&mut input)? {
        number += 1;
        // A line number helps only with piped input, where the reply is not next to its line.
        let place = if is_typed { String::new() } else { format!(" (line {number} of the input)") };
        let source = match read {
            Ok(source) => source,
            Err(cause) => {
                say(vec![format!("Error: {cause}{place}")])?;
                continue;
            }
        };
        if let Some(guess) = source.guess.filter(|&guess| noted.replace(guess) != Some(guess)) {
            say(vec![format!("Note: {}{place}", guess.note())])?;
        }
        // Reading splits only at line feeds, so lone carriage returns can leave several lines here.
        for line in source.text.lines() {
            let mut reply = dialogue.reply(line);
            if let Some(error) = reply.last_mut().filter(|_| dialogue.has_refused) {
                *error += &place;
            }
            say(reply)?;
            if dialogue.is_over {
                return Ok(());
            }
        }
    }
    say(dialogue.end())
}

/// Reads the next line as sanitized text. The inner error says why the line is too long or is not text.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<Result<Source, String>>> {
    let mut bytes = Vec::new();
    let read = input.take(LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
    if read > LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        let most = LINE_BYTES >> 20;
        return Ok(Some(Err(format!("a line has at most {most} MiB; `open` reads a file"))));
    }
    Ok((read > 0)
        .then(|| Source::from_bytes("the input", &bytes).map_err(|error| error.to_string())))
}

/// Decodes input that has a byte order mark, since Windows tools write UTF-16, which cannot be split into
/// lines as bytes. Other input bypasses the decoder, which would block on a first line of under three bytes.
fn without_utf16<'a>(mut input: impl BufRead + 'a) -> io::Result<Box<dyn BufRead + 'a>> {
    Ok(if Encoding::for_bom(input.fill_buf()?).is_some() {
        Box::new(BufReader::new(DecodeReaderBytes::new(input)))
    } else {
        Box::new(input)
    })
}
