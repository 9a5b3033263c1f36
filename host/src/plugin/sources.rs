//! Finds plugins in folders. A file that may have been meant as one is never passed over.

use std::{
    collections::{BTreeMap, BTreeSet},
    env, fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use super::module;
use crate::model::BUILT_IN;

pub const DEFAULT_DIR: &str = "/plugins";
const DEFAULT_BUNDLED_DIR: &str = "/usr/share/status-provisioner/plugins";
const MODULE_ENDINGS: [&str; 2] = [".wasm", ".wasm.gz"];
const EXPECTED: &str = "expected NAME.wasm, NAME.wasm.gz or NAME.yaml";
/// How far below a folder to look for plugins that were mounted in the wrong place.
const SEARCH_DEPTH: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sources {
    /// Empty for the default.
    folders: Vec<PathBuf>,
    bundled: Option<PathBuf>,
}

/// The files of one plugin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub name: String,
    pub module: PathBuf,
    /// Whether the module comes with the image, and so needs no mounting.
    pub bundled: bool,
    pub settings: Option<PathBuf>,
}

#[derive(Default)]
struct Scan {
    folders: BTreeSet<PathBuf>,
    modules: BTreeMap<String, PathBuf>,
    settings: BTreeMap<String, PathBuf>,
    problems: Vec<String>,
}

impl Sources {
    /// `plugins_dir` is a list separated by `:`. `None` and blank text mean the default.
    pub fn new(plugins_dir: Option<&str>, bundled_dir: Option<&str>) -> Self {
        let path = |text: &str| Some(text.trim()).filter(|text| !text.is_empty()).map(PathBuf::from);
        let folders = plugins_dir.unwrap_or_default().split(':').filter_map(path).collect();
        Self { folders, bundled: bundled_dir.and_then(path) }
    }

    /// The plugins in name order. Opens none of them.
    pub fn find(&self) -> Result<Vec<Found>, Vec<String>> {
        let (found, problems) = self.search();
        if problems.is_empty() { Ok(found) } else { Err(problems) }
    }

    pub(super) fn search(&self) -> (Vec<Found>, Vec<String>) {
        let named = !self.folders.is_empty();
        let folders = if named { self.folders.clone() } else { vec![DEFAULT_DIR.into()] };
        let mut scan =
            Scan { folders: folders.iter().map(|folder| real(folder)).collect(), ..Scan::default() };
        let mut seen = BTreeSet::new();
        for folder in folders.iter().filter(|folder| seen.insert(real(folder))) {
            scan.folder(folder, named);
        }
        let Scan { modules, mut settings, mut problems, .. } = scan;
        let mut found: Vec<_> = modules
            .into_iter()
            .map(|(name, module)| Found { settings: settings.remove(&name), name, module, bundled: false })
            .collect();
        for (name, path) in settings {
            match self.bundled_module(&name) {
                Ok(module) => found.push(Found { name, module, bundled: true, settings: Some(path) }),
                Err(problem) => problems.push(format!("{} {problem}", path.display())),
            }
        }
        found.sort_by(|a, b| a.name.cmp(&b.name));
        (found, problems)
    }

    fn bundled_folders(&self) -> Vec<PathBuf> {
        if let Some(folder) = &self.bundled {
            return vec![folder.clone()];
        }
        let prefix = env::current_exe().ok().and_then(|program| Some(program.parent()?.parent()?.to_owned()));
        let installed = prefix.map(|prefix| prefix.join("share/status-provisioner/plugins"));
        installed.into_iter().chain([DEFAULT_BUNDLED_DIR.into()]).collect()
    }

    fn bundled_module(&self, name: &str) -> Result<PathBuf, String> {
        let folders = self.bundled_folders();
        let files: Vec<_> = folders.iter().flat_map(|folder| entries(folder).unwrap_or_default()).collect();
        if let Some(path) = files.iter().find(|path| module_name(path).as_deref() == Some(name)) {
            return Ok(path.clone());
        }
        let names: BTreeSet<_> = files.iter().filter_map(|path| module_name(path)).collect();
        let bundled = match folders.last() {
            Some(folder) if names.is_empty() => {
                format!("BUNDLED_PLUGINS_DIR, {}, has none", folder.display())
            }
            _ => format!("there are: {}", Vec::from_iter(names).join(", ")),
        };
        Err(format!(
            "has no module: found neither {name}.wasm nor a bundled plugin of that name ({bundled}); \
             mount the module, or rename the file"
        ))
    }
}

