//! The manual's examples, run as they are written.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::support::{Past, Sandbox, project_file, project_text};

/// Returns the text of each fenced block that is in this language.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    let blocks: Vec<_> =
        fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect();
    assert!(!blocks.is_empty(), "no {language} block");
    blocks
}

/// Returns what the player typed on this line of a dialogue, if the line is a prompt.
fn answer_in(line: &str) -> Option<&str> {
    let (_, answer) = line.split_once(" to end): ").or_else(|| line.split_once(" to move: "))?;
    Some(answer)
}

/// Runs a page's dialogues in one history, checks each line that they show, and then checks that
/// the page's other commands succeed.
fn follow(page_name: &str) {
    let sandbox = Sandbox::new();
    let page = project_text(page_name);
    for example in blocks(&page, "console").concat().split("$ evenodd ").skip(1) {
        let (arguments, shown) = example.split_once('\n').unwrap();
        let answers: Vec<&str> = shown.lines().filter_map(answer_in).collect();
        let run = sandbox.answer(arguments, &(answers.join("\n") + "\n"));
        for line in shown.lines().filter(|line| *line != "...") {
            if answer_in(line).is_some() {
                run.tells(line);
            } else {
                run.shows(line);
            }
        }
    }
    let commands = blocks(&page, "sh").concat();
    for arguments in commands.lines().filter_map(|line| line.strip_prefix("evenodd ")) {
        sandbox.run(arguments);
    }
}

#[test]
fn the_readmes_examples_give_what_it_shows() {
    follow("README.md");
}

#[test]
fn the_guides_examples_give_what_it_shows() {
    follow("docs/guide.md");
}

/// Returns the path of every key at every depth, like `.moves.row`. The items of a list are pooled.
fn key_paths(value: &Value, parent: &str) -> BTreeSet<String> {
    let mut paths = BTreeSet::new();
    for item in value.as_array().into_iter().flatten() {
        paths.extend(key_paths(item, parent));
    }
    for (key, inner) in value.as_object().into_iter().flatten() {
        let path = format!("{parent}.{key}");
        paths.extend(key_paths(inner, &path));
        paths.insert(path);
    }
    paths
}

#[test]
fn every_json_example_has_keys_that_its_command_gives() {
    let sandbox = Sandbox::with_sample_history();
    sandbox.play_one_box("--against Captain");
    let page = project_text("docs/scripts.md");
    let parts: Vec<&str> = page.split("```json\n").collect();
    assert!(parts.len() > 10);
    for pair in parts.windows(2) {
        // An example belongs to the last command that is quoted before it.
        let (_, quoted) = pair[0].rsplit_once("`evenodd ").unwrap();
        let (command, _) = quoted.split_once('`').unwrap();
        let (example, _) = pair[1].split_once("```").unwrap();
        let shown = key_paths(&serde_json::from_str(example).unwrap(), "");
        let real = key_paths(&sandbox.json(command), "");
        assert_eq!(shown.difference(&real).next(), None, "{command}");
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

/// Returns the anchor that GitHub gives to each heading of a page.
fn anchors(page: &str) -> Vec<String> {
    let headings = page.lines().filter_map(|line| {
        line.trim_start_matches('#').strip_prefix(' ').filter(|_| line.starts_with('#'))
    });
    let is_dropped = |character: char| !character.is_alphanumeric() && !" -_".contains(character);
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
