//! The library's threads. They start on first use, and are gone before it unloads.

use std::iter;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::misuse::Misuse;

/// For work that a caller waits for, which must not queue behind long searches.
static BATCH: Workers = Workers(Mutex::new(None));
static BACKGROUND: Workers = Workers(Mutex::new(None));

struct Workers(Mutex<Option<Running>>);

struct Running {
    pool: Arc<ThreadPool>,
    threads: Vec<JoinHandle<()>>,
}

/// Does `work` for each index below `count` on all cores, and hands the results to `collect` in order.
///
/// The caller works too, so a short batch never waits for a thread to wake, and it collects while the
/// others are still busy. Each takes one index at a time, as a few can hold most of the work.
pub fn on_all_cores<T: Send + Sync>(
    count: usize,
    work: impl Fn(usize) -> T + Sync,
    mut collect: impl FnMut(&T),
) -> Result<(), Misuse> {
    let results: Vec<_> = iter::repeat_with(OnceLock::new).take(count).collect();
    let next = AtomicUsize::new(0);
    let take_turn = || {
        let index = next.fetch_add(1, Relaxed);
        results.get(index).map(|result| result.get_or_init(|| work(index))).is_some()
    };
    let mut collected = 0;
    let mut collect_ready = || {
        while let Some(result) = results.get(collected).and_then(OnceLock::get) {
            collect(result);
            collected += 1;
        }
    };
    let pool = BATCH.pool()?;
    pool.in_place_scope(|scope| {
        for _ in 1..pool.current_num_threads().min(count) {
            scope.spawn(|_| while take_turn() {});
        }
        while take_turn() {
            collect_ready();
        }
    });
    collect_ready();
    Ok(())
}

/// Runs `work` on another thread, in its turn.
pub fn in_background(work: impl FnOnce() + Send + 'static) -> Result<(), Misuse> {
    BACKGROUND.pool()?.spawn_fifo(work);
    Ok(())
}

/// Waits for all work and all threads to end.
pub fn stop() {
    BATCH.stop();
    BACKGROUND.stop();
}

impl Workers {
    fn pool(&self) -> Result<Arc<ThreadPool>, Misuse> {
        let mut running = self.0.lock();
        if let Some(Running { pool, .. }) = &*running {
            return Ok(Arc::clone(pool));
        }
        let mut threads = Vec::new();
        // With no handler, a panic in the background would abort the game. It is printed either way.
        let builder = ThreadPoolBuilder::new().panic_handler(drop).spawn_handler(|worker| {
            threads.push(thread::Builder::new().name("Beeline".into()).spawn(|| worker.run())?);
            Ok(())
        });
        let pool = builder.build().map_err(|error| format!("cannot start threads: {error}"))?;
        Ok(Arc::clone(&running.insert(Running { pool: Arc::new(pool), threads }).pool))
    }

    fn stop(&self) {
        let Some(Running { pool, threads }) = self.0.lock().take() else { return };
        drop(pool);
        for thread in threads {
            // A thread that panicked has said so already.
            let _ = thread.join();
        }
    }
}
