//! On a terminal, a run that has taken a second counts the files that it has done.

use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(100);

/// One second for the whole run, however many steps and projects it has.
static SHOWS_AT: LazyLock<Instant> = LazyLock::new(|| Instant::now() + Duration::from_secs(1));

/// A step inside another shows nothing.
static LINE: Mutex<()> = Mutex::new(());

pub fn during<T>(step: &str, work: impl FnOnce(&AtomicUsize) -> T) -> T {
    let count = &AtomicUsize::new(0);
    let Some(_line) = LINE.try_lock().ok().filter(|_| std::io::stderr().is_terminal()) else {
        return work(count);
    };
    let quiet = SHOWS_AT.saturating_duration_since(Instant::now());
    std::thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            let outlasts = |time| done.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            // A terminal that has gone is no reason to stop the work.
            let show = |text: &str| drop(write!(std::io::stderr(), "\r{text}"));
            if outlasts(quiet) {
                loop {
                    show(&format!("{step}: {} files", count.load(Ordering::Relaxed)));
                    if !outlasts(TICK) {
                        break show(&format!("{:32}\r", ""));
                    }
                }
            }
        });
        work(count)
    })
}
