//! One child process: its pipes, its limits and its end.

use std::{
    io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write},
    os::{
        fd::{AsFd, BorrowedFd, RawFd},
        unix::process::{CommandExt, ExitStatusExt},
    },
    process::{Command, ExitStatus},
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::{FdFlags, fcntl_setfd, ioctl_fionbio},
    process::{self as os, Resource, Rlimit, WaitId, WaitIdOptions},
};

use super::{Outcome, Stop, family::Family};

/// How often a running process is measured.
const TICK: Duration = Duration::from_millis(100);
const MAX_RESIDENT_BYTES: u64 = 1 << 30;
/// Room for the resident limit, the deep stack, and what the allocator reserves.
const MAX_ADDRESS_BYTES: u64 = 2 << 30;
const MAX_PROCESSES: usize = 64;
const MAX_FILE_BYTES: u64 = 256 << 20;
const MAX_OUTPUT_BYTES: usize = 16 << 20;
const KEPT_ERROR_BYTES: usize = 128 << 10;
/// As much as macOS gives a main thread.
const STACK_BYTES: u64 = 63 << 20;
/// Waiting shows as a share of the CPU below one in this many, which a busy machine alone does not
/// cause. So the wall clock never runs past this multiple of the time allowed.
pub(crate) const ASLEEP_RATIO: u32 = 30;
const MIN_PATIENCE: Duration = Duration::from_secs(2);

/// Why a process says no more.
pub(super) enum Ending {
    Exited(ExitStatus),
    /// It passed a limit.
    Stopped(Outcome),
}

/// Our ends of the pipes that carry rivers in and answers out.
pub(super) struct Pipes {
    pub(super) input: Option<PipeWriter>,
    pub(super) output: PipeReader,
    /// The child's ends, if they are not its standard streams.
    pub(super) inherited: Vec<RawFd>,
}

/// Killed, with all that it started, when dropped.
pub(super) struct Process<'a> {
    id: u32,
    family: Family,
    cancelled: &'a AtomicBool,
    input: Option<PipeWriter>,
    unsent: Vec<u8>,
    closes_input: bool,
    output: Stream,
    errors: Stream,
    next_tick: Instant,
    /// Set once it is reaped: how it ended, and its CPU time.
    end: Option<(ExitStatus, Duration)>,
}

struct Stream {
    pipe: Option<PipeReader>,
    bytes: Vec<u8>,
}

impl Stream {
    fn new(pipe: PipeReader) -> io::Result<Self> {
        ioctl_fionbio(&pipe, true)?;
        Ok(Self { pipe: Some(pipe), bytes: Vec::new() })
    }

    /// Takes what is waiting, which is never more than a pipe holds.
    fn fill(&mut self) {
        const MOST: u64 = 1 << 20;
        let read = self.pipe.as_ref().map(|pipe| pipe.take(MOST).read_to_end(&mut self.bytes));
        if matches!(read, Some(Ok(count)) if (count as u64) < MOST) {
            self.pipe = None;
        }
    }
}

impl<'a> Process<'a> {
    pub(super) fn spawn(
        mut command: Command,
        pipes: Pipes,
        limits_address_space: bool,
        cancelled: &'a AtomicBool,
    ) -> io::Result<Self> {
        let (errors, child_errors) = io::pipe()?;
        let (output, errors) = (Stream::new(pipes.output)?, Stream::new(errors)?);
        pipes.input.iter().try_for_each(|input| ioctl_fionbio(input, true))?;
        let family = Family::of(command.stderr(child_errors))?;
        let inherited = pipes.inherited;
        // SAFETY: `confine` only makes system calls, which is allowed between fork and exec.
        unsafe { command.pre_exec(move || confine(&inherited, limits_address_space)) };
        Ok(Self {
            id: command.spawn()?.id(),
            family,
            cancelled,
            input: pipes.input,
            unsent: Vec::new(),
            closes_input: false,
            output,
            errors,
            next_tick: Instant::now() + TICK,
            end: None,
        })
    }

    /// Queues bytes for its input, which is closed after them if they are the `last`.
    pub(super) fn send(&mut self, bytes: &[u8], last: bool) {
        self.unsent.extend(bytes);
        self.closes_input = last;
    }

    /// The next line of its output, if that comes within `allowance`.
    pub(super) fn line(&mut self, allowance: Duration) -> Result<Result<String, Ending>, Stop> {
        let line_end = |bytes: &[u8]| bytes.iter().position(|&byte| byte == b'\n');
        let ending = self.wait(allowance, |bytes| line_end(bytes).is_some())?;
        Ok(match (line_end(&self.output.bytes), ending) {
            (None, Some(ending)) => Err(ending),
            (end, _) => {
                let line: Vec<_> = self.output.bytes.drain(..=end.unwrap_or(0)).collect();
                Ok(String::from_utf8_lossy(line.trim_ascii_end()).into_owned())
            }
        })
    }

    /// Lets it run to its end, and gives all of its output.
    pub(super) fn finish(&mut self, allowance: Duration) -> Result<(String, Ending), Stop> {
        let ending = self.wait(allowance, |_| false)?.expect("only an ending stops this wait");
        Ok((String::from_utf8_lossy(&self.output.bytes).into_owned(), ending))
    }

    /// The last of what it wrote to standard error.
    pub(super) fn errors(&self) -> String {
        String::from_utf8_lossy(&self.errors.bytes).into_owned()
    }

    /// Its CPU time, once it has ended.
    pub(super) fn time(&self) -> Duration {
        self.end.map_or(Duration::ZERO, |(_, time)| time)
    }

