//! The `stonehop` command against the peers as programs. An argument picks rivers by name.

#[cfg(unix)]
mod comparisons;
#[cfg(unix)]
mod timing;

fn main() {
    #[cfg(unix)]
    comparisons::run();
    #[cfg(not(unix))]
    eprintln!("Measuring the memory of a process needs Unix.");
}