impl Scan {
    fn folder(&mut self, folder: &Path, named: bool) {
        let shown = folder.display();
        match entries(folder) {
            Ok(paths) => {
                let counted = paths.iter().filter(|path| self.entry(path)).count();
                if named && counted == 0 {
                    self.problems.push(format!(
                        "plugin folder {shown} is empty of plugins: {EXPECTED}; check its volume, or take it out of PLUGINS_DIR or --plugins"
                    ));
                }
            }
            Err(error) if !named && error.kind() == ErrorKind::NotFound => {}
            Err(error) => self.problems.push(format!(
                "plugin folder {shown} cannot be read: {error}; mount a folder there, or correct PLUGINS_DIR or --plugins"
            )),
        }
    }

    /// Returns whether the entry has to do with plugins.
    fn entry(&mut self, path: &Path) -> bool {
        let shown = path.display();
        let (name, files) = match (module_name(path), file_name(path).strip_suffix(".yaml")) {
            (Some(name), _) => (name, &mut self.modules),
            (_, Some(name)) => (name.to_owned(), &mut self.settings),
            _ => return self.stray(path),
        };
        let problem = if !path.is_file() {
            format!(
                "{shown} is a folder or a broken link, expected a file; check the volume's key and subPath"
            )
        } else if !is_valid_name(&name) {
            format!("{shown} has a name that no plugin can have; use letters, digits, `-`, `_` and `.`")
        } else if let Some(other) = files.insert(name.clone(), path.into()) {
            format!("{} and {shown} both belong to plugin {name}; remove or rename one", other.display())
        } else {
            return true;
        };
        self.problems.push(problem);
        true
    }

    fn stray(&mut self, path: &Path) -> bool {
        let Some(file) = self.misplaced(path, SEARCH_DEPTH) else {
            if !path.is_dir() {
                tracing::warn!("ignoring {}: {EXPECTED}", path.display());
            }
            return false;
        };
        self.problems.push(match file.parent() {
            Some(folder) if file != path => format!(
                "{} is in a subfolder, where it would not be loaded; add {} to PLUGINS_DIR",
                file.display(),
                folder.display()
            ),
            _ => format!("{} would not be loaded: {EXPECTED}; rename or remove it", file.display()),
        });
        true
    }

    /// A file at or below `path` that seems to be part of a plugin.
    fn misplaced(&self, path: &Path, depth: usize) -> Option<PathBuf> {
        if path.is_dir() {
            let depth = depth.checked_sub(1).filter(|_| !self.folders.contains(&real(path)))?;
            return entries(path).ok()?.iter().find_map(|entry| self.misplaced(entry, depth));
        }
        let name = file_name(path).trim().to_lowercase();
        let endings =
            [".wasm", ".cwasm", ".wat", ".gz", ".b64", ".base64", ".yaml", ".yml", ".json", ".toml"];
        let suspect = endings.iter().any(|ending| name.ends_with(ending));
        (suspect || path.is_file() && module::looks_like_one(path)).then(|| path.into())
    }
}

/// Leaves out `..data` and its like, through which the links of a mounted ConfigMap lead.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| !file_name(path).starts_with(".."));
    paths.sort();
    Ok(paths)
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The `NAME` of `NAME.wasm` or `NAME.wasm.gz`.
pub fn module_name(path: &Path) -> Option<String> {
    MODULE_ENDINGS.iter().find_map(|ending| file_name(path).strip_suffix(ending).map(String::from))
}

/// The characters of a ConfigMap key.
fn is_valid_name(name: &str) -> bool {
    name != BUILT_IN
        && name.starts_with(|first: char| first != '.')
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}
