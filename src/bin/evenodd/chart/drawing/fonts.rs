//! Chooses the font for each character of a PNG. That is the built-in DejaVu Sans if it has the
//! character, and otherwise one of the system's fonts, which are loaded only when first needed.
//!
//! resvg's own fallback garbles a script like Devanagari as soon as it stands beside another. So
//! [`with_fonts_named`] cuts such a text into runs that one font can draw, and names the font of
//! each run in the SVG. [`Fonts`] then hands resvg the font of that name.

use std::collections::HashMap;
use std::sync::LazyLock;

use fontdb::{Database, FaceInfo, ID, Style, Weight};
use parking_lot::Mutex;
use resvg::usvg::{Font, FontData, FontFamily, FontKey, FontResolver};
use skrifa::{FontRef, MetadataProvider, Tag};

use super::canvas::text_width;

const BUILT_IN: FontKey = FontKey(0);
/// In an SVG, the font with key 2 is the family `system2`.
const FAMILY_PREFIX: &str = "system";
/// A font with one of these tables has colour pictures for glyphs, which may be rendered blank.
const COLOUR_TABLES: [&[u8; 4]; 4] = [b"CBDT", b"sbix", b"COLR", b"SVG "];
const TEXT_START: &str = "<text ";
const TEXT_END: &str = "</text>";

static SYSTEM: LazyLock<Mutex<SystemFonts>> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    Mutex::new(SystemFonts { database, in_use: Vec::new(), by_character: HashMap::new() })
});

struct SystemFonts {
    database: Database,
    /// The fonts that have been loaded. A font's key is its index here plus 1.
    in_use: Vec<(ID, FontData)>,
    /// The font of each character that has been looked up, or `None` if no font has it.
    by_character: HashMap<char, Option<FontKey>>,
}

/// Gives resvg the fonts that [`with_fonts_named`] has named.
pub struct Fonts;

/// Consecutive characters that are drawn in one font.
struct FontRun {
    /// This is `None` if no font has the characters.
    font: Option<FontKey>,
    text: String,
}

/// Names a font for each run of characters, in every text that the built-in font cannot draw alone.
/// Returns the new SVG, and whether some character has no font at all.
pub fn with_fonts_named(svg: String) -> (String, bool) {
    if svg.chars().all(is_in_built_in_font) {
        return (svg, false);
    }
    let mut named = String::new();
    let mut lacks_a_font = false;
    for part in svg.split_inclusive(TEXT_END) {
        match split_text_element(part) {
            Some((before, attributes, text)) if !text.chars().all(is_in_built_in_font) => {
                let runs = runs_of(text.trim());
                lacks_a_font |= runs.iter().any(|run| run.font.is_none());
                named += before;
                named += &text_element(attributes, text.trim(), &runs);
            }
            _ => named += part,
        }
    }
    (named, lacks_a_font)
}

/// Splits SVG that ends in a text element into what precedes the element, its attributes, and its
/// text.
fn split_text_element(part: &str) -> Option<(&str, &str, &str)> {
    let (before, element) = part.strip_suffix(TEXT_END)?.rsplit_once(TEXT_START)?;
    let (attributes, text) = element.split_once('>')?;
    Some((before, attributes, text))
}

fn runs_of(text: &str) -> Vec<FontRun> {
    let mut runs: Vec<FontRun> = Vec::new();
    for character in text.chars() {
        let font = if is_in_built_in_font(character) {
            Some(BUILT_IN)
        } else {
            SYSTEM.lock().font_with(character)
        };
        // A zero-width joiner or non-joiner shapes its neighbours, so it stays in their run.
        let is_joiner = matches!(character, '\u{200c}' | '\u{200d}');
        match runs.last_mut() {
            Some(run) if run.font == font || is_joiner => run.text.push(character),
            _ => runs.push(FontRun { font, text: character.into() }),
        }
    }
    runs
}

