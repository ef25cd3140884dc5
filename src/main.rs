//! The `snakediff` command.

fn main() -> std::process::ExitCode {
    snakediff::cli::main()
}
