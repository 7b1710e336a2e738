//! Upper limits that turn an oversized input into a short error. `docs/input.md` lists them for users.

pub const INPUT_BYTES: usize = 64 << 20;
/// The most items in all the heaps or on one line, and the largest N in `random N` and `pop N`.
pub const ITEMS: usize = 2_000_000;
/// The most characters in a key or a label.
pub const KEY_CHARS: usize = 1_000;
pub const TUPLE_DEPTH: usize = 4;
/// The most tuple fields, in total, on one line or inserted into a heap since it was last emptied.
pub const TUPLE_FIELDS: usize = 2 * ITEMS;
/// The most commands separated by `;` on one line, and the most `*` (pops) in a line like `P R I O * R`.
pub const COMMANDS_A_LINE: usize = 1_000;
/// The most lines of prose at the top of an input file that are accepted as its title.
pub const TITLES: usize = 5;
/// The most errors, or warnings, that are reported for one script.
pub const REPORTS: usize = 20;
pub const HEAPS: usize = 12;
/// The most characters in a heap's name.
pub const NAME_CHARS: usize = 20;
/// The most bytes of text in a slide, a note or a caption.
pub const BLOCK_BYTES: usize = 20_000;
/// The most nodes that one `highlight` command may name.
pub const HIGHLIGHTED: usize = 255;
/// The largest N in `count-heaps N`.
pub const COUNTED_HEAP: usize = 40;
/// The largest heap that the deliberate mistake `shifts-array` may pop from, since each pop moves every item.
pub const SHIFTED_ITEMS: usize = 1_000;
/// The most keys in a `compare` command.
pub const COMPARE_ITEMS: usize = 255;
/// The largest N in `cost build N` and other `cost` commands: twelve full levels, whose table fits a screen.
pub const MEASURED_KEYS: usize = 4_095;
/// The most keys in a `practice` problem.
pub const PRACTICE_ITEMS: usize = 31;
/// The most bytes in a file of practice progress. One with every misconception at every topic is smaller.
pub const RECORD_BYTES: usize = 64 << 10;
/// The most commands in a script that is opened interactively.
pub const SCREEN_LINES: usize = 1_000_000;
/// The most items and tuple fields written in a script that is opened interactively.
pub const SCREEN_KEYS: usize = 2 * ITEMS;
/// The most tasks (at most one sift each) in an interactive script, where all are kept for stepping back.
pub const SCREEN_TASKS: usize = 3 * ITEMS;
/// The most bytes of a script's output that an interactive session keeps.
pub const SCREEN_OUTPUT_BYTES: usize = 128 << 20;
/// The most nodes in a linked heap in an interactive session, where each frame takes time for every node.
pub const SCREEN_NODES: usize = 10_000;
/// The most nodes of a heap that `describe` lists.
pub const DESCRIBED: usize = 255;
/// The most bytes in a line of input under `--linear`.
pub const LINE_BYTES: usize = 1 << 20;
/// The most characters after the `#` of a shared link. Browsers take more, but mail and forums truncate it.
pub const LINK_CHARS: usize = 32_000;
/// The most bytes of lesson data in a shared link, after decompression.
pub const LINKED_BYTES: usize = 1 << 20;
/// The most bytes in a file that `grade` loads, or that `tally` searches for a student's encoded answers.
pub const SUBMISSION_BYTES: u64 = 1 << 20;
/// The most files, and unpacked bytes, in a download of a class's submissions, nested archives included.
pub const DOWNLOAD_FILES: usize = 20_000;
pub const DOWNLOAD_BYTES: u64 = 256 << 20;
/// The most rows in a gradebook, or in a spreadsheet of answers exported from an online form.
pub const GRADEBOOK_ROWS: usize = 20_000;
/// The most bytes in a line that a graded program prints.
pub const PROGRAM_LINE_BYTES: usize = 256 << 10;
/// Limits on a sandboxed submission together with its child processes: memory, number of processes, and the
/// bytes and files in its scratch folder.
pub const CONFINED_MEMORY: u64 = 512 << 20;
pub const CONFINED_PROCESSES: usize = 32;
pub const SCRATCH_BYTES: u64 = 32 << 20;
pub const SCRATCH_FILES: usize = 1_000;
/// The time limit for grading one submission, over all its inputs.
pub const GRADING_SECONDS: u64 = 60;
pub const SEED_CHARS: usize = 40;
/// The most questions on a worksheet.
pub const QUESTIONS: usize = 100;
/// The most questions in a lesson whose answers are handed in.
pub const HANDED_QUESTIONS: usize = 1_000;
/// The most students on a roster, and the most characters in a student's name.
pub const STUDENTS: usize = 1_000;
pub const STUDENT_CHARS: usize = 100;
/// The most questions, over all students' worksheets, in one output file.
pub const CLASS_QUESTIONS: usize = 10_000;

/// The most edits that `undo` can take back. A script of over 20,000 commands keeps fewer.
pub const REVISIONS: usize = 100;
/// The width of a projector's terminal. A wider slide has to be scrolled there.
pub const SLIDE_COLUMNS: usize = 80;
/// The most lines in a code listing, or in a source file given to `heapstep watch`.
pub const LISTING_LINES: usize = 5000;
/// The most steps that `heapstep watch` records in one lesson.
pub const WATCHED_STEPS: usize = 50_000;
/// The most keys, and array slots, in a student's heap under `heapstep watch`.
pub const WATCHED_SLOTS: usize = 127;
/// `heapstep watch` treats a call as an endless loop after `[0] + [1] * n` lines of code, for a heap of n keys.
pub const ENDLESS_LINES: [usize; 2] = [1_000, 100];
/// Limits on a Python program under `heapstep watch`: calls of `heapq`, items in each list, and seconds.
pub const HEAPQ_CALLS: usize = 2_000;
pub const HEAPQ_ITEMS: usize = 1_000;
pub const HEAPQ_SECONDS: u64 = 10;
pub const VERTICES: usize = 200_000;
pub const EDGES: usize = 1_500_000;
/// The most digits in an edge's weight, before and after the point: few enough that every sum is exact.
pub const WEIGHT_DIGITS: [u32; 2] = [12, 9];
/// The most symbols in a Huffman code.
pub const SYMBOLS: usize = 2_000;
/// The most items in an unsorted or a sorted queue, where one operation can touch them all.
pub const QUEUE_ITEMS: usize = 10_000;
/// The most bytes in an exported HTML page in which some heap has more than [`LARGE_HEAP`] nodes.
pub const PAGE_BYTES: usize = 10 << 20;
pub const LARGE_HEAP: usize = 63;
/// The greatest width, in pixels, of an exported PNG and of an exported GIF.
pub const PNG_WIDTH: u32 = 8_000;
pub const GIF_WIDTH: u32 = 2_000;
