fn main() -> std::process::ExitCode {
    hivetune::main()
}
