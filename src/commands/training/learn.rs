//! `evenodd learn`

use anyhow::Result;
use strum::VariantArray;

use super::ask;
use crate::ui::output::{say, show};
use crate::ui::prompt::dialogue;
use crate::ui::report::lessons::{Lesson, Step};
use crate::ui::terminal;

pub fn run(lesson: Option<Lesson>) -> Result<()> {
    let Some(lesson) = dialogue::unless_given(lesson, choose)? else { return Ok(()) };
    say(format!("\nLesson {}. {}\n{}", lesson.number(), lesson.title(), lesson.introduction()))?;
    let steps = lesson.steps()?;
    for (Step { task, question, afterword }, number) in steps.iter().zip(1..) {
        if !ask::goes_on()? {
            return Ok(());
        }
        let Some(answered) =
            ask::ask(task, &format!("Position {number} of {}.", steps.len()), question)?
        else {
            return Ok(());
        };
        ask::tell(task, answered)?;
        say(afterword)?;
    }
    Ok(say(match lesson.next() {
        Some(next) => {
            format!("\nNext: `evenodd learn {next}`. `evenodd train` has puzzles to practise on.")
        }
        None => {
            "\nThat was the last lesson. `evenodd train` has puzzles to practise on.".to_owned()
        }
    })?)
}

fn choose() -> Result<Option<Lesson>> {
    let choices = Lesson::VARIANTS
        .iter()
        .map(|&lesson| (format!("{} {lesson:<16} {}", lesson.number(), lesson.title()), lesson));
    if !terminal::has_keys() {
        choices.clone().try_for_each(|(label, _)| show(label))?;
    }
    dialogue::choose(["Lesson", "a number or a name"], choices, 0, str::parse)
}
