//! A number as a student types it.

/// What the text may mean, in the exercise's `unit`; nothing if it is no number. It may have a decimal comma, a
/// fraction bar, a percent sign, the unit and stray spaces. "1,296" has two readings, and either may be right.
pub(super) fn readings(typed: &str, unit: &str) -> Vec<f64> {
    let squeezed = |text: &str| text.to_lowercase().replace(char::is_whitespace, "").replace(['−', '–'], "-");
    let (text, unit) = (squeezed(typed), squeezed(unit));
    let text = text.strip_suffix(&unit).unwrap_or(&text);
    let (text, divisor) = text.strip_suffix('%').map_or((text, 1.0), |text| (text, 100.0));
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let divisors = plain(below);
    let quotients =
        plain(above).into_iter().flat_map(|above| divisors.iter().map(move |below| above / below / divisor));
    quotients.filter(|number| number.is_finite()).collect()
}

fn plain(text: &str) -> Vec<f64> {
    let read = |point: char, thousands: char| {
        let (whole, decimals) = text.split_once(point).unwrap_or((text, ""));
        let grouped = whole.split(thousands).skip(1).all(|group| group.len() == 3);
        // A lone point is a decimal point, or "1.000" would pass for a thousand and "0.125" for 125.
        let plausible = !whole.contains(thousands)
            || (!whole.trim_start_matches(['+', '-']).starts_with(['0', thousands])
                && (thousands == ',' || text.matches(['.', ',']).count() > 1));
        let digits = whole.replace(thousands, "") + if text.contains(point) { "." } else { "" } + decimals;
        digits.parse().ok().filter(|_| grouped && plausible)
    };
    [read('.', ','), read(',', '.')].into_iter().flatten().collect()
}
