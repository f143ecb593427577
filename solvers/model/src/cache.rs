//! What is worth building only once for a layout, such as its tables or its solver.

use crate::{Layout, LayoutError};
use std::convert::Infallible;

/// Each puzzle of a corpus of jigsaws may have a layout of its own, so only the latest are kept.
const MOST_KEPT: usize = 16;

/// The values of the keys that were asked for last, the most recent first.
pub struct Cache<Key, Value>(Vec<(Key, Value)>);

/// A value for each of the latest layouts.
pub type PerLayout<Value> = Cache<Layout, Value>;

/// The latest layouts, by their specs.
pub type Layouts = Cache<String, Layout>;

impl<Key, Value> Default for Cache<Key, Value> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Key, Value> Cache<Key, Value> {
    /// The value for `key`, which `make` is asked for unless it is kept.
    pub fn try_get<Asked, Error>(
        &mut self,
        key: &Asked,
        make: impl FnOnce() -> Result<Value, Error>,
    ) -> Result<&mut Value, Error>
    where
        Asked: PartialEq<Key> + ToOwned<Owned = Key> + ?Sized,
    {
        match self.0.iter().position(|(known, _)| key == known) {
            Some(0) => {}
            Some(index) => self.0[..=index].rotate_right(1),
            None => {
                self.0.truncate(MOST_KEPT - 1);
                self.0.insert(0, (key.to_owned(), make()?));
            }
        }
        Ok(&mut self.0[0].1)
    }

    /// The value that was asked for last.
    pub fn latest(&self) -> Option<&Value> {
        self.0.first().map(|(_, value)| value)
    }
}

impl<Value> PerLayout<Value> {
    /// As [`Cache::try_get`], for a value that can always be made.
    pub fn get(&mut self, layout: &Layout, make: impl FnOnce() -> Value) -> &mut Value {
        let Ok(value) = self.try_get(layout, || Ok::<_, Infallible>(make()));
        value
    }
}

impl Layouts {
    /// The layout that `spec` names.
    pub fn parse(&mut self, spec: &str) -> Result<&Layout, LayoutError> {
        Ok(self.try_get(spec, || spec.parse())?)
    }
}
