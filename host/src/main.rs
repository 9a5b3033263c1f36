use std::{panic, process};

fn main() -> process::ExitCode {
    // Cargo leaves the workspace's `panic = "abort"` out of a packaged crate; its reason holds there too.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        report(panic);
        process::abort();
    }));
    status_provisioner::cli::main()
}
