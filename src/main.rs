fn main() -> std::process::ExitCode {
    heapstep::main()
}
