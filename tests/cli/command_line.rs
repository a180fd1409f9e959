//! Help, completions and wrong calls.

use crate::support::{Run, Sandbox};

/// The commands that a help page lists.
fn listed_in(help: &str) -> Vec<&str> {
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = lines.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    names.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help").collect()
}

#[test]
fn every_help_page_has_an_example_and_its_command_is_in_the_manual() {
    let (sandbox, manual) = (Sandbox::new(), crate::support::project_text("docs/commands.md"));
    let (mut pages, mut seen) = (vec![String::new()], 0);
    while let Some(command) = pages.pop() {
        let help = sandbox.run(&format!("{command} --help"));
        help.shows("Example").shows(&format!("\n  evenodd{command}"));
        assert!(manual.contains(&format!("`{}", command.trim())), "{command}");
        pages.extend(listed_in(&help.out).iter().map(|name| format!("{command} {name}")));
        seen += 1;
    }
    assert!(seen > 20);
}

#[test]
fn completions_know_the_commands_in_every_shell() {
    for shell in ["bash", "zsh", "fish", "PowerShell"] {
        Sandbox::new().run(&format!("completions {shell}")).shows("simulate").shows("data-dir");
    }
}

#[test]
fn a_wrong_call_exits_with_two_and_creates_nothing() {
    let sandbox = Sandbox::new();
    let calls =
        ["frobnicate", "play --style duo", "play --seed 9007199254740992", "boards new --size 5"];
    for call in calls {
        assert_eq!(sandbox.fails(2, call).out, "");
    }
    assert_eq!(sandbox.files_in(""), ["tiny.csv"]);
}

#[test]
fn the_flag_for_the_data_folder_beats_the_variable() {
    let sandbox = Sandbox::new();
    sandbox.run("play --style solo --board 0 --data-dir elsewhere");
    assert_eq!(sandbox.files_in(""), ["elsewhere", "tiny.csv"]);
}

#[test]
fn a_value_out_of_range_is_told_the_range() {
    let sandbox = Sandbox::new();
    sandbox.fails(2, "play --seed -3").tells("from 0 to 9007199254740991");
    sandbox.fails(2, "dots solve --size 3 --threads -1").tells("from 1 to 256");
    sandbox.fails(2, "show -1").tells("0 or more");
    sandbox.fails(2, "history --since 0001-01-01").tells("from 1900 to 9999");
}

#[test]
fn colour_is_forced_only_by_a_value_and_never_against_no_color() {
    let sandbox = Sandbox::new();
    let has_colour = |settings: &[(&str, &str)]| {
        Run::of(sandbox.command("boards show 1").envs(settings.iter().copied()), "")
            .out
            .contains('\x1b')
    };
    assert!(has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}
