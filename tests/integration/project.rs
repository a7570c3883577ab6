//! Links and project files.

use crate::support::seeded;
use proptest::collection::vec;
use proptest::prelude::*;
use vantage::project::Address;

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_text_comes_back_from_an_address(path in vec(".+", 0..3), query in vec((".*", ".*"), 0..4)) {
        let address = Address { path, query };
        let text = address.to_string();
        prop_assert!(text.chars().all(|letter| letter.is_ascii_graphic() && !"<>\"'`()\\".contains(letter)), "{text}");
        prop_assert_eq!(Address::parse(&text), address);
    }
}
