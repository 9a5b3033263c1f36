fn main() -> std::process::ExitCode {
    status_provisioner::cli::main()
}
