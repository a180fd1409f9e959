//! Rows of history in, a picture out.
//!
//! `game`, `results` and `progress` say what to draw, as a [`figure::Figure`]. `plot` and
//! `calendar` draw it as SVG with plotters, and `raster` turns that into a PNG. `braille`
//! draws it in characters.

mod axis;
mod braille;
mod calendar;
mod canvas;
mod figure;
pub mod gallery;
mod game;
mod grouping;
mod overview;
mod picture;
mod plot;
mod progress;
mod raster;
mod results;
mod scored;
mod training;

pub use game::{Caption, file_stem, of_game};
pub use overview::Overview;
pub use picture::{Chart, Format};
pub use raster::Bitmap;
