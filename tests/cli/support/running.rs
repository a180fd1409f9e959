//! A program on pipes that is still waiting for answers.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

use super::Run;

pub struct Running(Child);

impl Running {
    pub fn start(mut command: Command) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self(piped.spawn().unwrap())
    }

    pub fn send(&mut self, lines: &str) -> &mut Self {
        self.0.stdin.as_mut().unwrap().write_all(lines.as_bytes()).unwrap();
        self
    }

    /// Reads standard error up to the next time that it says `prompt`.
    pub fn wait_for(&mut self, prompt: &str) -> &mut Self {
        let (mut seen, mut byte) = (Vec::new(), [0]);
        while !seen.ends_with(prompt.as_bytes()) {
            let read = self.0.stderr.as_mut().unwrap().read_exact(&mut byte);
            assert!(read.is_ok(), "no {prompt:?} in:\n{}", String::from_utf8_lossy(&seen));
            seen.extend(byte);
        }
        self
    }

    /// Stops reading its output, as `head` does.
    pub fn hang_up(mut self) -> Self {
        self.0.stdout = None;
        self
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// As `kill -9` does.
    pub fn kill(mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }

    /// Ends its input and waits for it.
    pub fn finish(self) -> Run {
        self.0.wait_with_output().unwrap().into()
    }
}
