//! Runs a program under a time limit while its output is read line by line.

use std::io::{self, BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

/// Hands each line of both output streams to `on_line`, which may bring the deadline forward.
/// Fails if the program does, and kills it when it outlasts `limit`.
pub fn watch(
    mut command: Command,
    limit: Duration,
    mut on_line: impl FnMut(&str, &mut Instant),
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
    let mut deadline = Instant::now() + limit;
    loop {
        let left = deadline.saturating_duration_since(Instant::now());
        match lines.recv_timeout(left) {
            Ok(line) if !left.is_zero() => {
                on_line(String::from_utf8_lossy(&line).trim_end(), &mut deadline);
            }
            Err(RecvTimeoutError::Disconnected) => break,
            _ => {
                child.kill()?;
                child.wait()?;
                bail!("timed out after {limit:?}");
            }
        }
    }
    let status = child.wait()?;
    ensure!(status.success(), "{program} ended with {status}");
    Ok(())
}
