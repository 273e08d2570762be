//! Markdown tables, printed a row at a time.

pub fn start(caption: &str, columns: &[&str]) {
    println!("\n{caption}\n\n| {} |", columns.join(" | "));
    println!("|---|{}", "--:|".repeat(columns.len() - 1));
}

pub fn row(label: &str, cells: impl IntoIterator<Item = String>) {
    let cells: Vec<String> = cells.into_iter().collect();
    println!("| {} | {} |", label.replace('|', "\\|"), cells.join(" | "));
}

/// A whole number with commas.
pub fn count(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// To three digits, or to the unit if that is finer.
pub fn figure(number: f64) -> String {
    match number {
        ..9.995 => format!("{number:.2}"),
        ..99.95 => format!("{number:.1}"),
        _ => count(number.round() as usize),
    }
}

pub fn times(ratio: f64) -> String {
    format!("{}×", figure(ratio))
}

/// A peer's time, and its ratio to ours.
pub fn beside(theirs: f64, ours: f64) -> String {
    format!("{} ({})", figure(theirs), times(theirs / ours))
}

/// The geometric mean of each column of ratios.
pub fn means(rows: &[Vec<f64>]) -> impl Iterator<Item = String> {
    (0..rows.first().map_or(0, Vec::len)).map(|column| {
        let logarithms: f64 = rows.iter().map(|row| row[column].ln()).sum();
        times((logarithms / rows.len() as f64).exp())
    })
}
