//! Helpers that the tests share. A [`Sandbox`] is a temporary folder in which to run the program,
//! and a [`Run`] is the outcome of running it once. The submodules make up past games, read values
//! off charts, and drive a program that is still running, on pipes or in a terminal.

mod past;
pub mod plotted;
mod running;
#[cfg(unix)]
pub mod terminal;

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

pub use past::Past;
pub use running::Running;
use rusqlite::Connection;
use serde_json::Value;
use tempfile::TempDir;

/// A 2×2 board file. Writing 50 in row 0, column 0 wins it with 50 + 4 points, which is par (the
/// best score that is possible).
pub const TINY_BOARD: &str = "2\n3,4\n3,3\n";
/// The end of the prompt that begins each Even/Odd turn, such as "Row (0-3, or 99 to end)".
pub const TURN_PROMPT: &str = "to end)";
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_evenodd");
/// How long a test waits for the program before it fails. Building the tests with `IMPATIENT` set
/// makes a wrong expectation fail sooner.
const TIMEOUT: Duration =
    Duration::from_secs(if option_env!("IMPATIENT").is_some() { 12 } else { 60 });

/// A temporary working folder for the program. It starts with [`TINY_BOARD`] in `tiny.csv`, and the
/// program keeps its data in `data/`. The methods take paths relative to this folder.
pub struct Sandbox(TempDir);

/// The exit code, standard output and standard error of a program that has ended.
pub struct Run {
    /// The exit code, or `None` if a signal killed the program.
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write("tiny.csv", TINY_BOARD);
        sandbox
    }

    /// The sample has two players, every kind of entry, and dates and times that never change.
    pub fn with_sample_history() -> Self {
        let sandbox = Self::new();
        sandbox.answer("import -", &project_text("tests/data/sample-history.jsonl"));
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and creates its folder if need be.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// Writes a board file from a JSON array of rows.
    pub fn write_board(&self, name: &str, cells: &Value) {
        let rows = cells.to_string().replace("],[", "\n");
        self.write(name, rows.trim_matches(['[', ']']));
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// Returns the sorted names of the files and folders in `folder`.
    pub fn files_in(&self, folder: &str) -> Vec<String> {
        let files = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Opens the history's database directly, to inspect or alter it.
    pub fn database(&self) -> Connection {
        Connection::open(self.path("data/history.db")).unwrap()
    }

    /// Installs a history as version 1.1.0 left it after Ctrl-C. Its only game is on board 1 and
    /// has the turn `0 0 1`. That game is in SQLite's write-ahead log, and not in `history.db`
    /// itself.
    pub fn leave_a_turn_in_the_log(&self) {
        for name in ["history.db", "history.db-wal"] {
            let sample = project_file("tests/data/released/with-a-log").join(name);
            self.write(&format!("data/{name}"), fs::read(sample).unwrap());
        }
    }

    /// Like [`Self::command`], but makes sure that the program does not inherit ignored signals.
    #[cfg(unix)]
    pub fn with_default_signals(&self, arguments: &str) -> Command {
        catch_ending_signals();
        self.command(arguments)
    }

    /// Builds a command that runs the program from a shell, after a `setup` such as `ulimit` or
    /// `trap`.
    #[cfg(unix)]
    pub fn after(&self, setup: &str, arguments: &str) -> Command {
        let mut shell = self.program("bash");
        shell.args(["-c", &format!("{setup}; exec \"$0\" {arguments}"), PROGRAM]);
        shell
    }

    /// Builds a command that runs any program in the sandbox, cut off from the settings and the
    /// history of whoever runs the tests.
    pub fn program(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.path("")).env("EVENODD_DATA_DIR", self.path("data"));
        for variable in [
            "EVENODD_PLAYER",
            "EVENODD_PLAIN",
            "EVENODD_ASCII",
            "EVENODD_PICTURES",
            "NO_COLOR",
            "CLICOLOR",
            "CLICOLOR_FORCE",
        ] {
            command.env_remove(variable);
        }
        command
    }

    /// Builds a command that runs `evenodd`. The arguments are split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(PROGRAM);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    /// Runs `evenodd` with `input` on its standard input, and accepts any exit code.
    pub fn attempt(&self, arguments: &str, input: &str) -> Run {
        Run::of(&mut self.command(arguments), input)
    }

    /// Runs `evenodd` with `input` on its standard input, and asserts that it succeeds.
    #[track_caller]
    pub fn answer(&self, arguments: &str, input: &str) -> Run {
        self.attempt(arguments, input).exits(0)
    }

    /// Runs `evenodd` with no input, and asserts that it succeeds.
    #[track_caller]
    pub fn run(&self, arguments: &str) -> Run {
        self.answer(arguments, "")
    }

    /// Runs `evenodd` with no input, and asserts that it exits with `code`.
    #[track_caller]
    pub fn fails(&self, code: i32, arguments: &str) -> Run {
        self.attempt(arguments, "").exits(code)
    }

    /// Runs `evenodd` with `--format json`, asserts that it succeeds, and parses its output.
    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --format json")).out).unwrap()
    }

    /// Plays SOLO games on `tiny.csv`. A turn is typed as `ROW COLUMN VALUE`, `99` ends the game,
    /// and `y` or `n` answers "Another game?".
    #[track_caller]
    pub fn play_tiny(&self, input: &str) -> Run {
        self.answer("play --style solo --board tiny.csv", input)
    }

    /// Plays a whole game of dots and boxes between two people on 2×2 dots. There is only one box,
    /// and the player who does not start wins it.
    #[track_caller]
    pub fn play_one_box(&self, flags: &str) {
        self.answer(
            &format!("dots play --size 2 --opponent human {flags}"),
            "0 1\n0 2\n1 3\n2 3\nn\n",
        );
    }

    /// Returns the JSON that `solve` prints for a board, which is given as an array of rows.
    #[track_caller]
    pub fn solve(&self, cells: &Value) -> Value {
        self.write_board("to-solve.csv", cells);
        self.json("solve to-solve.csv")
    }

    /// Starts `evenodd` on pipes, and does not wait for it to end.
    pub fn start(&self, arguments: &str) -> Running {
        Running::start(self.command(arguments))
    }
}

