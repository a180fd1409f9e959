//! The history in, pictures and a page out.
//!
//! `load` reads what a chart needs, and `game`, `results` and `progress` say what to draw, as a
//! [`figure::Figure`]. `plot` and `calendar` draw it as SVG with plotters, `raster` turns that
//! into a PNG, and `text` draws it in characters. `folder` and `refresh` keep the files.

mod axis;
mod calendar;
mod canvas;
mod figure;
mod folder;
mod fonts;
mod gallery;
mod game;
mod grouping;
mod load;
mod overview;
mod picture;
mod played;
mod players;
mod plot;
mod progress;
mod raster;
mod refresh;
mod results;
mod scored;
mod side_panel;
mod stamp;
pub mod text;
mod training;

pub use folder::ChartFolder;
pub use load::{of_all_time, of_game, of_reviewed_game, of_session, scope};
pub use picture::{Chart, PictureFormat};
pub use players::of_players;
pub use raster::Bitmap;
pub use refresh::{Redraw, Refreshed, refresh, tidy_up};
