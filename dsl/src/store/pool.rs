//! Many short lists in one vector, so that none is allocated or freed by itself.

use std::ops::{Index, IndexMut, Range};

/// One list of a [`Pool`].
#[derive(Clone, Copy, Default, Debug)]
pub(crate) struct Run {
    start: u32,
    end: u32,
}

impl Run {
    pub fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }
}

/// An empty vector that is expected to grow. Allocators map this much straight from the system, so what stays unused
/// costs nothing, and growing leaves no copies behind.
pub(crate) fn roomy<T>() -> Vec<T> {
    Vec::with_capacity((256 << 10) / size_of::<T>())
}

#[derive(Debug)]
pub(crate) struct Pool<T>(Vec<T>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(roomy())
    }
}

impl<T: Copy> Pool<T> {
    pub fn add(&mut self, items: impl IntoIterator<Item = T>) -> Run {
        let start = self.0.len();
        self.0.extend(items);
        Run::new(start..self.0.len())
    }

    /// Makes a list longer. It moves if another has been added since.
    #[inline]
    pub fn push(&mut self, run: &mut Run, item: T) {
        if run.end as usize != self.0.len() {
            self.move_to_end(run);
        }
        self.0.push(item);
        run.end += 1;
    }

    fn move_to_end(&mut self, run: &mut Run) {
        self.0.extend_from_within(run.range());
        *run = Run::new(self.0.len() - run.len()..self.0.len());
    }

    /// One list and then another. The result shares items with them where it can, so none of the three may be changed,
    /// and a list that is built piece by piece is seldom copied.
    pub fn join(&mut self, mut first: Run, second: Run) -> Run {
        if first.len() == 0 {
            return second;
        }
        if second.len() > 0 && first.end != second.start {
            if first.end as usize != self.0.len() {
                self.move_to_end(&mut first);
            }
            self.0.extend_from_within(second.range());
        }
        Run { end: first.end + second.len() as u32, ..first }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Forgets what was added since the pool had a length.
    pub fn truncate(&mut self, length: usize) {
        self.0.truncate(length);
    }

    pub fn bytes(&self) -> usize {
        self.0.len() * size_of::<T>()
    }
}

impl<T> Index<Run> for Pool<T> {
    type Output = [T];

    fn index(&self, run: Run) -> &[T] {
        &self.0[run.range()]
    }
}

impl<T> IndexMut<Run> for Pool<T> {
    fn index_mut(&mut self, run: Run) -> &mut [T] {
        &mut self.0[run.range()]
    }
}
