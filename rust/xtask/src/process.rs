//! Runs a program under a time limit while its output is read line by line.

use std::io::{self, BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

/// Hands each line of both output streams to `on_line`. Fails if the program does, and kills it
/// when it outlasts `limit` or when `on_line` fails.
pub fn watch(
    mut command: Command,
    limit: Duration,
    mut on_line: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    let program = command.get_program().display().to_string();
    let (reader, writer) = io::pipe()?;
    command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    let mut child = command.spawn().with_context(|| format!("cannot start {program}"))?;
    // The command holds the pipe open.
    drop(command);

    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        let mut lines = BufReader::new(reader).split(b'\n').map_while(Result::ok);
        lines.try_for_each(|line| sender.send(line))
    });
    let deadline = Instant::now() + limit;
    let mut read_to_end = || loop {
        let left = deadline.saturating_duration_since(Instant::now());
        match lines.recv_timeout(left) {
            Ok(line) if !left.is_zero() => on_line(String::from_utf8_lossy(&line).trim_end())?,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            _ => bail!("timed out after {limit:?}"),
        }
    };
    let read = read_to_end();
    if read.is_err() {
        child.kill()?;
    }
    let status = child.wait()?;
    read?;
    ensure!(status.success(), "{program} ended with {status}");
    Ok(())
}