    /// Moves bytes until the output `is_enough` or the process ends.
    fn wait(
        &mut self,
        allowance: Duration,
        is_enough: impl Fn(&[u8]) -> bool,
    ) -> Result<Option<Ending>, Stop> {
        // Counting ticks leaves out any time for which this whole program was suspended.
        let (mut waited, mut time_before) = (Duration::ZERO, None);
        while !is_enough(&self.output.bytes) {
            if self.cancelled.load(Ordering::Relaxed) {
                return Err(Stop::Cancelled);
            }
            if self.end.is_some() || self.has_exited()? {
                let status = self.reap();
                self.output.fill();
                self.errors.fill();
                return Ok(Some(Ending::Exited(status)));
            }
            self.exchange()?;
            let mut passed = (self.output.bytes.len() > MAX_OUTPUT_BYTES)
                .then(|| Outcome::Crash("It printed more than 16 MiB.".into()));
            if Instant::now() >= self.next_tick {
                let usage = self.family.usage(self.id);
                let time = usage.time.saturating_sub(*time_before.get_or_insert(usage.time));
                (waited, self.next_tick) = (waited + TICK, Instant::now() + TICK);
                let asleep = waited > allowance.max(MIN_PATIENCE) && time * ASLEEP_RATIO < waited;
                if usage.processes > MAX_PROCESSES {
                    passed = Some(Outcome::Crash("It started more than 64 processes.".into()));
                } else if usage.resident_bytes > MAX_RESIDENT_BYTES {
                    passed =
                        Some(Outcome::OutOfMemory("It used more than 1 GiB of memory.".into()));
                } else if asleep || time > allowance {
                    passed = Some(Outcome::Timeout { asleep });
                }
            }
            if let Some(outcome) = passed {
                self.reap();
                return Ok(Some(Ending::Stopped(outcome)));
            }
        }
        Ok(None)
    }

    /// Waits, at most until the next tick, for a pipe to be ready, and serves them all.
    fn exchange(&mut self) -> io::Result<()> {
        let sending = self.input.as_ref().filter(|_| !self.unsent.is_empty());
        let reading = [&self.output, &self.errors].into_iter().flat_map(|stream| &stream.pipe);
        let mut pipes: Vec<_> = (reading.map(|pipe| (pipe.as_fd(), PollFlags::IN)))
            .chain(sending.map(|pipe| (pipe.as_fd(), PollFlags::OUT)))
            .map(|(pipe, flags)| PollFd::from_borrowed_fd(pipe, flags))
            .collect();
        // The pipes close a moment before the exit can be seen.
        let pause = match self.output.pipe {
            Some(_) => self.next_tick.saturating_duration_since(Instant::now()),
            None => Duration::from_millis(1),
        };
        match poll(&mut pipes, Some(&Timespec { tv_sec: 0, tv_nsec: pause.subsec_nanos().into() }))
        {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        if let Some(mut pipe) = sending {
            match pipe.write(&self.unsent) {
                Ok(count) => drop(self.unsent.drain(..count)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(_) => self.unsent.clear(),
            }
        }
        if self.unsent.is_empty() && self.closes_input {
            self.input = None;
        }
        self.output.fill();
        self.errors.fill();
        self.errors.bytes.drain(..self.errors.bytes.len().saturating_sub(KEPT_ERROR_BYTES));
        Ok(())
    }

    /// Leaves it unreaped, so that its id cannot pass to a stranger before its family is ended.
    fn has_exited(&self) -> io::Result<bool> {
        let id = os::Pid::from_raw(self.id as i32).expect("a child's id is positive");
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(os::waitid(WaitId::Pid(id), options)?.is_some())
    }

    fn reap(&mut self) -> ExitStatus {
        let end = self.end.get_or_insert_with(|| {
            self.family.end(self.id);
            // SAFETY: `rusage` is plain numbers, for which zero is valid.
            let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
            // SAFETY: both pointers are to live locals, and the child is ours and not yet reaped.
            while unsafe { libc::wait4(self.id as i32, &mut status, 0, &mut usage) } < 0
                && io::Error::last_os_error().kind() == ErrorKind::Interrupted
            {}
            let time = [usage.ru_utime, usage.ru_stime]
                .map(|part| Duration::new(part.tv_sec as u64, part.tv_usec as u32 * 1_000));
            (ExitStatus::from_raw(status), time[0] + time[1])
        });
        end.0
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.reap();
    }
}

/// Runs in the child. A session of its own keeps it from the terminal, and Ctrl-C from it.
fn confine(inherited: &[RawFd], limits_address_space: bool) -> io::Result<()> {
    os::setsid()?;
    #[cfg(target_os = "linux")]
    {
        let _ = os::set_child_subreaper(Some(os::getpid()));
        let _ = os::set_parent_process_death_signal(Some(os::Signal::KILL));
    }
    for &pipe in inherited {
        // SAFETY: the caller keeps these open until the spawn has returned.
        fcntl_setfd(unsafe { BorrowedFd::borrow_raw(pipe) }, FdFlags::empty())?;
    }
    let limits = [
        Some((Resource::Core, 0)),
        Some((Resource::Fsize, MAX_FILE_BYTES)),
        Some((Resource::Stack, STACK_BYTES)),
        limits_address_space.then_some((Resource::As, MAX_ADDRESS_BYTES)),
    ];
    for (resource, wanted) in limits.into_iter().flatten() {
        let limit = Some(os::getrlimit(resource).maximum.map_or(wanted, |most| most.min(wanted)));
        // Not every system has every limit, and the ticks measure memory anyway.
        let _ = os::setrlimit(resource, Rlimit { current: limit, maximum: limit });
    }
    Ok(())
}
