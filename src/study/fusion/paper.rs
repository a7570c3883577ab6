//! The numbers that Papadakis (2017) prints, as recall and precision in percent. All are leave-one-out on ModelNet10.

use crate::fusion::Scheme;

/// Table 1: one view, by the name of the model.
pub fn table_1(model: &str) -> Option<[f64; 2]> {
    match model {
        "wavelet" => Some([70.9, 71.4]),
        "esf" => Some([72.8, 73.6]),
        "vfh" => Some([69.1, 69.9]),
        "rops" => Some([57.7, 58.3]),
        _ => None,
    }
}

/// Table 2, with Table 1's baseline for one view. The hybrid has no row: it takes its cells from the two HMMs.
pub fn table_2(scheme: Scheme, views: usize) -> Option<[f64; 2]> {
    let row = match scheme {
        Scheme::HmmDep => [[78.8, 79.7], [79.9, 80.8], [80.7, 81.5], [81.3, 82.2], [81.8, 82.7]],
        Scheme::HmmIndep => [[77.8, 78.7], [81.4, 82.9], [82.1, 83.6], [82.6, 84.2], [83.1, 84.6]],
        Scheme::Maxs => [[73.4, 73.8], [75.0, 75.6], [75.4, 76.1], [76.0, 76.7], [76.0, 76.8]],
        Scheme::Maxc => [[72.9, 73.4], [73.9, 74.5], [74.1, 74.6], [74.5, 75.1], [74.3, 74.8]],
        Scheme::Bayes => return None,
        Scheme::Hybrid => return table_2(if views <= 2 { Scheme::HmmDep } else { Scheme::HmmIndep }, views),
    };
    if views == 1 { table_1("wavelet") } else { row.get(views.checked_sub(2)?).copied() }
}
