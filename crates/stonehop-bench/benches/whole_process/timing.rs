//! The time and peak memory of another program.

use std::{
    fs::File,
    path::Path,
    process::Command,
    sync::mpsc,
    time::{Duration, Instant},
};

use stonehop_bench::table::Cost;

/// The best of up to 40 runs, repeating for about a second and a half. A run is stopped at `limit`.
pub(crate) fn best_of(command: &mut Command, output: &Path, limit: Duration) -> Cost {
    let begun = Instant::now();
    let mut best = once(command, output, limit);
    for _ in 1..40 {
        if !best.finished || begun.elapsed() > Duration::from_millis(1_500) {
            break;
        }
        let cost = once(command, output, Duration::MAX);
        best = Cost { time: best.time.min(cost.time), bytes: best.bytes.max(cost.bytes), ..best };
    }
    best
}

#[expect(clippy::zombie_processes, reason = "wait4 reaps it, and tells its peak memory")]
fn once(command: &mut Command, output: &Path, limit: Duration) -> Cost {
    command.stdout(File::create(output).unwrap());
    let start = Instant::now();
    let mut child = command.spawn().unwrap();
    let id = child.id() as libc::pid_t;
    let (sender, ended) = mpsc::channel();
    let watchdog =
        std::thread::spawn(move || ended.recv_timeout(limit).is_err() && child.kill().is_ok());
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, and both pointers are to live locals.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        assert_eq!(libc::wait4(id, &mut status, 0, &mut usage), id);
        usage
    };
    let time = start.elapsed();
    sender.send(()).ok();
    let stopped = watchdog.join().unwrap();
    assert!(status == 0 || stopped, "{command:?} failed");
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    Cost { time, bytes: usage.ru_maxrss as usize * unit, finished: status == 0 }
}
