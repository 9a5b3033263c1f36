//! What users receive: the images (`make test-image`) and an installed program (`make test-install`).

mod image;
mod install;
mod pod;
mod release;

/// What `--version` prints.
const VERSION: &str = concat!(
    "status-provisioner ",
    env!("CARGO_PKG_VERSION"),
    " (plugin interface provisioner:plugin@1.0.0)\n"
);
