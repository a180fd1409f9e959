//! The manual's examples, run as they are written.

use std::fs;

use crate::support::{Past, Sandbox, project_file, project_text};

/// The lines of each fenced block in this language.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    let blocks: Vec<_> =
        fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect();
    assert!(!blocks.is_empty(), "no {language} block");
    blocks
}

/// Answers stand after a prompt's "): " or "move: ", as they do when piped.
fn answer_in(line: &str) -> Option<&str> {
    let (_, answer) = line.split_once("): ").or_else(|| line.split_once(" to move: "))?;
    Some(answer)
}

#[test]
fn the_readmes_dialogues_and_commands_give_what_it_shows() {
    let (sandbox, readme) = (Sandbox::new(), project_text("README.md"));
    for example in blocks(&readme, "console").concat().split("$ evenodd ").skip(1) {
        let (arguments, shown) = example.split_once('\n').unwrap();
        let answers: String =
            shown.lines().filter_map(answer_in).flat_map(|answer| [answer, "\n"]).collect();
        let run = sandbox.answer(arguments, &answers);
        for line in shown.lines().filter(|line| *line != "...") {
            if answer_in(line).is_some() {
                run.tells(line)
            } else {
                run.shows(line)
            };
        }
    }
    let commands = blocks(&readme, "sh").concat();
    for arguments in commands.lines().filter_map(|line| line.strip_prefix("evenodd ")) {
        sandbox.run(arguments);
    }
}

#[test]
fn the_sample_queries_give_rows() {
    let sandbox = Sandbox::new();
    sandbox.remember(Past::one_a_day([2, 4]));
    sandbox.play_one_box("");
    for query in blocks(&project_text("docs/database.md"), "sql") {
        assert!(sandbox.database().prepare(query).unwrap().exists([]).unwrap(), "{query}");
    }
}

#[test]
fn the_sample_export_line_is_imported() {
    let sandbox = Sandbox::new();
    for entry in blocks(&project_text("docs/formats.md"), "json") {
        sandbox.answer("import -", &entry.replace('\n', "")).shows("1 new game");
    }
}

/// What a link's `#` may be followed by, as GitHub makes it of each heading.
fn anchors(page: &str) -> Vec<String> {
    let headings = page.lines().filter_map(|line| {
        line.trim_start_matches('#').strip_prefix(' ').filter(|_| line.starts_with('#'))
    });
    let is_dropped = |letter: char| !letter.is_alphanumeric() && !" -_".contains(letter);
    headings
        .map(|heading| heading.to_lowercase().replace(is_dropped, "").replace(' ', "-"))
        .collect()
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_a_heading() {
    let pages = fs::read_dir(project_file("docs")).unwrap().map(|page| page.unwrap().path());
    for page in pages.filter(|page| page.is_file()).chain([project_file("README.md")]) {
        for link in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let link = link.split(')').next().unwrap();
            if link.starts_with("https:") {
                continue;
            }
            let (name, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if name.is_empty() { page.clone() } else { page.with_file_name(name) };
            assert!(target.exists(), "{page:?}: {link}");
            if !anchor.is_empty() {
                let anchors = anchors(&fs::read_to_string(target).unwrap());
                assert!(anchors.iter().any(|found| found == anchor), "{page:?}: {link}");
            }
        }
    }
}