impl Run {
    /// Runs `command` to its end, with `input` on its standard input.
    pub fn of(command: &mut Command, input: &str) -> Self {
        let mut input_file = tempfile::tempfile().unwrap();
        input_file.write_all(input.as_bytes()).unwrap();
        input_file.rewind().unwrap();
        command.stdin(input_file);

        // The thread that waits has to own the command, so it takes it and then hands it back.
        let mut owned = std::mem::replace(command, Command::new(""));
        let (output, handed_back) =
            with_timeout("the program's end", move || (owned.output().unwrap(), owned));
        *command = handed_back;
        output.into()
    }

    /// Asserts that the program exited with `code`.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}\n{}", self.out, self.err);
        self
    }

    /// Asserts that standard output contains `text`.
    #[track_caller]
    pub fn shows(&self, text: &str) -> &Self {
        assert_has(&self.out, text);
        self
    }

    /// Asserts that standard error contains `text`.
    #[track_caller]
    pub fn tells(&self, text: &str) -> &Self {
        assert_has(&self.err, text);
        self
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

/// Calls `wait` on another thread, and panics if it has not returned within [`TIMEOUT`].
#[track_caller]
fn with_timeout<T: Send + 'static>(awaited: &str, wait: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(wait()));
    match receiver.recv_timeout(TIMEOUT) {
        Ok(value) => value,
        Err(cause) => panic!("waiting for {awaited}: {cause}"),
    }
}

/// Makes sure that child processes get the default action for SIGHUP, SIGINT and SIGTSTP.
///
/// These signals may be ignored if the tests were started by `nohup` or in the background. A child
/// inherits an ignored signal but not a caught one, so this installs handlers that imitate the
/// default action.
#[cfg(unix)]
fn catch_ending_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTSTP};

    static CAUGHT: std::sync::Once = std::sync::Once::new();
    CAUGHT.call_once(|| {
        for signal in [SIGHUP, SIGINT, SIGTSTP] {
            let always = std::sync::Arc::new(true.into());
            signal_hook::flag::register_conditional_default(signal, always).unwrap();
        }
    });
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

/// Asserts that every key of `expected` has the same value in `actual`. Further keys in `actual`
/// are allowed, in nested objects too.
#[track_caller]
pub fn assert_includes(actual: &Value, expected: Value) {
    for (key, value) in expected.as_object().unwrap() {
        let found = actual.get(key).unwrap_or_else(|| panic!("no {key} in {actual}"));
        match value {
            Value::Object(_) => assert_includes(found, value.clone()),
            _ => assert_eq!(found, value, "{key} in {actual}"),
        }
    }
}

/// Returns an array of the value that each of the `objects` has under `key`.
pub fn column(objects: &Value, key: &str) -> Value {
    objects.as_array().unwrap().iter().map(|object| object[key].clone()).collect()
}

/// Returns the strings of a JSON array.
pub fn strings(array: &Value) -> Vec<&str> {
    array.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect()
}

/// Turns the Even/Odd moves in the JSON of `solve` or `show` into the lines that a player would
/// type.
pub fn typed(moves: &Value) -> String {
    let line = |turn: &Value| format!("{} {} {}\n", turn["row"], turn["col"], turn["value"]);
    moves.as_array().unwrap().iter().map(line).collect()
}

/// Returns the path of a file in the repository.
pub fn project_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// Reads a text file of the repository.
pub fn project_text(name: &str) -> String {
    fs::read_to_string(project_file(name)).unwrap()
}

/// Returns the export of a game on 2×3 dots that `a` wins 2–0 against `b`. A has four moves of one
/// second each. B has three of ten seconds each, and leaves the last two boxes for nothing.
pub fn game_between(a: &str, b: &str, day: u32) -> String {
    let lines = ["0-1", "0-3", "3-4", "1-2", "2-5", "4-5", "1-4"];
    let mut moves = Vec::new();
    for (line, (by, seconds)) in lines.into_iter().zip([("A", 1), ("B", 10)].into_iter().cycle()) {
        let boxes = if line == "1-4" { 2 } else { 0 };
        moves.push(serde_json::json!({"by": by, "move": line, "boxes": boxes, "seconds": seconds}));
    }
    let uuid = format!("00000000-0000-4000-8000-{day:012}");
    let game = serde_json::json!({
        "format": 1, "uuid": uuid, "started_at": format!("2025-01-{day:02}T12:00:00Z"),
        "player": a, "against": b, "session": uuid, "seed": 1, "scheme": 1, "game": "dots",
        "size": "2x3", "opponent": "human", "time_ms": 1000, "first": "A", "hints": 0,
        "moves": moves, "status": "won", "points": 2,
    });
    format!("{game}\n")
}
