//! Posing one puzzle, on the live board or by lines, and telling how the answer fared.

use std::time::Instant;

use anyhow::Result;

use crate::dots::engine::puzzle::DotsPuzzle;
use crate::dots::{Game, Line, PerPlayer};
use crate::even_odd::puzzle::EvenOddPuzzle;
use crate::even_odd::{Move, Turn};
use crate::history::Answer;
use crate::play::Answered;
use crate::play::even_odd::Action;
use crate::play::training::Task;
use crate::ui::command::{Command, Request};
use crate::ui::live::pager::{self, Then};
use crate::ui::live::{self, Button, Desk, Layout, Row};
use crate::ui::output::{note, say, show};
use crate::ui::report::dots::{self, grid};
use crate::ui::report::even_odd::{self, board};
use crate::ui::report::puzzle;
use crate::ui::{prompt, terminal};

const NO_HELP: &str = "A puzzle has no hint and no undo: make your best guess.";

/// `None` if the player leaves.
pub fn ask(task: &Task, heading: &str, question: &str) -> Result<Option<Answered>> {
    let is_live = terminal::is_live();
    if !is_live {
        show_unanswered(task, heading, question)?;
    }
    let began = Instant::now();
    let judged = match task {
        Task::Dots(puzzle) => {
            let line = if is_live {
                dots_live(&puzzle.game, heading, question)?
            } else {
                by_lines(|| prompt::dots::ask(&puzzle.game), dots::RULES)?.map(|lines| lines[0])
            };
            line.map(|line| (Answer::Line(puzzle.game.name(line)), puzzle.right().contains(&line)))
        }
        Task::EvenOdd(puzzle) => {
            let action = if is_live {
                even_odd_live(puzzle, heading, question)?
            } else {
                by_lines(|| prompt::even_odd::ask(puzzle.board.size()), even_odd::RULES)?
            };
            action.map(|action| match action {
                Action::Write(step) => (Answer::Write(step), puzzle.is_right(Some(step))),
                _ => (Answer::Stop, puzzle.is_right(None)),
            })
        }
    };
    if is_live && judged.is_some() {
        say(format!("\n{heading}"))?;
    }
    Ok(judged.map(|(answer, is_solved)| Answered { answer, is_solved, took: began.elapsed() }))
}

pub fn show_unanswered(task: &Task, heading: &str, question: &str) -> Result<()> {
    say(format!("\n{heading} {question}"))?;
    Ok(show(match task {
        Task::Dots(puzzle) => {
            format!("{}\n{}", grid::coloured(&puzzle.game), dots::score(&puzzle.game))
        }
        Task::EvenOdd(puzzle) => board::draw(&puzzle.board, None),
    })?)
}

/// The board with the answer, its refutation and a better move, and then why.
pub fn tell(task: &Task, answered: Answered) -> Result<()> {
    let (picture, verdict) = match (task, answered.answer) {
        (Task::Dots(puzzle), Answer::Line(pair)) => {
            let line = pair.line(puzzle.game.grid())?;
            (dots_picture(puzzle, line), puzzle::dots_verdict(puzzle, line))
        }
        (Task::EvenOdd(puzzle), answer) => {
            let choice = if let Answer::Write(step) = answer { Some(step) } else { None };
            (even_odd_picture(puzzle, choice), puzzle::even_odd_verdict(puzzle, choice))
        }
        (Task::Dots(_), _) => return Ok(()),
    };
    if terminal::is_live() {
        show(picture)?;
    }
    Ok(say(verdict)?)
}

/// Keeps a verdict in view before the next board. `false` if the player leaves instead.
pub fn goes_on() -> Result<bool> {
    Ok(!terminal::is_live() || pager::pause("Enter goes on, Esc stops")? != Then::Leave)
}

fn by_lines<M>(ask: impl Fn() -> Result<Command<M>>, rules: &str) -> Result<Option<M>> {
    loop {
        match ask()? {
            Command::Move(answer) => return Ok(Some(answer)),
            Command::Request(Request::Quit) => return Ok(None),
            Command::Request(Request::Help) => show(rules)?,
            Command::Request(_) => note(NO_HELP),
        }
    }
}

