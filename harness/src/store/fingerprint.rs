//! Digests of the programs in a run, which tell a resumed run or a merge that a solver has changed.

use crate::files;
use crate::measure::server_of;
use crate::study::{Entrant, Launch};
use std::fs::File;
use std::path::Path;
use std::sync::OnceLock;

/// Of the serving program for a built-in backend; otherwise of each file that the command names.
pub(super) fn fingerprint(entrant: &Entrant) -> String {
    static OWN: OnceLock<String> = OnceLock::new();
    let Launch::External { command, folder, .. } = &entrant.launch else {
        let digest = || server_of(entrant).ok().and_then(|path| of_file(&path)).unwrap_or_default();
        return if entrant.server.is_some() { digest() } else { OWN.get_or_init(digest).clone() };
    };
    // Two builds of one source may differ, so it is the source that must stay the same.
    if entrant.build.is_some() {
        let sources = super::programs::survey(entrant).unwrap_or_default();
        return sources
            .iter()
            .filter_map(|file| of_file(&folder.join(crate::privacy::with_home(&file.named))))
            .collect::<Vec<_>>()
            .join(" ");
    }
    let program = which::which_in(&command[0], std::env::var_os("PATH"), folder.join("."));
    let paths = program
        .into_iter()
        .chain(command[1..].iter().chain(&entrant.files).map(|word| folder.join(word)));
    paths.filter_map(|path| of_file(&path)).collect::<Vec<_>>().join(" ")
}

fn of_file(path: &Path) -> Option<String> {
    let file = path.is_file().then(|| File::open(path).ok())??;
    Some(files::digest(file).ok()?[..16].to_owned())
}
