//! The source keeps to the layers of `docs/architecture.md`.

use std::fs;
use std::path::Path;

use crate::support::project_file;

/// From the top. A folder may use only those below it.
const LAYERS: [&[&str]; 9] = [
    &["commands"],
    &["cli"],
    &["ui"],
    &["chart"],
    &["play"],
    &["store"],
    &["disk"],
    &["history"],
    &["even_odd", "dots"],
];

fn source_of(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(files) => files.map(|file| source_of(&file.unwrap().path())).collect(),
        Err(_) => String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned(),
    }
}

#[test]
fn no_folder_uses_one_above_or_beside_it() {
    for (depth, layer) in LAYERS.iter().enumerate() {
        for folder in *layer {
            let source = source_of(&project_file("src").join(folder));
            for other in LAYERS[..=depth].concat().into_iter().filter(|other| other != folder) {
                assert!(!source.contains(&format!("crate::{other}")), "{folder} uses {other}");
            }
        }
    }
}
