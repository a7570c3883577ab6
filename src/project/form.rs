//! Between a state and a link's parameters. A state lists its fields once, and that list both reads and writes.

use super::{Address, FileMark};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// A parameter's value.
pub(super) trait Text: Sized {
    fn print(&self) -> String;
    fn parse(text: &str) -> Option<Self>;
}

/// Implements [`Text`] by `Display` and `FromStr`, in any letter case.
macro_rules! by_name {
    ($($name:ty),*) => {
        $(impl $crate::project::form::Text for $name {
            fn print(&self) -> String {
                self.to_string()
            }

            fn parse(text: &str) -> Option<Self> {
                text.to_lowercase().parse().ok()
            }
        })*
    };
}
pub(super) use by_name;

by_name!(bool, u32, u64, usize);

impl Text for f32 {
    fn print(&self) -> String {
        self.to_string()
    }

    fn parse(text: &str) -> Option<Self> {
        text.parse().ok().filter(|number: &Self| number.is_finite())
    }
}

impl Text for String {
    fn print(&self) -> String {
        self.clone()
    }

    fn parse(text: &str) -> Option<Self> {
        Some(text.to_owned())
    }
}

/// `None` must be the field's default, so that it is never written.
impl<T: Text> Text for Option<T> {
    fn print(&self) -> String {
        self.as_ref().map(T::print).unwrap_or_default()
    }

    fn parse(text: &str) -> Option<Self> {
        T::parse(text).map(Some)
    }
}

const EMPTY_LIST: &str = "none";

fn print_list<'a, T: Text + 'a>(items: impl IntoIterator<Item = &'a T>) -> String {
    let items: Vec<String> = items.into_iter().map(T::print).collect();
    if items.is_empty() { EMPTY_LIST.to_owned() } else { items.join(",") }
}

impl<T: Text> Text for Vec<T> {
    fn print(&self) -> String {
        print_list(self)
    }

    fn parse(text: &str) -> Option<Self> {
        if text == EMPTY_LIST { Some(Self::new()) } else { text.split(',').map(|item| T::parse(item.trim())).collect() }
    }
}

impl<T: Text + Ord> Text for BTreeSet<T> {
    fn print(&self) -> String {
        print_list(self)
    }

    fn parse(text: &str) -> Option<Self> {
        Vec::parse(text).map(Self::from_iter)
    }
}

impl<T: Text, const N: usize> Text for [T; N] {
    fn print(&self) -> String {
        print_list(self)
    }

    fn parse(text: &str) -> Option<Self> {
        Vec::parse(text)?.try_into().ok()
    }
}

/// Gives each field that it visits the value that a link has for it, if any, and then writes the field down.
#[derive(Default)]
pub(super) struct Form {
    /// The link's parameters that no field has taken, because of their names or their values.
    pub unread: Vec<(String, String)>,
    pub written: Vec<(String, String)>,
}

impl Form {
    pub fn reading(link: &Address) -> Self {
        Self { unread: link.query.clone(), written: Vec::new() }
    }

    fn take<T: Text>(&mut self, name: &str, allowed: impl Fn(&T) -> bool) -> Option<T> {
        let named = self.unread.iter().enumerate().filter(|(_, pair)| pair.0.eq_ignore_ascii_case(name));
        let (place, value) =
            named.into_iter().find_map(|(place, pair)| Some((place, T::parse(&pair.1).filter(&allowed)?)))?;
        self.unread.remove(place);
        Some(value)
    }

    pub fn checked<T: Text>(&mut self, name: &str, value: &mut T, allowed: impl Fn(&T) -> bool) {
        if let Some(read) = self.take(name, allowed) {
            *value = read;
        }
        self.written.push((name.to_owned(), value.print()));
    }

    pub fn field<T: Text>(&mut self, name: &str, value: &mut T) {
        self.checked(name, value, |_| true);
    }

    pub fn within<T: Text + PartialOrd>(&mut self, name: &str, value: &mut T, range: RangeInclusive<T>) {
        self.checked(name, value, |value| range.contains(value));
    }

    /// The page takes seeds of 32 bits.
    pub fn seed(&mut self, seed: &mut u64) {
        self.within("seed", seed, 0..=u32::MAX.into());
    }

    /// A parameter for each file, since a name may hold any character that could separate them.
    pub fn files(&mut self, name: &str, files: &mut Vec<FileMark>) {
        files.extend(std::iter::from_fn(|| self.take(name, |_| true)));
        self.written.extend(files.iter().map(|file| (name.to_owned(), file.print())));
    }
}
