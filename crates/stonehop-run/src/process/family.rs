//! A process and everything that it has started, including processes that try to escape.

use std::{
    collections::HashMap,
    ffi::OsString,
    fs,
    process::Command,
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use rustix::process::{self as os, Signal};
use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};

const MARK: &str = "STONEHOP_RUN";

/// A member is in the leader's session, or descends from a member, or has inherited the mark in its
/// environment. The last finds a daemon even after the leader has gone.
pub(super) struct Family {
    system: System,
    mark: OsString,
    /// The CPU milliseconds of every member seen, living or not.
    times: HashMap<Pid, u64>,
}

/// What a family is using.
pub(super) struct Usage {
    pub(super) time: Duration,
    pub(super) resident_bytes: u64,
    pub(super) processes: usize,
    /// Whether any thread has a processor or is waiting for one.
    pub(super) is_runnable: bool,
}

impl Family {
    /// The family of the process that `command` will start.
    pub(super) fn of(command: &mut Command) -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let value = format!("{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        command.env(MARK, &value);
        Self {
            system: System::new(),
            mark: format!("{MARK}={value}").into(),
            times: HashMap::new(),
        }
    }

    /// The living members, as of now. The leader must not have been reaped.
    fn members(&mut self, leader: u32) -> Vec<Pid> {
        let leader = Pid::from_u32(leader);
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, nothing);
        let born = self.system.process(leader).map_or(0, |leader| leader.start_time());
        let younger: Vec<_> = (self.system.processes().values())
            .filter(|process| process.start_time() >= born)
            .map(|process| process.pid())
            .collect();
        let details = nothing.with_cpu().with_memory().with_environ(UpdateKind::OnlyIfNotSet);
        self.system.refresh_processes_specifics(ProcessesToUpdate::Some(&younger), true, details);

        let find = |pid: Pid| self.system.process(pid);
        let is_root = |process: &sysinfo::Process| {
            process.session_id() == Some(leader) || process.environ().contains(&self.mark)
        };
        let is_member = |process: &&sysinfo::Process| {
            let ancestors = std::iter::successors(Some(*process), |child| find(child.parent()?));
            ancestors.take(younger.len()).any(is_root)
        };
        // A process whose first thread has ended shows as a zombie while its others still run.
        let is_alive = |process: &&sysinfo::Process| {
            process.status() != ProcessStatus::Zombie || process.pid() == leader
        };
        let processes = younger.iter().filter_map(|&pid| find(pid));
        processes.filter(is_alive).filter(is_member).map(|process| process.pid()).collect()
    }

    pub(super) fn usage(&mut self, leader: u32) -> Usage {
        let (members, mut resident_bytes) = (self.members(leader), 0);
        for process in members.iter().filter_map(|&pid| self.system.process(pid)) {
            resident_bytes += process.memory();
            self.times.insert(process.pid(), process.accumulated_cpu_time());
        }
        let time = Duration::from_millis(self.times.values().sum());
        let is_runnable = members.iter().any(|&pid| is_runnable(pid));
        Usage { time, resident_bytes, processes: members.len(), is_runnable }
    }

    /// Kills every member. The leader goes last, since on Linux it adopts the orphans of the rest.
    pub(super) fn end(&mut self, leader: u32) {
        self.end_followers_then(leader, Signal::KILL);
    }

    /// Kills every member but the leader.
    pub(super) fn end_followers(&mut self, leader: u32) {
        self.end_followers_then(leader, Signal::CONT);
    }

    fn end_followers_then(&mut self, leader: u32, last: Signal) {
        let to_os = |pid: u32| os::Pid::from_raw(pid as i32);
        let signal_group = |signal| to_os(leader).map(|id| os::kill_process_group(id, signal));
        signal_group(Signal::STOP);
        // A member may start another between the look and the kill, so look until none is new.
        let mut killed = vec![Pid::from_u32(leader)];
        loop {
            let mut fresh = self.members(leader);
            fresh.retain(|pid| !killed.contains(pid));
            if fresh.is_empty() {
                break;
            }
            for pid in fresh.iter().filter_map(|pid| to_os(pid.as_u32())) {
                let _ = os::kill_process(pid, Signal::KILL);
            }
            killed.extend(fresh);
        }
        signal_group(last);
    }
}

/// Only Linux tells. Elsewhere, CPU time that stands still is the only sign of sleep.
fn is_runnable(pid: Pid) -> bool {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let mut stats =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("stat")).ok());
    // The state follows the name, which is in brackets. D is a wait for the disk.
    stats.any(|stat| stat.rsplit_once(") ").is_some_and(|(_, rest)| rest.starts_with(['R', 'D'])))
}
