//! Work on several threads, with the results in the order of the input.

use std::io;
use std::sync::mpsc::{self, RecvError};
use std::sync::{Arc, Mutex};

/// How far each worker may run ahead of a slow item or a slow reader. It bounds the memory.
const LEAD: usize = 64;
/// Room for a search's deepest line.
const STACK_BYTES: usize = 16 << 20;

/// Each result comes as soon as all before it have. By their end the workers have been dropped.
pub fn in_order<Item, Done: Send + 'static>(
    items: impl Iterator<Item = Item> + Send + 'static,
    workers: Vec<impl FnMut(Item) -> Done + Send + 'static>,
) -> io::Result<impl Iterator<Item = Result<Done, RecvError>>> {
    let (queue, promises) = mpsc::sync_channel(LEAD * workers.len());
    let supply = Arc::new(Mutex::new((items.fuse(), queue)));
    for mut work in workers {
        let supply = Arc::clone(&supply);
        let take = move || {
            let (items, queue) = &mut *supply.lock().ok()?;
            let (item, (result, promise)) = (items.next()?, mpsc::sync_channel(1));
            queue.send(promise).ok().map(|()| (item, result))
        };
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            while let Some((item, result)) = take() {
                let _ = result.send(work(item));
            }
            drop(work);
        })?;
    }
    Ok(promises.into_iter().map(|promise| promise.recv()))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::sync::{Arc, Barrier};

    use super::{LEAD, in_order};

    #[test]
    fn a_slow_item_keeps_its_place_and_endless_input_is_read_only_as_needed() {
        static READ: AtomicUsize = AtomicUsize::new(0);
        let overtaken = Arc::new(Barrier::new(2));
        let work = move |item| {
            if item == 0 || item == 9 {
                overtaken.wait();
            }
            item
        };
        let items = std::iter::repeat_with(|| READ.fetch_add(1, Ordering::SeqCst));
        let results = in_order(items, vec![work; 2]).unwrap();
        assert!(results.take(1000).map(Result::unwrap).eq(0..1000));
        assert!(READ.load(Ordering::SeqCst) <= 1000 + 2 * LEAD + 2);
    }
}
