/// A judge's file makes a small allocation for each line, and the system's allocator spent a fifth
/// of such a run on them and their page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    heapstep::main()
}