/// Deals with all that is no answer. `None` if the question still stands.
fn settled<M>(
    desk: &mut Desk,
    command: Result<Option<Command<M>>, impl ToString>,
) -> Option<Option<M>> {
    match command {
        Ok(Some(Command::Move(answer))) => return Some(Some(answer)),
        Ok(Some(Command::Request(Request::Quit))) => return Some(None),
        Ok(Some(Command::Request(Request::Help))) => desk.toggle_help(),
        Ok(Some(Command::Request(_))) => desk.warn(NO_HELP.to_owned()),
        Ok(None) => {}
        Err(reason) => desk.refuse(reason),
    }
    None
}

fn dots_live(game: &Game, heading: &str, question: &str) -> Result<Option<Line>> {
    use live::dots::{CHAINS, GridView, HELP, Pad, Scene, status};

    let (mut desk, mut pad, mut view) = (Desk::open()?, Pad::new(game.grid()), GridView::default());
    desk.say(question);
    let lines = loop {
        let status =
            [vec![Row::plain(heading)], status(game, PerPlayer(["has", "has"]), None)].concat();
        let layout = Layout {
            status,
            buttons: &[Button::HELP, CHAINS, Button::QUIT],
            footnote: "",
            help: HELP,
            prompt: &format!("{} to move", game.to_move()),
        };
        let scene = Scene { cursor: pad.cursor(desk.text()), ..Scene::of(game) };
        desk.draw(layout, |room| view.draw(&scene, room));
        let Some(input) = desk.read(None)? else { continue };
        if input.is(CHAINS) {
            view.shades_chains ^= true;
        } else if let Some(lines) = settled(&mut desk, pad.handle(input, game)) {
            break lines;
        }
    };
    desk.close();
    Ok(lines.map(|lines| lines[0]))
}

fn even_odd_live(puzzle: &EvenOddPuzzle, heading: &str, question: &str) -> Result<Option<Action>> {
    use live::even_odd::{BoardView, END, HELP, Pad, Scene};

    let (mut desk, mut pad, mut view) =
        (Desk::open()?, Pad::new(puzzle.board.size()), BoardView::default());
    desk.say(question);
    let action = loop {
        let preview = pad.preview(desk.text());
        let board = preview.map_or_else(|| puzzle.board.clone(), |step| puzzle.board.after(step));
        let footnote = preview
            .map(|step| even_odd::preview(&puzzle.board, puzzle.turns, step))
            .unwrap_or_default();
        let status = vec![
            Row::plain(heading),
            Row::plain(format!("Turn {} of {}", puzzle.turns + 1, board.max_turns())),
            Row::plain(format!("Even values {}", board.even_sum())),
        ];
        let layout = Layout {
            status,
            buttons: &[Button::HELP, END, Button::QUIT],
            footnote: &footnote,
            help: HELP,
            prompt: &pad.prompt(),
        };
        let scene = Scene {
            cursor: pad.cursor(desk.text()),
            background: desk.background,
            ..Scene::of(&board, None)
        };
        desk.draw(layout, |room| view.draw(&scene, room));
        let Some(input) = desk.read(None)? else { continue };
        if let Some(action) = settled(&mut desk, pad.handle(input)) {
            break action;
        }
    };
    desk.close();
    Ok(action)
}

/// After a wrong line, play goes on until the opponent has answered it.
fn dots_picture(puzzle: &DotsPuzzle, line: Line) -> String {
    let (mut game, right) = (puzzle.game.clone(), puzzle.right());
    let (mover, is_right) = (game.to_move(), right.contains(&line));
    for next in puzzle.sequel(line).filter(|_| !is_right).map_or(vec![line], |sequel| sequel.lines)
    {
        let played = game.play(next);
        if played.by != mover && played.boxes == 0 {
            break;
        }
    }
    let scene = live::dots::Scene {
        advice: right.first().copied().filter(|_| !is_right),
        ..live::dots::Scene::of(&game)
    };
    live::printed(&live::dots::GridView::default().draw(&scene, live::room_to_print()))
}

fn even_odd_picture(puzzle: &EvenOddPuzzle, choice: Option<Move>) -> String {
    let board = choice.map_or_else(|| puzzle.board.clone(), |step| puzzle.board.after(step));
    let scene = live::even_odd::Scene::of(&board, choice.map(|player| Turn { player, ai: None }));
    let scene = live::even_odd::Scene {
        advice: puzzle.answer().filter(|_| !puzzle.is_right(choice)),
        ..scene
    };
    live::printed(&live::even_odd::BoardView::default().draw(&scene, live::room_to_print()))
}
