//! `plugin test`: a plugin's cases, run in the sandbox that the Job uses.

use std::{
    env,
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use anyhow::{anyhow, ensure};

use super::{build::build, cases, name_of, read_settings, settings_path};
use crate::{
    cli::print,
    plugin::{Compiled, Module},
    text::{printable, printable_lines},
};

#[derive(clap::Args)]
#[command(after_help = "Exits 0 if every case passes, 1 if one fails, and 2 if they cannot be run.")]
pub struct Args {
    /// A Rust project to build, or a compiled plugin in any language
    #[arg(default_value = ".", value_name = "DIR|FILE.wasm")]
    plugin: PathBuf,
    /// A file of cases, or a folder of them [default: cases.yaml in the project, or in the current folder]
    #[arg(long, value_name = "FILE|DIR")]
    cases: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let plugin = args.plugin.as_path();
    ensure!(plugin.exists(), "{} does not exist; name a project or a compiled plugin", plugin.display());
    let (module, folder, default_cases) = match plugin.parent() {
        Some(folder) if !plugin.is_dir() => (plugin.into(), folder, "cases.yaml".into()),
        _ => (build(plugin)?, plugin, plugin.join("cases.yaml")),
    };
    let cases_path = args.cases.as_ref().unwrap_or(&default_cases);
    let cases = cases::read(cases_path)?;
    let is_cases = |path: &Path| path.canonicalize().ok() == cases_path.canonicalize().ok();
    let limits =
        read_settings(settings_path(folder, &module).filter(|path| !is_cases(path)).as_deref())?.limits;
    let code = Module::read(&module, limits.module).and_then(|module| Compiled::new(module.bytes, limits));
    let code = Arc::new(code.map_err(|why| anyhow!("{} {why}", module.display()))?);

    let shown = module.strip_prefix(env::current_dir().unwrap_or_default()).unwrap_or(&module);
    print(&format!("Testing {}\n", printable(&shown.to_string_lossy())))?;
    let mut failed = 0;
    for case in &cases {
        let name = printable(&case.name);
        match case.expect.difference(&case.run(&name_of(&module), &code)) {
            None => print(&format!("ok    {name}\n"))?,
            Some(diff) => {
                failed += 1;
                print(&format!("FAIL  {name} (- expected, + actual)\n{}\n", printable_lines(&diff)))?;
            }
        }
    }
    print(&format!("{} passed, {failed} failed\n", cases.len() - failed))?;
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
