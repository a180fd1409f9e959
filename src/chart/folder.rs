//! The folder that pictures are saved in, and which of its files are this program's.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use rayon::prelude::*;
use strum::VariantArray;

use super::picture::{Chart, PictureFormat, Rendered};
use super::stamp::Stamp;
use super::{gallery, game};
use crate::disk::AtomicFile;
use crate::history::GameId;
use crate::text::Keyword;
use crate::workers;

pub struct ChartFolder {
    pub path: PathBuf,
    pub(super) format: PictureFormat,
    lacked_a_font: AtomicBool,
}

impl ChartFolder {
    pub fn new(path: PathBuf, format: PictureFormat) -> Self {
        Self { path, format, lacked_a_font: AtomicBool::new(false) }
    }

    pub fn save(&self, chart: &Chart) -> Result<PathBuf> {
        let path = self.path.join(chart.file_name(self.format));
        let mut file = AtomicFile::of(&path)?;
        let Rendered { bytes, lacks_a_font } = chart.render(self.format)?;
        self.lacked_a_font.fetch_or(lacks_a_font, Ordering::Relaxed);
        file.write_all(&bytes)?;
        file.publish()?;
        Ok(path)
    }

    pub fn save_all(&self, charts: &[Chart]) -> Result<Vec<PathBuf>> {
        workers::start(workers::cores());
        charts.par_iter().map(|chart| self.save(chart)).collect()
    }

    /// Whether some letter of a picture saved so far is drawn as an empty box.
    pub fn lacked_a_font(&self) -> bool {
        self.lacked_a_font.load(Ordering::Relaxed)
    }

    pub fn remove_pictures_of(&self, id: GameId) {
        for format in PictureFormat::VARIANTS {
            // Most games have no picture in one format or the other.
            let _ = fs::remove_file(self.path.join(format!("{}.{format}", game::file_stem(id))));
        }
    }

    pub fn index(&self) -> PathBuf {
        self.path.join(gallery::FILE_NAME)
    }

    pub(super) fn has(&self, stamp: &Stamp) -> bool {
        stamp_in(&self.path.join(format!("{}.{}", stamp.stem, self.format))).as_ref() == Some(stamp)
    }

    /// The first release stamped nothing, and its pictures are known by its page, which links them.
    /// An `index.html` of the user's own is an error.
    pub(super) fn unstamped_pictures(&self) -> Result<BTreeSet<String>> {
        let index = self.index();
        let start = String::from_utf8_lossy(&start_of(&index, 512)).into_owned();
        ensure!(
            !index.is_file() || start.contains(gallery::SIGNATURE),
            "{} was not made by evenodd, so it is left alone. Choose another folder with --out.",
            index.display()
        );
        if start.contains(gallery::OF_STAMPED_PICTURES) {
            return Ok(BTreeSet::new());
        }
        let page = fs::read_to_string(index).unwrap_or_default();
        let links = page.split("<img src=\"").skip(1);
        Ok(links.filter_map(|rest| Some(rest.split_once('"')?.0.to_owned())).collect())
    }

    /// Removes the program's own pictures whose stem is no longer wanted, and gives their number.
    /// A copy under another name is the user's.
    pub(super) fn sweep(
        &self,
        unstamped: &BTreeSet<String>,
        is_wanted: impl Fn(&str) -> bool,
    ) -> usize {
        let mut removed = 0;
        for file in fs::read_dir(&self.path).into_iter().flatten().flatten() {
            let name = file.file_name().to_string_lossy().into_owned();
            let Some((stem, ending)) = name.rsplit_once('.') else { continue };
            if PictureFormat::find(ending).is_none() || is_wanted(stem) {
                continue;
            }
            if unstamped.contains(&name)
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
