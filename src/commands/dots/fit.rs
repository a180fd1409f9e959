//! `evenodd dots fit`, in a build with the feature `fit`.

use std::io::Write;

use anyhow::Result;

use crate::cli::DotsFitArgs;
use crate::disk::AtomicFile;
use crate::dots::engine::net::training::fit;
use crate::ui::output::note;

pub fn run(args: DotsFitArgs) -> Result<()> {
    let mut file = AtomicFile::of(&args.file)?;
    let weights = fit(args.seed, args.periods, |period, error| {
        if period % 50 == 49 {
            note(format!("Period {}: error {error:.3}", period + 1));
        }
    })?;
    file.write_all(&weights)?;
    file.publish()
}