/// Writes a text element with one `tspan` for each run.
fn text_element(attributes: &str, text: &str, runs: &[FontRun]) -> String {
    let font_size = attribute(attributes, "font-size").parse().unwrap_or(0.0);
    let y = attribute(attributes, "y");
    let dy = attribute(attributes, "dy");
    // resvg would centre or right-align each run by itself. So several runs are left-aligned
    // instead, and shifted to where the whole text should start.
    let width = text_width(text, font_size);
    let (anchor, shift) = match attribute(attributes, "text-anchor") {
        "middle" if runs.len() > 1 => ("start", -width / 2.0),
        "end" if runs.len() > 1 => ("start", -width),
        anchor => (anchor, 0.0),
    };
    let mut element = format!(r#"{TEXT_START}{attributes} dx="{shift}">"#);
    for FontRun { font, text } in runs {
        let key = font.unwrap_or(BUILT_IN).0;
        element += &format!(
            r#"<tspan y="{y}" dy="{dy}" text-anchor="{anchor}" font-family="{FAMILY_PREFIX}{key}">{text}</tspan>"#
        );
    }
    element + TEXT_END
}

/// Returns the value of an attribute, or "0" if it is missing.
fn attribute<'a>(attributes: &'a str, name: &str) -> &'a str {
    let after = attributes.split_once(&format!(" {name}=\"")).map(|(_, after)| after);
    after.and_then(|after| after.split('"').next()).unwrap_or("0")
}

impl FontResolver for Fonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let Some(FontFamily::Named(family)) = font.families().first() else {
            return Some(BUILT_IN);
        };
        let key = family.strip_prefix(FAMILY_PREFIX).and_then(|key| key.parse().ok());
        Some(key.map_or(BUILT_IN, FontKey))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        if key == BUILT_IN {
            return Some(FontData::new(dejavu::sans::regular(), 0));
        }
        SYSTEM.lock().in_use.get(key.0 as usize - 1).map(|(_, data)| data.clone())
    }
}

impl SystemFonts {
    /// Finds a font that has this character, and loads it if necessary.
    fn font_with(&mut self, character: char) -> Option<FontKey> {
        if let Some(&known) = self.by_character.get(&character) {
            return known;
        }
        // A font that is already in use is preferred, so that a whole name gets the same font.
        let in_use = self.in_use.iter().position(|&(id, _)| self.can_draw(id, character));
        let index = in_use.or_else(|| self.load_font_with(character));
        let key = index.map(|index| FontKey(index as u64 + 1));
        self.by_character.insert(character, key);
        key
    }

    /// Loads a font that has this character, and returns its index in `in_use`. It prefers a
    /// proportional sans serif that is neither italic nor bold.
    fn load_font_with(&mut self, character: char) -> Option<usize> {
        let mut faces: Vec<&FaceInfo> = self.database.faces().collect();
        faces.sort_by_cached_key(|face| {
            // `false` sorts first, and an earlier drawback matters more than a later one.
            let drawbacks = [
                face.style != Style::Normal,
                face.weight != Weight::NORMAL,
                face.monospaced,
                !face.post_script_name.contains("Sans"),
            ];
            (drawbacks, &face.post_script_name)
        });
        let id = faces.into_iter().map(|face| face.id).find(|&id| self.can_draw(id, character))?;
        let data =
            self.database.with_face_data(id, |data, index| FontData::new(data.to_vec(), index))?;
        self.in_use.push((id, data));
        Some(self.in_use.len() - 1)
    }

    fn can_draw(&self, id: ID, character: char) -> bool {
        let has_it = |data: &[u8], face_index| has_plain_glyph(data, face_index, character);
        self.database.with_face_data(id, has_it) == Some(true)
    }
}

fn is_in_built_in_font(character: char) -> bool {
    character.is_ascii() || has_plain_glyph(dejavu::sans::regular(), 0, character)
}

/// Whether a font has the character and is not a colour font.
fn has_plain_glyph(font_file: &[u8], face_index: u32, character: char) -> bool {
    let Ok(font) = FontRef::from_index(font_file, face_index) else { return false };
    let is_in_colour =
        COLOUR_TABLES.iter().any(|&table| font.table_data(Tag::new(table)).is_some());
    !is_in_colour && font.charmap().map(character).is_some()
}
