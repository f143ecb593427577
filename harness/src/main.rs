//! The `dokubench` command.

fn main() -> std::process::ExitCode {
    dokubench::main()
}
