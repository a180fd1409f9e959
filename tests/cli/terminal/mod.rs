//! The program in a terminal, as a person meets it.

mod dots;
mod even_odd;
mod home;
mod keys;
mod menus;
mod pictures;
mod replay;
mod training;
mod ways_out;

use serde_json::json;

use crate::support::terminal::*;
use crate::support::{Sandbox, assert_has, assert_includes, column};

const BOARD_1: &str = "play --style solo --board 1";
