//! The files of a folder by the parts of their paths, so that looking for a name among them costs
//! no more in a large one.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::Index;
use crate::path::{self, Path};

type Listing = FxHashMap<String, Vec<Path>>;

/// The folders that were asked about, until a file comes or goes.
#[derive(Default)]
pub(super) struct Parts(Mutex<FxHashMap<String, Arc<Listing>>>);

impl Index {
    /// The first file under `folder` that is accepted: of all whose stem is `part`, and one that has
    /// it between two slashes or dots.
    pub(crate) fn file_with(
        &self,
        folder: &str,
        part: &str,
        accept: impl Fn(&str) -> bool,
    ) -> Option<Path> {
        let list = || {
            let mut listing = Listing::default();
            for file in self.paths_under(folder) {
                listing.entry(path::stem(file).to_owned()).or_default().push(file.clone());
                for part in file.split(['/', '.']) {
                    if !listing.contains_key(part) {
                        listing.insert(part.to_owned(), vec![file.clone()]);
                    }
                }
            }
            Arc::new(listing)
        };
        let mut known = self.parts.0.lock().unwrap_or_else(PoisonError::into_inner);
        let listing = known.entry(folder.to_owned()).or_insert_with(list).clone();
        drop(known);
        listing.get(part)?.iter().find(|it| accept(it)).cloned()
    }
}
