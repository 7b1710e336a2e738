//! Bounds that turn a runaway input into a short refusal. `docs/input.md` lists them for users.

pub const INPUT_BYTES: usize = 64 << 20;
/// Items in all the heaps or on a line, and the N of `random N` and `pop N`.
pub const ITEMS: usize = 2_000_000;
/// Characters in a key or a label.
pub const KEY_CHARS: usize = 1_000;
pub const TUPLE_DEPTH: usize = 4;
/// Fields of all the tuples on a line, or sent into a heap since it was last emptied.
pub const TUPLE_FIELDS: usize = 2 * ITEMS;
/// Commands separated by `;` on one line. Also the most stars on one line.
pub const COMMANDS_A_LINE: usize = 1_000;
/// Lines of title above the commands, the keys or the edges.
pub const TITLES: usize = 5;
/// Errors, or warnings, reported for one script.
pub const REPORTS: usize = 20;
pub const HEAPS: usize = 12;
/// Characters in a heap's name.
pub const NAME_CHARS: usize = 20;
/// The text of a slide, a note or a caption.
pub const BLOCK_BYTES: usize = 20_000;
/// Nodes named in a `highlight`.
pub const HIGHLIGHTED: usize = 255;
/// The N of `count-heaps N`.
pub const COUNTED_HEAP: usize = 40;
/// Items in a heap that `shifts-array` pops from, since each pop moves them all.
pub const SHIFTED_ITEMS: usize = 1_000;
/// Keys in a `compare`.
pub const COMPARE_ITEMS: usize = 255;
/// The N of `cost build N` and the other `cost` commands: twelve full levels, whose table fits a projector.
pub const MEASURED_KEYS: usize = 4_095;
/// Keys in a `practice` problem.
pub const PRACTICE_ITEMS: usize = 31;
/// One process's record of practice. A record with every misconception at every topic is smaller.
pub const RECORD_BYTES: usize = 64 << 10;
/// Commands in a script on screen.
pub const SCREEN_LINES: usize = 1_000_000;
/// Items and tuple fields written in a script on screen.
pub const SCREEN_KEYS: usize = 2 * ITEMS;
/// Tasks in a script on screen, where all are kept so that the user can step back.
pub const SCREEN_TASKS: usize = 3 * ITEMS;
/// Printed text that the screen keeps.
pub const SCREEN_OUTPUT_BYTES: usize = 128 << 20;
/// Nodes in a linked heap on screen, where drawing a frame takes time for every node.
pub const SCREEN_NODES: usize = 10_000;
/// Nodes of a heap that `describe` reads out.
pub const DESCRIBED: usize = 255;
/// A line that `--linear` reads.
pub const LINE_BYTES: usize = 1 << 20;
/// Characters in a link's fragment. Browsers take more, but mail and forums cut it.
pub const LINK_CHARS: usize = 32_000;
/// The script in a link, once unpacked.
pub const LINKED_BYTES: usize = 1 << 20;
/// A file that `grade` loads, or that `tally` looks for a code in.
pub const SUBMISSION_BYTES: u64 = 1 << 20;
/// The files in a download of a class's submissions, and their unpacked bytes, nested archives included.
pub const DOWNLOAD_FILES: usize = 20_000;
pub const DOWNLOAD_BYTES: u64 = 256 << 20;
/// Rows of a gradebook, or of a form's sheet of answers.
pub const GRADEBOOK_ROWS: usize = 20_000;
/// A line that a graded program prints.
pub const PROGRAM_LINE_BYTES: usize = 256 << 10;
/// What a confined submission may take, with all that it starts: its memory, its processes, and
/// the bytes and the files of its scratch folder.
pub const CONFINED_MEMORY: u64 = 512 << 20;
pub const CONFINED_PROCESSES: usize = 32;
pub const SCRATCH_BYTES: u64 = 32 << 20;
pub const SCRATCH_FILES: usize = 1_000;
/// The time for one submission, over all its inputs.
pub const GRADING_SECONDS: u64 = 60;
pub const SEED_CHARS: usize = 40;
/// Questions on a worksheet.
pub const QUESTIONS: usize = 100;
/// Questions of a lesson whose answers are handed in.
pub const HANDED_QUESTIONS: usize = 1_000;
/// Students on a roster, and the characters in a name.
pub const STUDENTS: usize = 1_000;
pub const STUDENT_CHARS: usize = 100;
/// Questions on all the sheets of one file.
pub const CLASS_QUESTIONS: usize = 10_000;

/// The edits that `undo` can take back. A script of over 20,000 commands keeps fewer.
pub const REVISIONS: usize = 100;
/// The width of a projector's terminal. A wider slide has to be scrolled there.
pub const SLIDE_COLUMNS: usize = 80;
/// Lines of a listing, or of a file that is watched.
pub const LISTING_LINES: usize = 5000;
/// Steps of a recorded lesson.
pub const WATCHED_STEPS: usize = 50_000;
/// Slots of a watched class's array.
pub const WATCHED_SLOTS: usize = 127;
/// A watched call counts as an endless loop after running `[0] + [1] * keys` lines.
pub const ENDLESS_LINES: [usize; 2] = [1_000, 100];
/// A watched program's calls of `heapq`, the items of each of its lists, and its time.
pub const HEAPQ_CALLS: usize = 2_000;
pub const HEAPQ_ITEMS: usize = 1_000;
pub const HEAPQ_SECONDS: u64 = 10;
pub const VERTICES: usize = 200_000;
pub const EDGES: usize = 1_500_000;
/// The digits of an edge's weight, before and after the point: few enough that every sum is exact.
pub const WEIGHT_DIGITS: [u32; 2] = [12, 9];
/// Symbols of a Huffman code.
pub const SYMBOLS: usize = 2_000;
/// Items in an unsorted or a sorted queue, where one operation can touch them all.
pub const QUEUE_ITEMS: usize = 10_000;
/// An exported page in which some heap has more than [`LARGE_HEAP`] nodes.
pub const PAGE_BYTES: usize = 10 << 20;
pub const LARGE_HEAP: usize = 63;
/// The pixels across a PNG, and across a GIF.
pub const PNG_WIDTH: u32 = 8_000;
pub const GIF_WIDTH: u32 = 2_000;
