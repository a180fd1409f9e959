//! `evenodd learn`

use anyhow::Result;

use crate::ui;
use crate::ui::output::say;
use crate::ui::prompt;
use crate::ui::report::lessons::{Exercise, Lesson};
use crate::ui::report::puzzle::{self, Question};

pub fn run(lesson: Option<Lesson>) -> Result<()> {
    let Some(lesson) = prompt::unless_given(lesson, prompt::home::lesson)? else { return Ok(()) };
    say(format!("\nLesson {}. {}\n{}", lesson.number(), lesson.title(), lesson.introduction()))?;
    let exercises = lesson.exercises()?;
    for (Exercise { task, question, afterword }, number) in exercises.iter().zip(1..) {
        if !super::goes_on()? {
            return Ok(());
        }
        let heading = format!("Position {number} of {}.", exercises.len());
        let Some(answered) = ui::pose(&Question { task, heading, text: question.clone() })? else {
            return Ok(());
        };
        say(puzzle::verdict(task, answered.answer)?)?;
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
