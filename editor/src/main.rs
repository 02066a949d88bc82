fn main() -> std::process::ExitCode {
    tankyard::cli::main()
}
