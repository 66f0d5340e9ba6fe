//! The library's threads. They start on first use, and are gone before it unloads.

use std::sync::Arc;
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

/// Runs `work`, whose parallel iterators use all cores, and waits for it.
pub fn on_all_cores<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Misuse> {
    Ok(BATCH.pool()?.install(work))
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
