//! Numbers and names as people read them.

/// `12345` as "12,345".
pub fn grouped(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// An angle to the nearest degree, with a true minus sign.
pub fn degrees(angle: f32) -> String {
    format!("{}°", angle.round() as i32).replace('-', "−")
}

/// A class's folder name as words.
pub fn class_name(name: &str) -> String {
    name.replace('_', " ")
}

/// `2_345_000` bytes as "2.3 MB".
pub fn megabytes(bytes: usize) -> String {
    format!("{:.1} MB", bytes as f32 / 1e6)
}
