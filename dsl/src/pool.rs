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

    /// This and then `more`, in a store of some length. `copy` adds a range of the store to its end. Runs may overlap,
    /// so a list that is built piece by piece is seldom copied.
    pub fn joined(self, more: Self, length: usize, mut copy: impl FnMut(Range<usize>)) -> Self {
        if self.len() == 0 || more.len() == 0 {
            return if more.len() == 0 { self } else { more };
        }
        if self.end == more.start {
            return Self { end: more.end, ..self };
        }
        let mut start = self.start as usize;
        if self.end as usize != length {
            copy(self.range());
            start = length;
        }
        copy(more.range());
        Self::new(start..start + self.len() + more.len())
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

    /// The result shares its items with the parts, so none of them may be changed.
    pub fn join(&mut self, first: Run, second: Run) -> Run {
        first.joined(second, self.0.len(), |range| self.0.extend_from_within(range))
    }

    pub fn clear(&mut self) {
        self.0.clear();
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
