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

/// The results of `work` for each index below `count`, in order, worked out on all cores.
///
/// The caller works too, so a short batch never waits for a thread to wake. Each thread takes one index
/// at a time, as a few of them can hold most of the work.
pub fn map_on_all_cores<T: Send + Sync>(
    count: usize,
    work: impl Fn(usize) -> T + Sync,
) -> Result<Vec<T>, Misuse> {
    let results: Vec<_> = iter::repeat_with(OnceLock::new).take(count).collect();
    let next = AtomicUsize::new(0);
    let take_turns = || {
        let indices = iter::repeat_with(|| next.fetch_add(1, Relaxed));
        for index in indices.take_while(|&index| index < count) {
            results[index].get_or_init(|| work(index));
        }
    };
    let pool = BATCH.pool()?;
    pool.in_place_scope(|scope| {
        for _ in 1..pool.current_num_threads().min(count) {
            scope.spawn(|_| take_turns());
        }
        take_turns();
    });
    Ok(results.into_iter().filter_map(OnceLock::into_inner).collect())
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
