//! Runs a Rust solution for Stonehop. The protocol is described in src/run/harness.rs.
//!
//! This is a module of the solution's file, which stays the crate's root.

use std::{
    ffi::{CStr, c_char, c_int, c_long},
    fmt::Debug,
    fs::File,
    io::{BufRead, BufReader, Write},
    panic, thread,
};

/// What solutions use without importing it. Their own imports take precedence.
pub mod prelude {
    pub use std::{
        cmp::{self, Ordering, Reverse, max, min},
        collections::{self, BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque},
    };
}

pub type Solver = fn(&[i64]) -> String;

const STACK_BYTES: usize = 256 << 20;

unsafe extern "C" {
    /// The CPU time of the process. POSIX fixes the unit at a microsecond.
    safe fn clock() -> c_long;
}

/// The river with the type of number that the solution asks for.
pub fn river<T: TryFrom<i64, Error: Debug>>(values: &[i64]) -> Vec<T> {
    values.iter().map(|&value| T::try_from(value).unwrap()).collect()
}

#[unsafe(no_mangle)]
extern "C" fn main(count: c_int, args: *const *const c_char) -> c_int {
    // SAFETY: the C runtime passes `count` strings.
    let arg = |index| unsafe { CStr::from_ptr(*args.add(index)) }.to_string_lossy().into_owned();
    let args: Vec<_> = (0..count as usize).map(arg).collect();
    let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || serve(&args));
    c_int::from(thread.unwrap().join().is_err())
}

fn serve(args: &[String]) {
    let rivers = BufReader::new(File::open(&args[1]).unwrap());
    let mut replies = File::options().write(true).open(&args[2]).unwrap();
    let errors = replies.try_clone().unwrap();
    panic::set_hook(Box::new(move |panic| {
        let text = panic.to_string();
        let (place, message) = text.split_once('\n').unwrap_or(("", &text));
        let line = format!("error 0 panic: {}\t{place}\n", message.replace('\n', "\t"));
        let _ = (&errors).write_all(line.as_bytes());
    }));
    replies.write_all(b"ready\n").unwrap();
    for line in rivers.lines() {
        let river: Vec<_> = line.unwrap().split(' ').map(|word| word.parse().unwrap()).collect();
        let (_, solver) = crate::STONEHOP_SOLVERS.iter().find(|row| row.0 == args[3]).unwrap();
        let began = clock();
        if let Ok(answer) = panic::catch_unwind(|| solver(&river)) {
            replies.write_all(format!("answer {} {answer}\n", clock() - began).as_bytes()).unwrap();
        }
    }
}
