//! The program's own font, and the system's for letters that it lacks. The system's are looked at
//! only once such a letter turns up.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use fontdb::{Database, FaceInfo, ID, Style, Weight};
use resvg::usvg::{Font, FontData, FontFamily, FontKey, FontResolver};
use skrifa::{FontRef, MetadataProvider};

use super::canvas::text_width;

const END: &str = "</text>";
/// In an SVG, a family of this name and a number from 1 is one of the system's fonts.
const SYSTEM_FAMILY: &str = "system";
const OWN: FontKey = FontKey(0);

static SYSTEM: LazyLock<Mutex<System>> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    Mutex::new(System { database, in_use: Vec::new(), by_letter: HashMap::new() })
});

struct System {
    database: Database,
    /// Numbered from 1.
    in_use: Vec<(ID, FontData)>,
    by_letter: HashMap<char, Option<usize>>,
}

pub struct Fonts;

/// An SVG in which each run of letters names a font that has them, and is set by itself. resvg's
/// own fallback garbles a script like Devanagari as soon as it stands beside another.
pub struct Marked {
    pub svg: String,
    pub lacks_a_font: bool,
}

impl Marked {
    /// Only its text is not ASCII.
    pub fn of(svg: String) -> Self {
        if svg.chars().all(is_own) {
            return Self { svg, lacks_a_font: false };
        }
        let mut marked = Self { svg: String::new(), lacks_a_font: false };
        for piece in svg.split_inclusive(END) {
            let element = piece.strip_suffix(END).and_then(|piece| piece.rsplit_once("<text "));
            match element.and_then(|(before, element)| Some((before, element.split_once('>')?))) {
                Some((before, (attributes, text))) if !text.chars().all(is_own) => {
                    marked.svg.push_str(before);
                    marked.add_text(attributes, text.trim());
                }
                _ => marked.svg.push_str(piece),
            }
        }
        marked
    }

    fn add_text(&mut self, attributes: &str, text: &str) {
        let runs = self.runs_of(text);
        let value = |name: &str| {
            let rest = attributes.split_once(&format!(" {name}=\""));
            rest.and_then(|(_, rest)| rest.split('"').next()).unwrap_or("0")
        };
        // Each run would be anchored by itself, so several start where all of them should.
        let width = text_width(text, value("font-size").parse().unwrap_or(0.0));
        let (anchor, shift) = match value("text-anchor") {
            "middle" if runs.len() > 1 => ("start", -width / 2.0),
            "end" if runs.len() > 1 => ("start", -width),
            anchor => (anchor, 0.0),
        };
        self.svg.push_str(&format!("<text {attributes} dx=\"{shift}\">"));
        for (font, run) in runs {
            self.svg.push_str(&format!(
                "<tspan y=\"{}\" dy=\"{}\" text-anchor=\"{anchor}\" \
                 font-family=\"{SYSTEM_FAMILY}{font}\">{run}</tspan>",
                value("y"),
                value("dy")
            ));
        }
        self.svg.push_str(END);
    }

    /// With the number of each run's font.
    fn runs_of(&mut self, text: &str) -> Vec<(usize, String)> {
        let mut system = SYSTEM.lock().unwrap_or_else(PoisonError::into_inner);
        let mut runs: Vec<(usize, String)> = Vec::new();
        for letter in text.chars() {
            let font = if is_own(letter) { Some(0) } else { system.font_with(letter) };
            self.lacks_a_font |= font.is_none();
            let is_joiner = matches!(letter, '\u{200c}' | '\u{200d}');
            match runs.last_mut() {
                Some((last, run)) if *last == font.unwrap_or(0) || is_joiner => run.push(letter),
                _ => runs.push((font.unwrap_or(0), letter.into())),
            }
        }
        runs
    }
}

impl FontResolver for Fonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let Some(FontFamily::Named(family)) = font.families().first() else { return Some(OWN) };
        Some(
            family
                .strip_prefix(SYSTEM_FAMILY)
                .and_then(|number| number.parse().ok())
                .map_or(OWN, FontKey),
        )
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        if key == OWN {
            return Some(FontData::new(dejavu::sans::regular(), 0));
        }
        let system = SYSTEM.lock().unwrap_or_else(PoisonError::into_inner);
        system.in_use.get(key.0 as usize - 1).map(|(_, data)| data.clone())
    }
}

impl System {
    /// One that is in use already if it can be, so that a name is of a piece.
    fn font_with(&mut self, letter: char) -> Option<usize> {
        if let Some(&known) = self.by_letter.get(&letter) {
            return known;
        }
        let has_it = |id: ID| {
            self.database.with_face_data(id, |data, index| has(data, index, letter)) == Some(true)
        };
        let mut place = self.in_use.iter().position(|&(id, _)| has_it(id));
        if place.is_none() {
            let mut faces: Vec<&FaceInfo> = self.database.faces().collect();
            faces.sort_by_key(|face| {
                (
                    face.style != Style::Normal,
                    face.weight != Weight::NORMAL,
                    face.monospaced,
                    !face.post_script_name.contains("Sans"),
                    &face.post_script_name,
                )
            });
            if let Some(id) = faces.into_iter().map(|face| face.id).find(|&id| has_it(id)) {
                place = Some(self.in_use.len());
                self.in_use.push((
                    id,
                    self.database
                        .with_face_data(id, |data, index| FontData::new(data.to_vec(), index))?,
                ));
            }
        }
        *self.by_letter.entry(letter).or_insert(place.map(|place| place + 1))
    }
}

fn is_own(letter: char) -> bool {
    letter.is_ascii() || has(dejavu::sans::regular(), 0, letter)
}

fn has(font: &[u8], index: u32, letter: char) -> bool {
    FontRef::from_index(font, index).is_ok_and(|font| font.charmap().map(letter).is_some())
}
