//! What is in the chart folder, and which of it is this program's.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::chart::{PictureFormat, Stamp, gallery};
use crate::text::Keyword;

pub struct Folder<'a> {
    path: &'a Path,
    /// The first release stamped nothing. Its pictures are known by its page, which links them.
    linked_before: BTreeSet<String>,
}

impl<'a> Folder<'a> {
    /// Refuses one with an `index.html` of the user's own.
    pub fn open(path: &'a Path) -> Result<Self> {
        let index = path.join(gallery::FILE_NAME);
        let start = String::from_utf8_lossy(&start_of(&index, 512)).into_owned();
        ensure!(
            !index.is_file() || start.contains(gallery::SIGNATURE),
            "{} was not made by evenodd, so it is left alone. Choose another folder with --out.",
            index.display()
        );
        let page = if start.contains(gallery::OF_STAMPED_PICTURES) {
            String::new()
        } else {
            fs::read_to_string(index).unwrap_or_default()
        };
        let linked_before = page
            .split("<img src=\"")
            .skip(1)
            .filter_map(|rest| Some(rest.split_once('"')?.0.to_owned()))
            .collect();
        Ok(Self { path, linked_before })
    }

    pub fn index(&self) -> PathBuf {
        self.path.join(gallery::FILE_NAME)
    }

    pub fn has(&self, stamp: &Stamp, format: PictureFormat) -> bool {
        stamp_in(&self.path.join(format!("{}.{format}", stamp.stem))).as_ref() == Some(stamp)
    }

    /// Removes the program's own pictures whose stem is no longer wanted, and gives their number.
    /// A copy under another name is the user's.
    pub fn sweep(&self, is_wanted: impl Fn(&str) -> bool) -> usize {
        let mut removed = 0;
        for file in fs::read_dir(self.path).into_iter().flatten().flatten() {
            let name = file.file_name().to_string_lossy().into_owned();
            let Some((stem, _)) = name
                .rsplit_once('.')
                .filter(|(stem, ending)| PictureFormat::find(ending).is_some() && !is_wanted(stem))
            else {
                continue;
            };
            if self.linked_before.contains(&name)
                || stamp_in(&file.path()).is_some_and(|stamp| stamp.stem == stem)
            {
                removed += usize::from(fs::remove_file(file.path()).is_ok());
            }
        }
        removed
    }
}

fn stamp_in(file: &Path) -> Option<Stamp> {
    Stamp::found_in(&start_of(file, Stamp::WITHIN_BYTES))
}

/// Empty unless it is a file that can be read.
fn start_of(file: &Path, bytes: u64) -> Vec<u8> {
    let mut start = Vec::new();
    if file.is_file() {
        let _ = File::open(file).and_then(|file| file.take(bytes).read_to_end(&mut start));
    }
    start
}
