//! Digests of the programs in a run, which tell a resumed run or a merge that a solver has changed.

use crate::files;
use crate::measure::own_program;
use crate::study::Launch;
use std::fs::File;
use std::path::Path;
use std::sync::LazyLock;

/// Of this program for a built-in backend; otherwise of each file that the command names.
pub(super) fn fingerprint(launch: &Launch) -> String {
    static OWN: LazyLock<String> =
        LazyLock::new(|| own_program().ok().and_then(|path| of_file(&path)).unwrap_or_default());
    let Launch::External { command, folder, .. } = launch else { return OWN.clone() };
    let program = which::which_in(&command[0], std::env::var_os("PATH"), folder.join("."));
    let paths = program.into_iter().chain(command[1..].iter().map(|word| folder.join(word)));
    paths.filter_map(|path| of_file(&path)).collect::<Vec<_>>().join(" ")
}

fn of_file(path: &Path) -> Option<String> {
    let file = path.is_file().then(|| File::open(path).ok())??;
    Some(files::digest(file).ok()?[..16].to_owned())
}
